"""The releases, from this repository's history, to run beside today's code."""

import io
import subprocess
import sys
import tarfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
COMMITS = {
    "0.1": "4bb0ae55435f8201dd9e16d99f03b7b952b8b32b",
    "0.2": "06518fa2ca69488e76aa6394f69572f9dbe45503",
}
LATEST = list(COMMITS)[-1]
_NO_LONGER_NEEDED = {"0.1": ["beautifulsoup4", "soupsieve", "pooch"]}


def is_in_history(version: str) -> bool:
    command = ["git", "cat-file", "-e", COMMITS[version]]
    return subprocess.run(command, cwd=ROOT, capture_output=True, check=False).returncode == 0


def unpack(version: str, folder: Path) -> dict[str, str]:
    """The environment in which `python -m semgauge` is that release."""
    archive = subprocess.check_output(["git", "archive", COMMITS[version]], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    if packages := _NO_LONGER_NEEDED.get(version):
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps"]
        pins = ["--constraint", f"{folder}/envs/requirements.txt"]
        subprocess.run([*pip, "--target", f"{folder}/workflow", *pins, *packages], check=True)
    return {"PYTHONPATH": f"{folder}/workflow", "SEMGAUGE_CACHE": f"{folder}/cache"}
