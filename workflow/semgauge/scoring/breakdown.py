"""Scores per type, top-level branch or column of the gold standard: a group-by on the ledger."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from semgauge.annotations.model import Annotations
from semgauge.arrays import Ints, run_starts
from semgauge.errors import InputError, some
from semgauge.inference.estimate import Estimate
from semgauge.inference.measure import sum_by
from semgauge.io.columns import objects, texts
from semgauge.ontology.model import IS_A
from semgauge.scoring.ledger import Ledger
from semgauge.scoring.measures import NAMES, Tally, measure_of, scores, summands
from semgauge.scoring.resolve import Resolver
from semgauge.scoring.selection import own_column
from semgauge.scoring.side import Comparison

COLUMNS = ["by", "value", "label", *NAMES, "f1_low", "f1_high", "gold", "predicted"]
NONE = "(none)"

Keys = tuple[Ints, np.ndarray]  # rows of a Side, which may repeat, and a value for each


def check_breakdowns(gold: Annotations, names: tuple[str, ...]) -> None:
    for name in names:
        if name != "branch" and own_column(gold, name) is None:
            raise InputError(
                f"--by {name}: the gold standard has no such column. Choose `branch`, or from: "
                f"{some(['type'] * ('type' in gold.rows) + list(gold.headings), 30)}."
            )


def breakdown(
    by: str, resolver: Resolver, system: Annotations, comparison: Comparison, ledger: Ledger
) -> Iterator[tuple[object, ...]]:
    """Recall goes by the gold annotation's value, and precision by the prediction's."""
    if by == "branch" and own_column(resolver.annotations, by) is None:
        of_gold, of_predicted = (_branches(resolver, s.terms) for s in (ledger.gold, ledger.system))
    else:
        of_gold, of_predicted = _column(by, resolver.annotations, system, comparison, ledger)
    (gold, gold_values), (predicted, predicted_values) = of_gold, of_predicted
    values, codes = np.unique(np.concatenate([gold_values, predicted_values]), return_inverse=True)
    parts = np.zeros((len(codes), 4))
    parts[: len(gold), 2:] = np.column_stack([ledger.of_gold.credit[gold], np.ones(len(gold))])
    parts[len(gold) :, :2] = np.column_stack(
        [ledger.of_predicted.credit[predicted], np.ones(len(predicted))]
    )
    units = np.concatenate([ledger.gold.units[gold], ledger.system.units[predicted]])
    cells, cell_of = np.unique(codes * len(comparison.units) + units, return_inverse=True)
    sums, (codes, units) = (
        sum_by(cell_of, parts, len(cells)),
        np.divmod(cells, len(comparison.units)),
    )
    for start, stop in pairwise([*run_starts(codes).tolist(), len(cells)]):
        counts, value = Tally(*sums[start:stop].T), values[codes[start]]
        own = summands(counts, resolver.protocol.average)
        groups = np.unique(comparison.groups[units[start:stop]], return_inverse=True)[1]
        limits = Estimate.of(measure_of("f1", own), groups).limits
        label = resolver.codebook.ontology.labels.get(value, "")
        yield (
            by,
            value or NONE,
            label,
            *scores(own),
            *limits,
            int(counts.gold.sum()),
            int(counts.predicted.sum()),
        )


def _column(
    heading: str, gold: Annotations, system: Annotations, comparison: Comparison, ledger: Ledger
) -> tuple[Keys, Keys]:
    """A prediction has its own type; else its unit's value, if there is one, or its partner's."""
    values = texts(gold.rows[own_column(gold, heading)])[ledger.gold.rows]
    of_unit = np.full(len(comparison.units), "", dtype=object)
    of_unit[ledger.gold.units] = values
    own = own_column(system, heading)
    stated = np.full(len(ledger.system), "", dtype=object)
    if own is not None:
        spelling = {value.casefold(): value for value in set(values)}
        stated = objects(
            spelling.get(v.casefold(), v) for v in texts(system.rows[own])[ledger.system.rows]
        )
    if heading == "type" and own is not None:
        predicted = stated
    elif (of_unit[ledger.gold.units] == values).all():
        predicted = of_unit[ledger.system.units]
    else:
        predicted = np.append(values, "")[ledger.of_predicted.partner]
    predicted = np.where(predicted == "", stated, predicted)
    return (np.arange(len(values)), values), (np.arange(len(predicted)), predicted)


def _branches(resolver: Resolver, terms: Ints) -> Keys:
    """The children of the roots, or of `under`. A term counts in each branch that it lies in."""
    codebook, ontology = resolver.codebook, resolver.codebook.ontology
    children, parents = ontology.edge_indices([IS_A])
    tops = np.setdiff1d(parents, children)
    if under := resolver.protocol.under:
        tops = np.array(list(codebook.decide("", dict.fromkeys(under, 0), []).values()))
    rows, ancestors = codebook.ancestors(terms)
    is_branch = np.isin(ancestors, children[np.isin(parents, tops)])
    rows, branches = rows[is_branch], objects(ontology.terms)[ancestors[is_branch]]
    outside = np.setdiff1d(np.arange(len(terms)), rows)
    return np.append(rows, outside), np.append(branches, np.full(len(outside), "", dtype=object))
