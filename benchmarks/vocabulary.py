"""The command `evaluate` on a generated release of SNOMED CT's size, beside UBERON."""

import fcntl
import os
import pty
import resource
import struct
import subprocess
import sys
import termios
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from benchmarks.harness import Measure, Row, measure, timed

CONCEPTS, ANNOTATIONS = 370_000, 2_000
MOST_TIMES_UBERON, MOST_MB = 3, 4_000
_ROLES = "ontology", "gold", "system"


def command(*arguments: str) -> tuple[float, bool]:
    """On a terminal, start-up included. Returns its peak MB, and whether it showed a bar."""
    screen, terminal = pty.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, 100, 0, 0))
    shown, line = b"", [sys.executable, "-m", "semgauge", "evaluate", *arguments]
    with timed(), subprocess.Popen(line, stdout=terminal, stderr=terminal) as process:
        os.close(terminal)
        with suppress(OSError):  # how a terminal ends
            while chunk := os.read(screen, 1 << 16):
                shown += chunk
    assert process.returncode == 0, shown.decode()
    peak_mb = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    return peak_mb, b"reducing profiles:" in shown


def rows(folder: Path) -> Iterator[Row]:
    # Not at the top, since a child's peak would include its parent's memory.
    from benchmarks.inputs import published
    from benchmarks.snomed_release import Release

    def run(files: list[Path], *options: str, cache: str = "cache") -> Measure:
        flags = (f"--{name}={path}" for name, path in zip(_ROLES, files, strict=True))
        environment = {"SEMGAUGE_CACHE": str(folder / cache)}
        seconds, _, (peak_mb, has_bar) = measure(command, *flags, *options, environment=environment)
        return Measure(seconds, peak_mb, has_bar)

    def beside_uberon(task: str, *options: str, cache: str = "cache") -> Row:
        for files in (snomed, uberon):
            run(files, *options, cache=cache)  # to fill the caches
        large, usual = (run(files, *options, cache=cache) for files in (snomed, uberon))
        is_met = large.seconds <= MOST_TIMES_UBERON * usual.seconds
        return Row(task + _verdict(is_met), large, "on UBERON", usual)

    release, gold, system = Release(CONCEPTS), folder / "gold.tsv", folder / "system.tsv"
    snomed = [release.write(folder / "release"), gold, system]
    release.write_annotations(gold, system, ANNOTATIONS)
    del release
    uberon = [published(key, folder) for key in ("ontology", "gold", "systems.Transformed_CP_best")]

    yield Row(f"The first evaluate on {CONCEPTS:,} concepts", run(snomed))
    yield beside_uberon("A second evaluate")
    options = "--metric=jaccard,wang,lin,simgic", f"--output={folder / 'tables'}"
    yield beside_uberon("With four metrics and --output", *options)
    first = run(snomed, "--metric=fused2", cache="empty")
    yield Row("fused2, from nothing" + _verdict(first.peak_mb <= MOST_MB and first.result), first)
    yield beside_uberon("fused2, a second time", "--metric=fused2", cache="empty")


def _verdict(is_met: bool) -> str:
    return "" if is_met else " (target missed)"
