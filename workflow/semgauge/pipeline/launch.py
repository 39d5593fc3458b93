"""Run the workflow outside its checkout."""

import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from semgauge.errors import InputError
from semgauge.io.files import PathLike, write_text

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the workflow inside the package; in a checkout it is the other way round.
PROJECT = _PACKAGE / "_project" if (_PACKAGE / "_project").is_dir() else _PACKAGE.parents[1]


def snakefile() -> Path:
    """Where the installed workflow is, for Snakemake's `module`."""
    return PROJECT / "Snakefile"


def snakemake_command(arguments: Sequence[str], example: bool) -> list[str]:
    path = PROJECT / "workflow/example/Snakefile" if example else snakefile()
    command = [sys.executable, "-m", "snakemake", "--snakefile", str(path)]
    return [
        *command,
        "--workflow-profile",
        str(PROJECT / "profiles/default"),
        *_with_profiles(arguments),
    ]


def _with_profiles(arguments: Sequence[str]) -> Iterator[str]:
    """`--profile slurm` means ours, unless a folder of that name is here."""
    words = [
        w
        for word in arguments
        for w in (word.split("=", 1) if word.startswith("--profile=") else [word])
    ]
    for previous, word in zip(["", *words], words, strict=False):
        ours = PROJECT / "profiles" / word.removeprefix("profiles/")
        is_ours = previous == "--profile" and ours.is_dir() and not Path(word).exists()
        yield str(ours) if is_ours else word


def run(arguments: Sequence[str] = ("--cores", "all"), *, example: bool = False) -> int:
    """Run the workflow in the current directory with Snakemake's arguments; its exit status."""
    return subprocess.run(snakemake_command(arguments, example), check=False).returncode


def init(directory: PathLike = ".") -> Path:
    """Write a short config.yaml for one's own ontology and annotations, and return its path."""
    target = Path(directory, "config.yaml")
    if target.exists():
        raise InputError(f"{target} exists already. Edit it, or name another folder.")
    write_text(target, Path(__file__).with_name("starter.yaml").read_text(encoding="utf-8"))
    return target
