"""Skip-gram with negative sampling, by gensim."""

import tempfile
from pathlib import Path

import numpy as np
from gensim.models import Word2Vec

from semgauge.arrays import Floats, Ints
from semgauge.embedding.settings import TrainingSettings
from semgauge.io.progress import stage

_WRITE_ROWS = 100_000


@stage("training vectors")
def train(walks: Ints, degrees: Ints, settings: TrainingSettings, seed: int) -> Floats:
    counts = np.bincount(walks[walks >= 0], minlength=len(degrees))
    visited = np.flatnonzero(counts)
    model = Word2Vec(
        sg=1,
        vector_size=settings.dimensions,
        window=settings.window,
        negative=settings.negatives,
        min_count=1,
        seed=seed,
        workers=1,  # more would make the result depend on scheduling
    )
    model.build_vocab_from_freq({str(term): int(counts[term]) for term in visited})
    # From a file gensim stays in C; from a Python iterable, short walks cost twice as much.
    with tempfile.TemporaryDirectory() as folder:
        corpus = Path(folder, "walks.txt")
        _write_corpus(corpus, walks, len(degrees))
        model.train(corpus_file=str(corpus), total_words=int(counts.sum()), epochs=settings.epochs)
    vectors = np.zeros((len(degrees), settings.dimensions), dtype=np.float32)
    vectors[visited] = model.wv[[str(term) for term in visited]]
    return vectors


def _write_corpus(path: Path, walks: Ints, terms: int) -> None:
    words = np.array([*map(str, range(terms)), ""], dtype=object)  # the padding, -1, is no word
    with path.open("w") as stream:
        for start in range(0, len(walks), _WRITE_ROWS):
            rows = words[walks[start : start + _WRITE_ROWS]].tolist()
            stream.writelines(" ".join(row).rstrip() + "\n" for row in rows)
