"""The first release, from this repository's history, to run beside today's code."""

import io
import subprocess
import sys
import tarfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
COMMIT = "4bb0ae55435f8201dd9e16d99f03b7b952b8b32b"
_NO_LONGER_NEEDED = ["beautifulsoup4", "soupsieve", "pooch"]


def is_in_history() -> bool:
    command = ["git", "cat-file", "-e", COMMIT]
    return subprocess.run(command, cwd=ROOT, capture_output=True, check=False).returncode == 0


def unpack(folder: Path) -> dict[str, str]:
    """The environment in which `python -m semgauge` is the release."""
    archive = subprocess.check_output(["git", "archive", COMMIT], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps"]
    places = ["--target", f"{folder}/workflow", "--constraint", f"{folder}/envs/requirements.txt"]
    subprocess.run([*pip, *places, *_NO_LONGER_NEEDED], check=True)
    return {"PYTHONPATH": f"{folder}/workflow", "SEMGAUGE_CACHE": f"{folder}/cache"}
