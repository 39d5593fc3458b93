"""Ways to choose among candidate pairs. Each returns the positions of the chosen ones."""

from collections.abc import Iterator
from itertools import pairwise, permutations
from math import perm

import numpy as np
from scipy import sparse
from scipy.optimize import linear_sum_assignment
from scipy.sparse.csgraph import connected_components

from semgauge.arrays import Floats, Ints, packed, run_starts, sorted_runs
from semgauge.errors import InputError
from semgauge.scoring.candidates import MAX_PAIRS, Candidates

# Among equally good matchings take the one with most pairs, so that the slot error rate, which
# counts a worthless pair as one error and not two, is well defined.
_PAIRING_BONUS = 1e-9
_FEW_MATCHINGS = 12


def best_per(owners: Ints, weights: Floats) -> Ints:
    """Each owner's heaviest candidate; the first on a tie."""
    heaviest = np.full(owners.max(initial=0) + 1, -np.inf)
    np.maximum.at(heaviest, owners, weights)
    tied = np.flatnonzero(weights == heaviest[owners])
    first = np.full(len(heaviest), len(owners))
    np.minimum.at(first, owners[tied], tied)
    return first[first < len(owners)]


def optimal(candidates: Candidates, weights: Floats) -> Ints:
    """The one-to-one matching of the largest total weight."""
    if all((np.diff(rows) > 0).all() for rows in candidates[:2]):  # no two pairs compete
        return np.arange(len(weights))
    padded = np.append(weights + _PAIRING_BONUS, 0.0)
    chosen: list[Ints] = [np.empty(0, dtype=np.int64)]
    for grids in _blocks(candidates):
        values, every = padded[grids], np.arange(len(grids))
        if 1 in grids.shape[1:]:  # the usual case, and only a maximum
            best = np.append(weights, -1)[grids].reshape(len(grids), -1).argmax(axis=1)
            chosen.append(grids.reshape(len(grids), -1)[every, best])
        elif perm(max(grids.shape[1:]), min(grids.shape[1:])) <= _FEW_MATCHINGS:
            chosen.append(_best_of_all(grids, padded))
        else:
            rows, columns = zip(*map(linear_sum_assignment, -values), strict=True)
            owners = np.repeat(every, min(grids.shape[1:]))
            chosen.append(grids[owners, np.concatenate(rows), np.concatenate(columns)])
    positions = np.concatenate(chosen)
    return np.sort(positions[positions >= 0])


def _best_of_all(grids: Ints, weights: Floats) -> Ints:
    """Try every matching of all the blocks at once, which beats a solver's call for each."""
    wide = grids if grids.shape[1] <= grids.shape[2] else grids.swapaxes(1, 2)
    matchings = np.array(list(permutations(range(wide.shape[2]), wide.shape[1])))
    options = wide[:, np.arange(wide.shape[1]), matchings]
    best: Ints = options[np.arange(len(wide)), weights[options].sum(axis=2).argmax(axis=1)]
    return best.ravel()


def pairings_in_order(
    candidates: Candidates, weights: Floats, turns: Ints, *, is_greedy: bool
) -> Iterator[tuple[Ints, Ints]]:
    """Let the predictions of each connected block enter in turn, and pair them anew each time.

    Gives the predictions, by block and turn; and each gold annotation's pair or -1, by block, turn
    and annotation. Pairs that weigh nothing are never made.
    """
    earning = np.flatnonzero(weights > 0)
    padded = np.append(weights, 0.0)
    for grids in _blocks(Candidates(*(values[earning] for values in candidates))):  # type: ignore[arg-type]
        grids = np.append(earning, -1)[grids]
        predicted = candidates.predicted[grids.max(axis=1)]
        order = np.argsort(turns[predicted], axis=1)
        grids = np.take_along_axis(grids, order[:, None], axis=2)
        if grids.shape[1] == 1:
            best = np.maximum.accumulate(padded[grids[:, 0]], axis=1)
            is_record = np.diff(best, prepend=0) > 0
            holders = np.maximum.accumulate(np.arange(best.shape[1]) * is_record, axis=1)
            pairs = np.take_along_axis(grids[:, 0], holders, axis=1)[..., None]
        elif grids.shape[2] == 1:
            is_best = padded[grids].argmax(axis=1) == np.arange(grids.shape[1])
            pairs = np.where(is_best, grids[..., 0], -1)[:, None]
        else:
            solve = _greedy_in_order if is_greedy else _optimal_in_order
            pairs = np.array([solve(grid, padded) for grid in grids])
        yield np.take_along_axis(predicted, order, axis=1), pairs


def _optimal_in_order(grid: Ints, weights: Floats) -> Ints:
    """A column that one best matching leaves out is not needed by any later one."""
    pairs, kept = np.full(grid.shape[::-1], -1), np.empty(0, dtype=np.int64)
    for turn, own in enumerate(pairs):
        kept = np.append(kept, turn)
        rows, used = linear_sum_assignment(weights[grid[:, kept]], maximize=True)
        kept = kept[used]
        own[rows] = grid[rows, kept]
    return pairs


def _greedy_in_order(grid: Ints, weights: Floats) -> Ints:
    rows, columns = np.nonzero(grid >= 0)
    order = np.argsort(grid[rows, columns])  # that of the candidates, which breaks ties
    rows, columns, pairs = rows[order], columns[order], np.full(grid.shape[::-1], -1)
    for turn, own in enumerate(pairs):
        entered = rows[columns <= turn], columns[columns <= turn]
        chosen = greedy(Candidates(*entered, np.empty(0)), weights[grid[entered]])
        own[entered[0][chosen]] = grid[entered][chosen]
    return pairs


def _blocks(candidates: Candidates) -> Iterator[Ints]:
    """The connected blocks, stacked by shape: positions of candidates, or -1, gold by predicted."""
    if not len(candidates.gold):
        return
    gold, predicted = (rows - rows.min() for rows in (candidates.gold, candidates.predicted))
    split = int(gold.max()) + 1  # one numbering for both sides
    nodes = split + int(predicted.max()) + 1
    links = sparse.coo_array((np.ones(len(gold), bool), (gold, predicted + split)), (nodes, nodes))
    count, block_of = connected_components(links, directed=False)
    rows, heights = _rank_in_block(block_of[:split], count)
    columns, widths = _rank_in_block(block_of[split:], count)
    if (heights * widths).max() > MAX_PAIRS:
        raise InputError("Thousands of spans overlap in one chain. Check the offsets.")
    blocks = block_of[gold]
    shapes = (heights * (widths.max() + 1) + widths)[blocks]
    order, changes = sorted_runs(packed(shapes, blocks))
    numbers = np.cumsum(changes)
    for start, stop in pairwise([*run_starts(shapes[order]).tolist(), len(order)]):
        own, stack = order[start:stop], numbers[start:stop] - numbers[start]
        grids = np.full((stack[-1] + 1, heights[blocks[own[0]]], widths[blocks[own[0]]]), -1)
        grids[stack, rows[gold[own]], columns[predicted[own]]] = own
        yield grids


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
