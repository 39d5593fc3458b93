"""Node2Vec walks, by PecanPy."""

from collections.abc import Callable

import numba
import numpy as np
from numba_progress import ProgressBar

from semgauge.arrays import Ints
from semgauge.embedding.graph import adjacency
from semgauge.embedding.pecanpy_import import import_pecanpy
from semgauge.embedding.settings import WalkSettings
from semgauge.errors import InputError
from semgauge.io.progress import stage, ticking
from semgauge.ontology.model import Ontology


def simulate_walks(ontology: Ontology, settings: WalkSettings, seed: int) -> Ints:
    """One shuffled row of term indices per walk, padded with -1 after a dead end.

    A term with no edge to leave by starts no walk.
    """
    links = adjacency(ontology, settings.relations, settings.directed)
    if not links.nnz:
        raise InputError(f"The ontology has no {' or '.join(settings.relations)} edges to walk.")
    rng = np.random.default_rng(seed)
    departures = np.flatnonzero(np.diff(links.indptr)).astype(np.uint32)
    starts = rng.permutation(np.tile(departures, settings.walks_per_term))

    walker = import_pecanpy().SparseOTF()
    walker.indptr = links.indptr
    threads = numba.get_num_threads()
    numba.set_num_threads(1)  # PecanPy seeds only the calling thread
    try:
        with (
            ProgressBar(disable=True) as walked,  # the counter that PecanPy's walker takes
            stage("walking the ontology", len(starts), lambda: int(walked.n)),
            ticking(),
        ):
            # Its `simulate_walks` wraps this call and then spends longer making lists of strings.
            table = walker._random_walks(
                len(starts),
                settings.walk_length - 1,  # PecanPy counts steps
                int(rng.integers(2**31)),
                starts,
                walker.get_has_nbrs(),
                _biased_step(links.indptr, links.indices, settings.p, settings.q),
                walked,
            )
    finally:
        numba.set_num_threads(threads)
    walks: Ints = table[:, :-1].astype(np.int32)
    walks[np.arange(settings.walk_length) >= table[:, -1:]] = -1  # the last column is the length
    return walks


def _biased_step(starts: Ints, neighbours: Ints, p: float, q: float) -> Callable[..., int]:
    """PecanPy's `move_forward` with the same probabilities, drawn by rejection.

    Its own weighs every neighbour at every step, so that time grows with the square of a hub's
    size, and ontologies have hubs.
    """
    ceiling = max(1 / p, 1, 1 / q)
    back, beside, away = 1 / p / ceiling, 1 / ceiling, 1 / q / ceiling

    def step(current: int, previous: int | None = None) -> int:
        while True:
            choices = starts[current + 1] - starts[current]
            candidate: int = neighbours[starts[current] + int(np.random.random() * choices)]
            if previous is None or choices == 1:
                return candidate
            low, high = starts[previous], starts[previous + 1]
            while high - low > 1:  # by hand, as np.searchsorted takes seconds to compile
                middle = (low + high) // 2
                low, high = (middle, high) if neighbours[middle] <= candidate else (low, middle)
            near = beside if neighbours[low] == candidate else away
            if np.random.random() < (back if candidate == previous else near):
                return candidate

    compiled_step: Callable[..., int] = numba.njit(nogil=True)(step)
    return compiled_step
