"""Word vectors converted once: words.txt, and their unit rows in a vectors.npy to memory-map."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from tqdm import tqdm

from semgauge.arrays import Floats, Ints
from semgauge.errors import InputError
from semgauge.io.files import atomic
from semgauge.io.word_vectors import Block

log = logging.getLogger(__name__)

_ROWS_AT_ONCE = 65_536
_ENGLISH = "/c/en/"


@dataclass(frozen=True)
class VectorStore:
    words_path: Path
    vectors_path: Path

    def write(self, blocks: Iterable[Block]) -> None:
        """Leaves out other languages' concepts, zero vectors and a word's repeats."""
        seen: set[str] = set()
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

            for names, matrix in tqdm(blocks, desc="vectors", unit="block", disable=None, delay=2):
                if not read:
                    dimensions = matrix.shape[1]
                    write_header()
                read += len(names)
                lengths, kept = np.linalg.norm(matrix, axis=1), []
                for row, name in enumerate(names):
                    word = name.removeprefix(_ENGLISH).replace("\n", " ")
                    if lengths[row] and not word.startswith("/c/") and word not in seen:
                        seen.add(word)
                        kept.append(row)
                        words.write(word + "\n")
                vectors.write((matrix[kept] / lengths[kept, None]).astype("<f4").tobytes())
            if not seen:
                raise InputError("The vectors hold no English word. Check the source.")
            write_header()
        log.info("Kept %d of %d vectors; the rest are foreign, zero or repeats", len(seen), read)

    def words(self) -> Iterator[str]:
        with self.words_path.open(encoding="utf-8", newline="\n") as lines:
            yield from (line[:-1] for line in lines)

    def find(self, wanted: Sequence[str]) -> Ints:
        """Each word's row, or -1. Only the wanted words are held in memory."""
        rows = dict.fromkeys(wanted, -1)
        rows.update((word, row) for row, word in enumerate(self.words()) if word in rows)
        return np.array([rows[word] for word in wanted], dtype=np.int64)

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
