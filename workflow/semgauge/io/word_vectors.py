"""Stream vectors in word2vec's text and binary formats, GloVe's and fastText's."""

import io
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import IO

import numpy as np

from semgauge.arrays import Floats
from semgauge.errors import InputError
from semgauge.io.files import PathLike, atomic, open_binary

Block = tuple[list[str], Floats]

MAX_DIMENSIONS = 20_000
_BLOCK_ROWS = 10_000
_BUFFER_BYTES = 1 << 22
_HEADER = re.compile(rb"(?:\xef\xbb\xbf)?\s*(\d+)\s+(\d+)\s*")
_TEXT_RECORD = re.compile(rb"\s*\S+[ \t]+[-+.\deEnaifNI \t]+\r?(\n|$)")


def stream_vectors(path: PathLike, member: str | None = None) -> Iterator[Block]:
    """Blocks of words and their float32 rows, whichever of the formats the file has."""
    with open_binary(path, member) as raw:
        stream = io.BufferedReader(raw, _BUFFER_BYTES)  # type: ignore[type-var]
        first = stream.readline(_BUFFER_BYTES)
        promised = None
        if header := _HEADER.fullmatch(first):
            promised, dimensions = int(header[1]), int(header[2])
        else:
            dimensions = len(first.split()) - 1
        if not 1 <= dimensions <= MAX_DIMENSIONS:
            raise InputError(
                f"{path}, line 1: expected a word and 1 to {MAX_DIMENSIONS:,} numbers, or a "
                "header such as '13232 128'. Save the vectors in word2vec format."
            )
        if not header:
            lines = chain([first.removeprefix(b"\xef\xbb\xbf")], stream)
            blocks = _text_blocks(path, enumerate(lines, 1), dimensions)
        elif _is_text(stream.peek(_BUFFER_BYTES), dimensions):
            blocks = _text_blocks(path, enumerate(stream, 2), dimensions)
        else:
            blocks = _binary_blocks(path, stream, dimensions)
        rows = 0
        for words, matrix in blocks:
            if not (finite := np.isfinite(matrix).all(axis=1)).all():
                word = words[int(finite.argmin())]
                raise InputError(f"{path}: the vector of {word!r} is not finite. Remove its row.")
            rows += len(words)
            yield words, matrix
    if not rows:
        raise InputError(f"{path}: holds no vectors. If it was cut short, get a fresh copy.")
    if promised not in (None, rows):
        raise InputError(
            f"{path}: holds {rows:,} vectors, but its header promises {promised:,}. "
            "If it was cut short, get a fresh copy."
        )


def _is_text(head: bytes, dimensions: int) -> bool:
    """Four binary bytes can pass for a digit and a newline; a whole row of them cannot."""
    record = _TEXT_RECORD.match(head)
    if record is None:
        return False
    return len(record[0].split()) == dimensions + 1 or head[: 4 * dimensions].isascii()


def _text_blocks(
    path: PathLike, lines: Iterator[tuple[int, bytes]], dimensions: int
) -> Iterator[Block]:
    filled = ((number, line.rstrip()) for number, line in lines if not line.isspace())
    while batch := list(islice(filled, _BLOCK_ROWS)):
        words, values = zip(*(_split(line, dimensions) for _, line in batch), strict=True)
        matrix = _parse(values, dimensions)
        if matrix is None:
            broken = next(i for i, row in enumerate(values) if _parse([row], dimensions) is None)
            raise InputError(
                f"{path}, line {batch[broken][0]}: expected a word and {dimensions} numbers. "
                "Repair or remove the line."
            )
        yield [word.decode(errors="replace") for word in words], matrix


def _split(line: bytes, dimensions: int) -> tuple[bytes, bytes]:
    if line.count(b" ") == dimensions:
        word, _, values = line.partition(b" ")
        return word, values
    # GloVe 840B has words with spaces in them, so count the numbers from the right.
    word, *fields = line.rsplit(None, dimensions)
    if re.fullmatch(rb"\S+(\s+[-+]?\d+\.\d+)+", word):  # surplus numbers, not a phrase
        return word, b""
    return word, b" ".join(fields)


def _parse(rows: Sequence[bytes], dimensions: int) -> Floats | None:
    if not all(rows):
        return None
    try:
        matrix = np.loadtxt(rows, dtype=np.float32, comments=None, ndmin=2)
    except ValueError:
        return None
    return matrix if matrix.shape == (len(rows), dimensions) else None


def _binary_blocks(path: PathLike, stream: IO[bytes], dimensions: int) -> Iterator[Block]:
    size = 4 * dimensions
    pending = b""
    while chunk := stream.read(_BUFFER_BYTES):
        pending += chunk
        words, rows, start = [], [], 0
        while 0 <= (space := pending.find(b" ", start)) < len(pending) - size:
            words.append(pending[start:space].lstrip(b"\n").decode(errors="replace"))
            start = space + 1 + size
            rows.append(pending[space + 1 : start])
        pending = pending[start:]
        if words:
            yield words, np.frombuffer(b"".join(rows), dtype="<f4").reshape(-1, dimensions)
        elif len(pending) > _BUFFER_BYTES:
            break
    if pending.strip():
        raise InputError(f"{path}: not word2vec text, and as binary it ends inside a vector.")


def write_vectors(path: PathLike, words: Sequence[str], matrix: Floats) -> None:
    """word2vec text, with the 9 digits that restore a float32 exactly."""
    row_format = "%s" + " %.9g" * matrix.shape[1] + "\n"
    with atomic(path) as partial, partial.open("w", encoding="utf-8") as stream:
        stream.write(f"{len(words)} {matrix.shape[1]}\n")
        for word, row in zip(words, matrix, strict=True):
            stream.write(row_format % (word, *row.tolist()))
