"""The corpus stages on a million generated vectors, and ConceptNet's count of English edges."""

import gzip
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.harness import Row, measure, timed
from semgauge.conceptnet.neighbours import nearest
from semgauge.conceptnet.vector_store import VectorStore
from semgauge.io.word_vectors import stream_vectors
from semgauge.steps.link_pairs import run as link_pairs
from semgauge.steps.select_edges import run as select_edges

WORDS, DIMENSIONS, NEIGHBOURS = 1_000_000, 300, 100
LINES, ENGLISH, ROOTS = 5_000_000, 3_400_000, 100_000
QUERIES, PEER_QUERIES = 4096, 256  # the peer's time is scaled up: its loop is linear


def generate(folder: Path) -> None:
    rng = np.random.default_rng(0)
    with (folder / "vectors.bin").open("wb") as stream:
        stream.write(b"%d %d\n" % (WORDS, DIMENSIONS))
        for word in range(WORDS):
            stream.write(b"word%d " % word + rng.standard_normal(DIMENSIONS, np.float32).tobytes())
    ends = rng.integers(WORDS, size=(LINES, 2))
    with gzip.open(folder / "assertions.csv.gz", "wt", compresslevel=1) as dump:
        for line, (a, b) in enumerate(ends):
            start, end = f"/c/{'en' if line < ENGLISH else 'fr'}/word{a}/n", f"/c/en/word{b}"
            dump.write(f"/a/[{start},{end}]\t/r/R{line % 30}\t{start}\t{end}\t{{{'x' * 200}}}\n")
    (folder / "roots.tsv").write_text("word\n" + "".join(f"word{n}\n" for n in range(ROOTS)))
    for source in range(3):
        np.save(
            folder / f"{source}.npy", rng.integers(WORDS, size=(ROOTS, NEIGHBOURS), dtype=np.int32)
        )


def store_in(folder: str) -> VectorStore:
    return VectorStore(Path(folder, "words.txt"), Path(folder, "vectors.npy"))


def convert(folder: str) -> None:
    with timed():
        store_in(folder).write(stream_vectors(Path(folder, "vectors.bin")))


def search(folder: str) -> object:
    nearest(store_in(folder), np.arange(1), 1)
    with timed():
        found = nearest(store_in(folder), np.arange(QUERIES), NEIGHBOURS)
    return found[:PEER_QUERIES].tolist()


def most_similar(folder: str) -> object:
    from gensim.models import KeyedVectors

    vectors = KeyedVectors.load_word2vec_format(Path(folder, "vectors.bin"), binary=True)
    vectors.fill_norms()
    with timed():
        found = [vectors.most_similar(f"word{n}", topn=NEIGHBOURS) for n in range(PEER_QUERIES)]
    return [[vectors.key_to_index[word] for word, _ in row] for row in found]


def stream_edges(path: str) -> None:
    folder = Path(path)
    with timed():
        select_edges(
            assertions=folder / "assertions.csv.gz",
            edges=folder / "edges.tsv",
            stages=folder / "s.json",
            language="en",
        )


def link(path: str) -> None:
    folder = Path(path)
    with timed():
        link_pairs(
            roots=folder / "roots.tsv",
            edges=folder / "edges.tsv",
            stores=[folder / "words.txt", folder / "vectors.npy"] * 3,
            neighbours=[folder / f"{source}.npy" for source in range(3)],
            linked=folder / "linked.tsv",
            relations=folder / "r.json",
            stages=folder / "s.json",
            tokens="letters",
        )


def rows(folder: Path) -> Iterator[Row]:
    generate(folder)
    yield Row(f"Convert {WORDS:,} vectors", measure(convert, folder))
    mine, peer = measure(search, folder), measure(most_similar, folder)
    same = sum(set(a) == set(b) for a, b in zip(mine.result, peer.result, strict=True))
    yield Row(
        f"Neighbours of {QUERIES:,} roots ({same} of {PEER_QUERIES} compared sets equal)",
        mine,
        "gensim's `most_similar`",
        peer._replace(seconds=peer.seconds * QUERIES / PEER_QUERIES),
    )
    yield Row(
        f"Stream {LINES:,} assertions, {ENGLISH:,} of them English", measure(stream_edges, folder)
    )
    yield Row(f"Link {ROOTS:,} roots' neighbours from three sources", measure(link, folder))
