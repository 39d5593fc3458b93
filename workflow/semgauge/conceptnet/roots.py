"""A corpus's root words: its distinct words, less headings, placeholders and stop words."""

import logging
import re
import tarfile
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatch
from pathlib import Path

import pandas as pd
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
from tqdm import tqdm

from semgauge.conceptnet.funnel import Stage
from semgauge.errors import InputError
from semgauge.io.files import files_under, is_junk, plain_name, read_content
from semgauge.io.text import decode

log = logging.getLogger(__name__)

_HEADING = re.compile(
    r"^[ \t]*(?:BACKGROUND|METHODS|RESULTS|CONCLUSIONS?):?[ \t\r]*$", re.MULTILINE
)
_PLACEHOLDER = re.compile(r"<(?:dig|cit|r)>")
_WORD = re.compile(r"[^\W\d_]+")
_SUMPUBMED_ABSTRACT = "*/abstract/abstract_*.txt"


def read_texts(source: Path) -> Iterator[str]:
    """The .txt files of a folder or archive; of SumPubMed, the abstracts alone."""
    try:
        if source.is_dir():
            names = [path.relative_to(source).as_posix() for path in files_under(source)]
            yield from (decode(read_content(source / name).data) for name in _choose(source, names))
        elif source.suffix.lower() == ".zip":
            with zipfile.ZipFile(source) as zipped:
                yield from (
                    decode(zipped.read(name)) for name in _choose(source, zipped.namelist())
                )
        elif plain_name(source).lower().endswith((".tar", ".tgz")):
            with tarfile.open(source) as archive:
                members = {m.name.removeprefix("./"): m for m in archive if m.isfile()}
                streams = (archive.extractfile(members[n]) for n in _choose(source, list(members)))
                yield from (decode(stream.read()) for stream in streams if stream)
        else:
            yield decode(read_content(source).data)
    except (tarfile.TarError, zipfile.BadZipFile, EOFError) as error:
        raise InputError(f"{source}: {error}. If it is damaged, get a fresh copy.") from error


def _choose(source: Path, names: Sequence[str]) -> list[str]:
    texts = [n for n in names if plain_name(n).lower().endswith(".txt") and not is_junk(n)]
    chosen = [name for name in texts if fnmatch(f"/{name}", _SUMPUBMED_ABSTRACT)] or texts
    if not chosen:
        raise InputError(f"{source}: holds no .txt file. Name a folder or archive of texts.")
    log.info(
        "%s: reading %d files, and skipping %d others",
        source,
        len(chosen),
        len(names) - len(chosen),
    )
    return chosen


def find_roots(texts: Iterable[str]) -> tuple[pd.DataFrame, list[Stage]]:
    """`word` and `uses`, sorted. A word is a run of letters, in lower case."""
    uses: Counter[str] = Counter()
    markup: Counter[str] = Counter()
    for text in tqdm(texts, desc="texts", disable=None, leave=False, delay=2):
        for pattern in (_HEADING, _PLACEHOLDER):
            markup.update(_WORD.findall(" ".join(pattern.findall(text)).lower()))
            text = pattern.sub(" ", text)
        uses.update(_WORD.findall(text.lower()))
    roots = sorted((word, count) for word, count in uses.items() if word not in ENGLISH_STOP_WORDS)
    return pd.DataFrame(roots, columns=["word", "uses"]), [
        Stage("words", "distinct in the corpus", len(uses.keys() | markup.keys())),
        Stage("words", "not only a heading or a placeholder", len(uses)),
        Stage("words", "not a stop word: the roots", len(roots)),
    ]
