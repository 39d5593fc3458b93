"""Vectors of terms, and their files."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from semgauge.arrays import Floats
from semgauge.errors import InputError, some
from semgauge.io.files import PathLike, plain_name, read_content
from semgauge.io.grid import find_table, rows_of
from semgauge.io.word_vectors import Block, stream_vectors, write_vectors
from semgauge.ontology.ids import looks_like_id
from semgauge.ontology.model import Ontology

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Embedding:
    """One row of `vectors` per term. A zero row means that nothing was learned of the term."""

    terms: tuple[str, ...]
    vectors: Floats

    def write(self, path: PathLike) -> None:
        """Save in word2vec's text format."""
        write_vectors(path, self.terms, self.vectors)

    def aligned_to(self, ontology: Ontology) -> Floats:
        """One row per term of the ontology, NaN where this embedding has none."""
        if self.terms == ontology.terms:
            return self.vectors
        rows = self.rows_of(ontology)
        if missing := [term for term in ontology.terms if term not in rows]:
            log.warning(
                "%d terms have no vector and match only themselves: %s", len(missing), some(missing)
            )
        return _aligned(ontology, rows, self.vectors[list(rows.values())])

    def rows_of(self, ontology: Ontology) -> dict[str, int]:
        """For each term of the ontology that has a vector, its row."""
        resolved = [ontology.resolve(term) for term in self.terms]
        # The vector of a merged id stands in only when the term has none under its own.
        rows = {r.term: row for row, r in enumerate(resolved) if r.term in ontology.positions}
        own = [(r.term, row) for row, r in enumerate(resolved) if r.status == "live"]
        if len(dict(own)) < len(own):
            twice = next(term for term, row in own if rows[term] != row)
            raise InputError(f"The embedding has two vectors for {twice}. Keep one.")
        rows.update(own)
        if not rows:
            raise InputError(
                f"No word of the embedding ({some(self.terms, 3)}) is a term of the ontology "
                f"({some(ontology.terms, 3)}). Name each vector by its term's id."
            )
        return rows


def _aligned(ontology: Ontology, terms: Iterable[str], vectors: Floats) -> Floats:
    aligned = np.full((len(ontology.terms), vectors.shape[1]), np.nan, dtype=np.float32)
    aligned[ontology.indices(terms)] = vectors
    return aligned


def stored_vectors(path: PathLike, ontology: Ontology) -> Floats:
    """As `aligned_to`, for a file in results/, whose job has said which terms it lacks."""
    stored = read_vectors(path)
    return _aligned(ontology, stored.terms, stored.vectors)


def read_embedding(path: PathLike) -> Embedding:
    """Read word2vec text or binary, GloVe or fastText vectors, or rows of a CSV or TSV file."""
    return read_vectors(path)


def read_vectors(path: PathLike, member: str | None = None) -> Embedding:
    """`member` picks a file from a zip that holds several."""
    if plain_name(member or path).lower().endswith((".csv", ".tsv", ".xlsx")):
        blocks: Iterable[Block] = [_read_vector_table(path, member)]
    else:
        blocks = stream_vectors(path, member)
    words, matrices = zip(*blocks, strict=True)
    return Embedding(tuple(word for block in words for word in block), np.vstack(matrices))


def _read_vector_table(path: PathLike, member: str | None) -> Block:
    def is_vector(cells: list[str]) -> bool:
        return len(cells) > 2 and looks_like_id(cells[0]) and ";" not in cells[0]

    words, vectors, found = [], [], find_table(read_content(path, member), is_vector)
    for line, (word, *cells) in rows_of(found) if found else ():
        words.append(word)
        plain = [cell.replace(",", ".").replace("\u2212", "-") for cell in cells]
        try:
            vectors.append(np.array(plain, dtype=np.float32))
        except ValueError as error:
            raise InputError(f"{path}, line {line}: {error}. Keep only ids and numbers.") from error
        if len(cells) != len(vectors[0]) or not np.isfinite(vectors[-1]).all():
            raise InputError(f"{path}, line {line}: expected an id and {len(vectors[0])} numbers.")
    if not words:
        raise InputError(f"{path}: found no vectors. Put term ids first, and their numbers after.")
    return words, np.array(vectors)


def unit_rows(vectors: Floats) -> Floats:
    """Rows scaled to length 1. Zero rows stay zero."""
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    scaled: Floats = vectors / np.where(lengths == 0, 1, lengths)
    return scaled


def random_embedding(ontology: Ontology, dimensions: int, seed: int) -> Embedding:
    """The control: standard normal vectors that know nothing of the ontology."""
    shape = (len(ontology.terms), dimensions)
    return Embedding(ontology.terms, np.random.default_rng(seed).standard_normal(shape, np.float32))
