"""The files that a path to an ontology stands for. None is read until a reader asks for it."""

import io
import re
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from semgauge.errors import InputError
from semgauge.io.cache import remembered_checksum
from semgauge.io.files import (
    COMPRESSION_SUFFIXES,
    Content,
    PathLike,
    files_under,
    is_junk,
    open_binary,
    read_content,
    read_within_limit,
    refusing_damage,
    require_within_limit,
)
from semgauge.io.provenance import Origin
from semgauge.ontology.rf2_files import needed_files

# As CMS and the National Library of Medicine name them, among their addenda and guides.
_LISTS = re.compile(
    r"(?:cms\d+_desc_(?:long|short)_(?:dx|sg)[\d.]*|icd10cm[_-](?:codes|order)(?!.*addenda).*)\.txt"
    r"|(?:desc|supp)\d{4}(?:\.xml)?(?:\.gz)?",
    re.IGNORECASE,
)
_USUAL_COMPRESSION = 10


class File(NamedTuple):
    path: Path
    size: int  # unpacked; a guess, if it is compressed
    member: str | None = None  # of a zip
    piped: bytes | None = None  # a pipe can be read only once

    @property
    def name(self) -> str:
        """For messages."""
        return str(self.path / self.member if self.member else self.path)

    @property
    def base_name(self) -> str:
        return PurePosixPath(self.member).name if self.member else self.path.name

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        if self.piped is not None:
            yield io.BytesIO(self.piped)
        else:
            with open_binary(self.path, self.member) as stream:
                yield stream

    def opening(self, size: int) -> bytes:
        with self.open() as stream:
            return stream.read(size)

    def read(self) -> Content:
        with self.open() as stream:
            return Content(self.name, read_within_limit(self.name, stream))


class Source(NamedTuple):
    name: str
    files: list[File]
    origin: Origin  # for a folder, of those files alone


def open_source(given: PathLike) -> Source:
    path = Path(given)
    if path.is_dir():
        listed = {file.relative_to(path).as_posix(): _on_disk(file) for file in files_under(path)}
        if not (files := _chosen(path, listed)):
            raise InputError(
                f"{path}: a folder with no release of SNOMED CT (sct2_Concept_...), MeSH or ICD "
                "in it. Name the ontology's file."
            )
        origin = Origin.of_files(path, [file.path for file in files], remembered_checksum)
    elif path.is_file():
        files = _chosen(path, _in_zip(path)) or [_on_disk(path)]
        if not files[0].member:
            require_within_limit(path, path.stat().st_size)
        with refusing_damage(path):
            origin = Origin(path.name, remembered_checksum(path))
    else:
        data = read_content(given).data
        files, origin = [File(path, len(data), piped=data)], Origin.of(path, data)
    return Source(str(given), files, origin)


def _on_disk(path: Path) -> File:
    is_packed = path.suffix.lower() in COMPRESSION_SUFFIXES
    return File(path, path.stat().st_size * (_USUAL_COMPRESSION if is_packed else 1))


def _in_zip(path: Path) -> dict[str, File]:
    if path.suffix.lower() != ".zip":
        return {}
    with refusing_damage(path), zipfile.ZipFile(path) as archive:
        entries = [entry for entry in archive.infolist() if not is_junk(entry.filename)]
    return {e.filename: File(path, e.file_size, e.filename) for e in entries if not e.is_dir()}


def _chosen(path: Path, listed: Mapping[str, File]) -> list[File]:
    names = needed_files(str(path), sorted(listed)) or [
        name for name in sorted(listed) if _LISTS.fullmatch(listed[name].base_name)
    ]
    files = [listed[name] for name in names]
    for file in files:
        require_within_limit(file.name, file.size if file.member else file.path.stat().st_size)
    return files
