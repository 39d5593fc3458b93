"""Scores per type, term, branch or column of the gold standard; or seen and unseen.

Recall goes by the gold annotation's values, and precision by the prediction's. An annotation keeps
the credit that it earns in the whole, except that within a type, the types must agree.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from semgauge.annotations.model import Annotations
from semgauge.arrays import Ints
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice
from semgauge.protocol.extra_measures import IOU
from semgauge.protocol.settled import GOLD
from semgauge.scoring.account import Account
from semgauge.scoring.branches import NEARLY_ALL
from semgauge.scoring.measure_list import columns, plain, values_of
from semgauge.scoring.part_keys import TERM, Keys, part_keys, parts_that_are_terms
from semgauge.scoring.parts import Whole
from semgauge.scoring.reference import Reference
from semgauge.scoring.scorecard import Scorecard
from semgauge.scoring.tally import NAMES

COLUMNS = ["by", "value", "label", *NAMES, "f1_low", "f1_high", "gold", "predicted"]
NONE = "(none)"
_OF_CHARACTERS = (IOU, f"exact_{IOU}")


class Part(NamedTuple):
    by: str
    value: str
    label: str

    @property
    def row(self) -> dict[str, object]:
        return self._asdict() | {"value": self.value or NONE}


def breakdown(
    by: str, account: Account, reference: Reference, system: Annotations, seen: Ints | None
) -> Iterator[tuple[Part, Scorecard]]:
    """`seen` has the terms of the training annotations, if there are any."""
    account, keys = part_keys(by, account, reference, system, seen)
    is_by_term = by.lower() == TERM
    if is_by_concept := is_by_term and account.protocol.average == "concept":
        # Within one term, that is the micro average.
        account = replace(account, protocol=replace(account.protocol, average="micro"))
    whole, declared = Whole(account), columns(account.protocol.asked.measure)
    for value, gold_rows, offered_rows in _parts(*keys):
        part = whole.part(gold_rows, offered_rows)
        if not (part.counts["gold"] or part.counts["predicted"]):
            continue
        values = {
            name: measure
            for name, measure in values_of(part, by_part=True).items()
            if declared[name].by_part and (len(gold_rows) or name in (*NAMES, *_OF_CHARACTERS))
            # These are means over terms, and would take in those of the wrong answers.
            if not (is_by_term and not is_by_concept and name in _OF_CHARACTERS)
        }
        if not (len(gold_rows) or is_by_concept):  # where a term that gold lacks counts as 0
            del values["recall"]
            if plain(values)["precision"] > 0:  # or else F1 is 0 whatever the recall
                del values["f1"]
        label = account.codebook.ontology.labels.get(value, "")
        yield Part(by, value, label), Scorecard.of(part, values, ["beside"])


def lopsided_parts(
    cards: Mapping[Part, Scorecard], gold: float, reference: Reference
) -> Iterator[Notice]:
    """For each way to part the `gold` annotations, if one part holds nearly all."""
    asked = reference.protocol.asked
    by_terms = parts_that_are_terms(reference.annotations, asked)
    for by in () if asked.has_closures else asked.by:  # whose parts count each term's ancestors
        sizes = {part: card.counts["gold"] for part, card in cards.items() if part.by == by}
        largest = max(sizes, key=sizes.__getitem__, default=None)
        if largest is None or sizes[largest] <= NEARLY_ALL * gold:
            continue
        value = reference.resolver.screen.term(largest.value) if by in by_terms else largest.value
        remedy = "its scores nearly repeat those of the whole"
        if by == "branch" and largest.value and asked.branch_depth != "auto":
            remedy = "split it with --branch-depth auto"
        yield Notice.of(
            Code.ONE_PART_HOLDS_MOST,
            GOLD,
            int(sizes[largest]),
            by=by,
            number=int(100 * sizes[largest] / gold),
            value=f"{value} ({largest.label})" if largest.label else value or NONE,
            remedy=remedy,
        )


def _parts(of_gold: Keys, of_predicted: Keys) -> Iterator[tuple[str, Ints, Ints]]:
    """Each value, with its rows of either side."""
    (gold, gold_values), (predicted, predicted_values) = of_gold, of_predicted
    rows, values = np.append(gold, predicted), np.append(gold_values, predicted_values)
    for value, own in sorted(pd.Series(values, dtype=object).groupby(values).indices.items()):
        yield value, np.sort(rows[own[own < len(gold)]]), np.sort(rows[own[own >= len(gold)]])
