"""A corpus's texts: plain files, and the abstracts in PubMed's XML."""

import io
import logging
import re
import tarfile
import zipfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from fnmatch import fnmatch
from pathlib import Path
from typing import IO

from xopen import xopen

from semgauge.errors import InputError, some
from semgauge.io.files import (
    files_under,
    is_junk,
    open_binary,
    plain_name,
    read_within_limit,
    refusing_damage,
)
from semgauge.io.text import decode, decode_opening
from semgauge.io.xml import stream_elements

log = logging.getLogger(__name__)

_SUMPUBMED_ABSTRACT = "*/abstract/abstract_*.txt"
_OPENING_BYTES = 4096
_XML = re.compile(r"\s*<(\?xml|!DOCTYPE|Pubmed|Medline)")
_RECORD = re.compile(r"<(Pubmed(?:Book)?Article|MedlineCitation)")
_ARTICLES = ("PubmedArticle", "PubmedBookArticle")


def read_texts(source: Path) -> Iterator[str]:
    """Of a file, or of the .txt and .xml files of a folder or archive."""
    found: Counter[str] = Counter()
    other_xml = []
    for name, raw in _files(source):
        with refusing_damage(name):
            stream = io.BufferedReader(raw)  # type: ignore[type-var]
            opening = decode_opening(stream.peek(_OPENING_BYTES), _OPENING_BYTES)
            if not (_XML.match(opening) or plain_name(name).lower().endswith(".xml")):
                found["plain"] += 1
                yield decode(read_within_limit(name, stream))
            elif record := _RECORD.search(opening):
                tags = _ARTICLES if record[1] in _ARTICLES else (record[1],)
                for article in stream_elements(name, stream, tags):
                    sections = article.iterfind(".//Abstract/AbstractText")
                    text = "\n".join("".join(section.itertext()) for section in sections).strip()
                    found["abstracts" if text else "without"] += 1
                    yield text
            else:
                other_xml.append(Path(name).name)
    if other_xml:
        log.warning(
            "Skipped %d XML files that are not PubMed's: %s", len(other_xml), some(other_xml)
        )
    if found["without"]:
        records = found["without"] + found["abstracts"]
        log.warning(
            "%s: %d of %d PubMed records have no abstract", source, found["without"], records
        )
    if found["plain"] and found["abstracts"]:
        log.warning("%s: read %d plain texts as well as PubMed's abstracts", source, found["plain"])
    if not found["plain"] + found["abstracts"]:
        raise InputError(
            f"{source}: holds neither plain text nor an abstract in PubMed's XML. "
            "Save other XML as .txt files, without its tags."
        )


def _files(source: Path) -> Iterator[tuple[str, IO[bytes]]]:
    """Each chosen file's name and unpacked bytes, open until the next is asked for."""
    try:
        if source.is_dir():
            names = [path.relative_to(source).as_posix() for path in files_under(source)]
            for name in _choose(source, names):
                with open_binary(source / name) as stream:
                    yield str(source / name), stream
        elif source.suffix.lower() == ".zip":
            with zipfile.ZipFile(source) as zipped:
                for name in _choose(source, zipped.namelist()):
                    yield from _unpacked(f"{source}/{name}", zipped.open(name))
        elif plain_name(source).lower().endswith((".tar", ".tgz")):
            with tarfile.open(source) as archive:
                members = {m.name.removeprefix("./"): m for m in archive if m.isfile()}
                for name in _choose(source, list(members)):
                    if member := archive.extractfile(members[name]):
                        yield from _unpacked(f"{source}/{name}", member)
        else:
            with open_binary(source) as stream:
                yield str(source), stream
    except (tarfile.TarError, zipfile.BadZipFile, EOFError) as error:
        raise InputError(f"{source}: {error}. If it is damaged, get a fresh copy.") from error


def _unpacked(name: str, member: IO[bytes]) -> Iterator[tuple[str, IO[bytes]]]:
    if name.lower().endswith(".zip"):
        raise InputError(f"{name}: a zip inside an archive. Unpack the outer one.")
    is_plain = plain_name(name) == Path(name).name
    with (
        nullcontext(member)
        if is_plain
        else xopen(io.BytesIO(member.read()), "rb", threads=0) as stream
    ):
        yield name, stream


def _choose(source: Path, names: Sequence[str]) -> list[str]:
    """Of SumPubMed, the abstracts alone."""
    texts = [
        n for n in names if plain_name(n).lower().endswith((".txt", ".xml")) and not is_junk(n)
    ]
    chosen = [name for name in texts if fnmatch(f"/{name}", _SUMPUBMED_ABSTRACT)] or texts
    if not chosen:
        raise InputError(
            f"{source}: holds no .txt or .xml file. Name a folder or archive of texts."
        )
    log.info(
        "%s: reading %d files, and skipping %d others",
        source,
        len(chosen),
        len(names) - len(chosen),
    )
    return chosen
