"""Ways to choose among candidate pairs. Each returns the positions of the chosen ones."""

from itertools import pairwise

import numpy as np
from scipy import sparse
from scipy.optimize import linear_sum_assignment
from scipy.sparse.csgraph import connected_components

from semgauge.arrays import Floats, Ints, run_starts
from semgauge.errors import InputError
from semgauge.evaluation.candidates import MAX_PAIRS, Candidates

# Among equally good matchings take the one with most pairs, so that the slot error rate, which
# counts a worthless pair as one error and not two, is well defined.
_PAIRING_BONUS = 1e-9


def best_per(owners: Ints, weights: Floats) -> Ints:
    """Each owner's heaviest candidate; the first on a tie."""
    heaviest = np.full(owners.max(initial=0) + 1, -np.inf)
    np.maximum.at(heaviest, owners, weights)
    tied = np.flatnonzero(weights == heaviest[owners])
    return tied[np.unique(owners[tied], return_index=True)[1]]


def optimal(candidates: Candidates, weights: Floats) -> Ints:
    """The one-to-one matching of the largest total weight, solved per connected block."""
    if not len(weights):
        return np.empty(0, dtype=np.int64)
    gold, predicted = (rows - rows.min() for rows in (candidates.gold, candidates.predicted))
    predicted = predicted + gold.max() + 1  # one numbering for both sides
    nodes = int(predicted.max()) + 1
    links = sparse.coo_array((np.ones(len(gold), dtype=bool), (gold, predicted)), (nodes, nodes))
    count, block_of = connected_components(links, directed=False)
    blocks = block_of[gold]
    rows, heights = _rank_in_block(block_of[: gold.max() + 1], count)
    columns, widths = _rank_in_block(block_of[gold.max() + 1 :], count)
    if (heights * widths).max() > MAX_PAIRS:
        raise InputError("Thousands of spans overlap in one chain. Check the offsets.")

    is_star = (np.minimum(heights, widths) == 1)[blocks]  # the usual case, and only a maximum
    stars, rest = np.flatnonzero(is_star), np.flatnonzero(~is_star)
    chosen = [stars[best_per(blocks[stars], weights[stars])]]
    rest = rest[np.argsort(blocks[rest], kind="stable")]
    row, column = rows[gold[rest]], columns[predicted[rest] - gold.max() - 1]
    padded = np.append(weights + _PAIRING_BONUS, 0.0)  # position -1 stands for no candidate
    for start, stop in pairwise([*run_starts(blocks[rest]).tolist(), len(rest)]):
        block = blocks[rest[start]]
        grid = np.full((heights[block], widths[block]), -1)
        grid[row[start:stop], column[start:stop]] = rest[start:stop]
        chosen.append(grid[linear_sum_assignment(padded[grid], maximize=True)])
    positions = np.concatenate(chosen)
    return np.sort(positions[positions >= 0])


def _rank_in_block(blocks: Ints, count: int) -> tuple[Ints, Ints]:
    sizes = np.bincount(blocks, minlength=count)
    order = np.argsort(blocks, kind="stable")
    ranks = np.empty(len(blocks), dtype=np.int64)
    ranks[order] = np.arange(len(blocks)) - (np.cumsum(sizes) - sizes)[blocks[order]]
    return ranks, sizes


def greedy(candidates: Candidates, weights: Floats) -> Ints:
    """One-to-one, heaviest first, as the CRAFT shared task pairs."""
    gold, predicted = candidates.gold.tolist(), candidates.predicted.tolist()
    taken_gold: set[int] = set()
    taken_predicted: set[int] = set()
    chosen = []
    for position in np.argsort(-weights, kind="stable").tolist():
        if gold[position] not in taken_gold and predicted[position] not in taken_predicted:
            taken_gold.add(gold[position])
            taken_predicted.add(predicted[position])
            chosen.append(position)
    return np.array(sorted(chosen), dtype=np.int64)
