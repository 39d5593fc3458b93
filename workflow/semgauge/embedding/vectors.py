"""Vectors of terms, and their files."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from semgauge.arrays import Bools, Floats
from semgauge.errors import InputError, some
from semgauge.io.files import PathLike, plain_name, read_content
from semgauge.io.grid import find_table, rows_of
from semgauge.io.word_vectors import Block, stream_vectors, write_vectors
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice
from semgauge.ontology.ids import looks_like_id
from semgauge.ontology.model import Ontology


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
        aligned = np.full((len(ontology.terms), self.vectors.shape[1]), np.nan, dtype=np.float32)
        aligned[ontology.indices(rows)] = self.vectors[list(rows.values())]
        return aligned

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


def blank_rows(vectors: Floats) -> Bools:
    """Some tools, like ours, write zeros for a term that they never saw."""
    return np.asarray(np.isnan(vectors).any(axis=1) | ~vectors.any(axis=1))


def terms_lacking(ontology: Ontology, aligned: Floats) -> list[str]:
    return [ontology.terms[row] for row in np.flatnonzero(blank_rows(aligned))]


def notices_of_lacking(source: str, lacking: list[str], ontology: Ontology) -> list[Notice]:
    number, total, shown = len(lacking), len(ontology.terms), tuple(lacking[:3])
    notice = Notice.of(Code.VECTORS_LACKING, source, number=number, total=total, terms=shown)
    return [notice] if lacking else []


def with_stand_ins(aligned: Floats) -> Floats:
    """A term with no vector borrows another's at random, so that having one tells a test nothing.

    Other tools tend to cover the terms in use, and so the true pairs rather than the decoys.
    """
    is_lacking = np.isnan(aligned).any(axis=1)
    rows = np.arange(len(aligned))
    rows[is_lacking] = np.random.default_rng(0).choice(rows[~is_lacking], is_lacking.sum())
    return aligned[rows]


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
