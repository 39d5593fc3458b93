"""The SNOMED CT entity linking challenge's score, as it is and with partial credit."""

import numpy as np

from semgauge.arrays import Floats, Ints
from semgauge.inference.measure import mean_over_classes
from semgauge.protocol.extra_measures import IOU
from semgauge.scoring.account import Account
from semgauge.scoring.characters import Stretches, stretches
from semgauge.scoring.ledger import are_comparable
from semgauge.scoring.measure_list import Column, Values, defines
from semgauge.scoring.pairing import best_per


@defines(
    Column(
        IOU,
        "IoU",
        "per term, the mean credit on the characters where either side has it; averaged over terms",
        limits="beside",
    ),
    Column(
        "exact_iou",
        "exact IoU",
        "per term, its characters' intersection over their union; averaged over terms",
        limits="beside",
    ),
)
def iou(account: Account) -> Values:
    if IOU not in account.protocol.asked.measure:
        return {}
    terms, union, shared, same = account.per_annotation(_characters).T
    units = np.append(account.after_cuts.gold.units, account.after_cuts.system.units)
    sizes = np.bincount(units, union > 0, account.units).astype(np.float64)
    return {
        name: mean_over_classes(parts, union, terms.astype(np.int64), units, sizes)
        for name, parts in ((IOU, shared), ("exact_iou", same))
    }


def _characters(account: Account) -> Floats:
    """Per annotation, its term; and what it adds to that term's union and two intersections."""
    gold, system = account.after_cuts.gold, account.after_cuts.system
    ours, theirs, lengths = stretches(gold, system, account.comparison.written)
    is_shared = (ours >= 0) & (theirs >= 0)
    shared = Stretches(ours[is_shared], theirs[is_shared], lengths[is_shared])
    terms = _single_terms(account, shared)
    rows = shared.gold, len(gold) + shared.predicted
    wanted, given = terms[rows[0]], terms[rows[1]]
    counted = shared.lengths * are_comparable(gold, system, shared.gold, shared.predicted)
    credit, is_same = counted * account.metric.credit(wanted, given), wanted == given

    def total(rows: Ints, amounts: Floats | Ints) -> Floats:
        return np.bincount(rows, amounts, len(terms)).astype(np.float64)

    union = total(ours[ours >= 0], lengths[ours >= 0])
    union += total(len(gold) + theirs[theirs >= 0], lengths[theirs >= 0])
    union -= total(rows[1], counted * is_same)
    earned = total(rows[0], credit) + total(rows[1], credit * ~is_same)
    return np.column_stack([terms, union, earned, total(rows[0], counted * is_same)])


def _single_terms(account: Account, shared: Stretches) -> Ints:
    """Of both sides. Of alternatives, the one that earns most, or else the first."""
    gold, system = account.after_cuts.gold, account.after_cuts.system
    codes, alternatives = np.append(gold.terms, system.terms), account.codebook.alternatives
    owners, members = alternatives.members(codes)
    terms: Ints = members[np.unique(owners, return_index=True)[1]]
    rows = shared.gold, len(gold) + shared.predicted
    closest = alternatives.closest(account.metric.credit, codes[rows[0]], codes[rows[1]])
    earned = shared.lengths * account.metric.credit(*closest)
    for own, chosen in zip(rows, closest, strict=True):
        best = best_per(own, earned)
        terms[own[best]] = chosen[best]
    return terms
