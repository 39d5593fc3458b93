"""Write a run's files: never over an input, all or none, and with no earlier run's among them."""

import hashlib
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
from semgauge.io.results import json_text, write_json

log = logging.getLogger(__name__)

PROVENANCE = "provenance.json"
_SEAL = "sha256"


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
    """What an earlier run recorded as its own, and whether each is still as it was left."""
    try:
        text = (folder / PROVENANCE).read_text(encoding="utf-8")
        record = json.loads(text)
        listed = dict(record["outputs"]) if "semgauge" in record["versions"] else {}
        # Release 0.2 did not seal its record, so there only the layout can show an edit.
        as_written = _sealed(record) if _SEAL in record else record
        is_untouched = bool(listed) and text == json_text(as_written)
    except (OSError, ValueError, LookupError, TypeError):
        return {}
    present = (path for path in folder.iterdir() if path.name in listed and path.is_file())
    found = {path.name: checksum(path) == listed[path.name] for path in present}
    return found | ({PROVENANCE: True} if is_untouched else {})


def _sealed(record: Mapping[str, Any]) -> dict[str, Any]:
    """With a checksum of the rest of it, since no other file can hold that."""
    rest = {key: value for key, value in record.items() if key != _SEAL}
    return rest | {_SEAL: hashlib.sha256(json_text(rest).encode()).hexdigest()}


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
            write_json(staging / PROVENANCE, _sealed({**provenance, "outputs": outputs}))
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
        elif name not in names:
            log.warning("%s was edited, so it is left there, but it is not of this run", path)
        elif os.path.lexists(path):
            spares = (path.with_name(f"{name}.{number}.bak") for number in count(1))
            kept = path.rename(next(spare for spare in spares if not os.path.lexists(spare)))
            log.warning("%s is not known to be ours, so it is kept as %s", path, kept.name)
    for name in names:
        (staging / name).replace(folder / name)
