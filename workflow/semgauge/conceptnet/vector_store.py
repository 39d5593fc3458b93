"""Word vectors converted once: words.txt, and their unit rows in a vectors.npy to memory-map."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from semgauge.arrays import Floats, Ints
from semgauge.conceptnet.spelling import LETTERS, Tokens, masked
from semgauge.errors import InputError, some
from semgauge.io.files import atomic
from semgauge.io.progress import progress
from semgauge.io.word_vectors import Block

log = logging.getLogger(__name__)

_ROWS_AT_ONCE = 65_536


@dataclass(frozen=True)
class VectorStore:
    words_path: Path
    vectors_path: Path

    def write(self, blocks: Iterable[Block], language: str = "en") -> None:
        """Leaves out other languages' concepts, zero vectors and a word's repeats."""
        seen: set[str] = set()
        prefix, foreign = f"/c/{language}/", set()
        read = dimensions = 0
        with (
            atomic(self.words_path) as words_partial,
            atomic(self.vectors_path) as vectors_partial,
            words_partial.open("w", encoding="utf-8", newline="\n") as words,
            vectors_partial.open("wb") as vectors,
        ):

            def write_header() -> None:
                # NumPy pads the header so that the count of rows can be filled in afterwards.
                header = {"descr": "<f4", "fortran_order": False, "shape": (len(seen), dimensions)}
                vectors.seek(0)
                np.lib.format.write_array_header_1_0(vectors, header)

            for names, matrix in progress("storing blocks of vectors", blocks):
                if not read:
                    dimensions = matrix.shape[1]
                    write_header()
                read += len(names)
                lengths, kept = np.linalg.norm(matrix, axis=1), []
                for row, name in enumerate(names):
                    word = name.removeprefix(prefix).replace("\n", " ")
                    if word.startswith("/c/"):
                        foreign.add(word.split("/")[2])
                    elif lengths[row] and word not in seen:
                        seen.add(word)
                        kept.append(row)
                        words.write(word + "\n")
                vectors.write((matrix[kept] / lengths[kept, None]).astype("<f4").tobytes())
            if not seen:
                raise InputError(
                    f"The vectors hold no word in the language {language!r}. Their other "
                    f"languages: {some(sorted(foreign), 20) or 'none'}. Check the source, and "
                    "conceptnet.language."
                )
            write_header()
        log.info("Kept %d of %d vectors; the rest are foreign, zero or repeats", len(seen), read)

    def words(self) -> Iterator[str]:
        with self.words_path.open(encoding="utf-8", newline="\n") as lines:
            yield from (line[:-1] for line in lines)

    def find(self, wanted: Sequence[str], tokens: Tokens = LETTERS) -> Ints:
        """Each word's row, or -1. Only the wanted words are held in memory.

        Its own spelling is best, then the first with the same key, then one with masked digits.
        """
        keys = list(map(tokens.key, wanted))
        exact, by_key = dict.fromkeys(wanted, -1), dict.fromkeys([*keys, *map(masked, keys)], -1)
        for row, word in enumerate(self.words()):
            if word in exact:
                exact[word] = row
            if by_key.get(key := tokens.key(word)) == -1:
                by_key[key] = row
        choices = (
            (exact[word], by_key[key], by_key[masked(key)])
            for word, key in zip(wanted, keys, strict=True)
        )
        return np.array([next((r for r in rows if r >= 0), -1) for rows in choices], dtype=np.int64)

    def blocks(self) -> Iterator[tuple[int, Floats]]:
        """Each block is mapped afresh, so that pages already used do not count as memory held."""
        for start in range(0, len(self._map()), _ROWS_AT_ONCE):
            yield start, np.asarray(self._map()[start : start + _ROWS_AT_ONCE])

    def take(self, rows: Ints) -> Floats:
        """The vectors of these rows; NaN for -1."""
        taken = np.full((len(rows), self._map().shape[1]), np.nan, dtype=np.float32)
        for start, block in self.blocks():
            inside = (start <= rows) & (rows < start + len(block))
            taken[inside] = block[rows[inside] - start]
        return taken

    def _map(self) -> Floats:
        mapped: Floats = np.load(self.vectors_path, mmap_mode="r", allow_pickle=False)
        return mapped


def stores_in(paths: Sequence[Path]) -> list[VectorStore]:
    """From words and vectors, set after set."""
    return [VectorStore(*paths[start : start + 2]) for start in range(0, len(paths), 2)]
