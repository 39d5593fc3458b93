"""Read a file or a folder of annotations, choosing each file's reader."""

import logging
from collections.abc import Iterable
from pathlib import Path

from semgauge.annotations.markup import read_bioc_json, read_xml
from semgauge.annotations.model import Annotations, Mention
from semgauge.annotations.standoff import is_pubtator, read_pubtator, read_standoff
from semgauge.annotations.tabular import Columns, read_tabular
from semgauge.errors import InputError, some
from semgauge.io.files import PathLike, files_under, open_binary, plain_name
from semgauge.io.memory import without_garbage_collection
from semgauge.io.text import decode

log = logging.getLogger(__name__)

READERS = {
    ".a1": read_standoff,
    ".a2": read_standoff,
    ".ann": read_standoff,
    ".bionlp": read_standoff,
    ".json": read_bioc_json,
    ".bioc": read_xml,
    ".xml": read_xml,
    ".pubtator": read_pubtator,
}
_TABLE_SUFFIXES = {".csv", ".tab", ".tsv", ".txt", ".xlsx"}
_FORMATS = (
    "Expected a table with the columns 'item' and 'term' (name others with --item-column and "
    "--term-column), a Phenoscape table, standoff, Knowtator XML, PubTator or BioC."
)


@without_garbage_collection()
def read_annotations(
    path: PathLike, *, item_column: str | None = None, term_column: str | None = None
) -> Annotations:
    """Read item or span annotations from a file, or from every such file under a folder."""
    source, columns = Path(path), Columns(item_column, term_column)
    found = _read_folder(source, columns) if source.is_dir() else _read_file(source, columns)
    if found is None:
        raise InputError(f"{path}: found no annotations in a known format. {_FORMATS}")
    mentions = list(found)
    if len({bool(mention.spans) for mention in mentions if mention.term}) > 1:
        raise InputError(f"{path}: holds both item and span annotations. Keep them apart.")
    annotations = Annotations.from_mentions(mentions)
    if without_id := sum(1 for mention in mentions if mention.spans and not mention.term):
        log.warning("%s: left out %d mentions that have no term id", path, without_id)
    repeats = sum(1 for mention in mentions if mention.term) - len(annotations.frame)
    log.info("%s: %r%s", path, annotations, f" ({repeats:,} repeats dropped)" if repeats else "")
    return annotations


def _read_file(path: Path, columns: Columns) -> Iterable[Mention] | None:
    if reader := READERS.get(_suffix(path)):
        return reader(path)
    with open_binary(path) as stream:
        opening = decode(stream.read(4096))
    return read_pubtator(path) if is_pubtator(opening) else read_tabular(path, columns)


def _read_folder(folder: Path, columns: Columns) -> list[Mention] | None:
    mentions: list[Mention] = []
    homes: dict[str, Path] = {}
    skipped = []
    files = files_under(folder)
    for path in files:
        known = _suffix(path) in {*READERS, *_TABLE_SUFFIXES}
        found = _read_file(path, columns) if known else None
        if found is None:
            skipped.append(path.name)
            continue
        for mention in found:
            if (home := homes.setdefault(mention.item, path)) is not path and (
                home.parent != path.parent
            ):
                raise InputError(
                    f"{folder}: {mention.item!r} is in both {home} and {path}. "
                    "Name the folder of one annotator."
                )
            mentions.append(mention)
    if skipped:
        log.warning("%s: skipped %d other files: %s", folder, len(skipped), some(skipped, 3))
    return mentions if len(skipped) < len(files) else None


def _suffix(path: Path) -> str:
    return Path(plain_name(path)).suffix.lower()
