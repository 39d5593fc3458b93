"""The wheel, in a clean environment and in folders with a space in their names."""

import os
import subprocess
import sys

from helpers import EXAMPLE, ROOT, result_bytes


def test_the_wheel_repeats_the_example_byte_for_byte(example_run, tmp_path):
    """Also with another count of cores, hash seed and order of terms in the ontology's file."""
    environment, folder = tmp_path / "an env", tmp_path / "a run"
    folder.mkdir()
    subprocess.run([sys.executable, "-m", "venv", environment], check=True)
    pip = [environment / "bin/python", "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT], check=True)
    pins = ["--constraint", ROOT / "envs/requirements.txt"]
    subprocess.run([*pip, "install", *pins, *tmp_path.glob("semgauge-*.whl")], check=True)

    header, *stanzas = (EXAMPLE / "anatomy.obo").read_text().split("\n\n")
    reordered = folder / "my files/anatomy.obo"  # the methods text has the name, not the folder
    reordered.parent.mkdir()
    reordered.write_text("\n\n".join([header, *reversed(stanzas)]))
    (folder / "config.yaml").write_text("ontology: my files/anatomy.obo")
    variables = os.environ | {
        "PATH": os.defpath,
        "PYTHONHASHSEED": "2",
        "SEMGAUGE_CACHE": str(tmp_path / "cache"),
    }
    command = [
        environment / "bin/python",
        environment / "bin/semgauge",
        "run",
        "--example",
        "--cores",
        "3",
    ]
    subprocess.run(command, cwd=folder, env=variables, check=True)
    assert result_bytes(folder) == result_bytes(example_run)
