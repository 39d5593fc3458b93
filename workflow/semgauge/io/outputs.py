"""Write a run's files: never over an input, all or none, and with no earlier run's among them."""

import json
import logging
import os
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from semgauge.errors import InputError
from semgauge.io.files import PathLike, checksum
from semgauge.io.results import write_json

log = logging.getLogger(__name__)

PROVENANCE = "provenance.json"
# Release 0.1 kept no list of its files, so they are known by their names and how they begin.
_FIRST_RELEASE = {
    "systems.tsv": "system\tmetric\tprecision\trecall\tf1\t",
    "differences.tsv": "metric\tsystem1\tsystem2\tdifference\t",
    "agreement.tsv": "metric1\tmetric2\tspearman\t",
    "notices.tsv": "source\tproblem\tvalue\taction\t",
    "matches.tsv": "system\tmetric\titem\tkind\t",
    "confusions.tsv": "system\tmetric\tgold_term\t",
    "strata.tsv": (
        "label\ty\tlower\tupper\tsigma\t",
        "label\tlog_odds_ratio\tlower\tupper\tsigma\t",
    ),
    "posterior.tsv": "quantity\tmode\tmedian\t",
    "cross_checks.tsv": "model\tmu\tse\ttau\t",
    "tau_density.tsv": "tau\tprior\tposterior",
    "leave_one_out.tsv": "label\ttau\ttau_lower\t",
}
_FIRST_FIGURES = ("forest_plot.svg", "forest_plot.png", "tau.svg", "tau.png")


def refuse_overwriting(
    targets: Iterable[PathLike | None], inputs: Iterable[PathLike | None]
) -> None:
    """By any name: through a link, or as a file of a folder that is read."""
    sources = [Path(path) for path in inputs if path and Path(path).exists()]
    for target in (Path(path) for path in targets if path and Path(path).is_file()):
        for source in sources:
            is_inside = source.is_dir() and target.resolve().is_relative_to(source.resolve())
            if target.samefile(source) or (is_inside and not _is_ours(target)):
                raise InputError(
                    f"{target} is an input, and would be written over. Choose another output."
                )


def _is_ours(file: Path) -> bool:
    with file.open("rb") as stream:
        is_page = b'<meta name="generator" content="semgauge' in stream.read(2_000)
    return is_page or _earlier_files(file.parent).get(file.name, False)


def _earlier_files(folder: Path) -> dict[str, bool]:
    """What an earlier run wrote here, and whether each is still as it was left."""
    try:
        record = json.loads((folder / PROVENANCE).read_bytes())
        listed = dict(record["outputs"]) if "semgauge" in record["versions"] else {}
    except (OSError, ValueError, LookupError, TypeError):
        listed = {}
    present = {path.name: path for path in folder.glob("*") if path.is_file()}
    if listed:
        return {n: checksum(p) == listed[n] for n, p in present.items() if n in listed} | {
            PROVENANCE: True
        }
    found = {}
    for name in present.keys() & _FIRST_RELEASE.keys():
        with present[name].open(encoding="utf-8", errors="replace") as stream:
            if stream.read(200).startswith(_FIRST_RELEASE[name]):  # type: ignore[arg-type]
                found[name] = True
    figures = present.keys() & _FIRST_FIGURES if "tau_density.tsv" in found else ()
    return found | dict.fromkeys(figures, True)


@contextmanager
def output_folder(
    folder: Path,
    inputs: Iterable[PathLike | None],
    provenance: Mapping[str, Any],
    reserved: Iterable[PathLike | None] = (),
) -> Iterator[Path]:
    """Yield a place to write in. Only if all is written does it take the earlier run's place."""
    is_new = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with tempfile.TemporaryDirectory(prefix=".partial-", dir=folder) as temporary:
            yield (staging := Path(temporary))
            outputs = {path.name: checksum(path) for path in sorted(staging.iterdir())}
            write_json(staging / PROVENANCE, {**provenance, "outputs": outputs})
            _take_over(folder, staging, list(inputs), reserved)
    finally:
        if is_new and not any(folder.iterdir()):
            folder.rmdir()


def _take_over(
    folder: Path, staging: Path, inputs: list[PathLike | None], reserved: Iterable[PathLike | None]
) -> None:
    earlier, names = _earlier_files(folder), sorted(path.name for path in staging.iterdir())
    refuse_overwriting((folder / name for name in {*names, *earlier}), inputs)
    for path in (Path(path).resolve() for path in reserved if path):
        if path.parent == folder.resolve() and path.name in names:
            raise InputError(f"{path} is also a file of the output folder. Choose another name.")
    for name in sorted({*names, *earlier}):
        path = folder / name
        if earlier.get(name):
            path.unlink()
        elif os.path.lexists(path):
            spares = (path.with_name(f"{name}.{number}.bak") for number in count(1))
            kept = path.rename(next(spare for spare in spares if not os.path.lexists(spare)))
            log.warning("%s is not as semgauge wrote it, so it is kept as %s", path, kept.name)
    for name in names:
        (staging / name).replace(folder / name)
