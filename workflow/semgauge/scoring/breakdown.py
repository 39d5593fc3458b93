"""Scores per type, top-level branch or column of the gold standard.

Recall goes by the gold annotation's value, and precision by the prediction's. An annotation keeps
the credit that it earns in the whole, except that within a type, the types must agree.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from semgauge.annotations.model import Annotations
from semgauge.arrays import Ints
from semgauge.errors import InputError, some
from semgauge.inference.estimate import Estimate
from semgauge.inference.measure import Measure
from semgauge.io.columns import objects, texts, where
from semgauge.ontology.model import IS_A
from semgauge.scoring.account import Account
from semgauge.scoring.ledger import assign
from semgauge.scoring.measure_list import columns, in_order, plain, values_of
from semgauge.scoring.parts import Whole, in_ledger
from semgauge.scoring.tally import NAMES

COLUMNS = ["by", "value", "label", *NAMES, "f1_low", "f1_high", "gold", "predicted"]
NONE = "(none)"

Keys = tuple[Ints, np.ndarray]  # rows of a Side, which may repeat, and a value for each


def check_breakdowns(gold: Annotations, names: tuple[str, ...]) -> None:
    for name in names:
        if name != "branch" and gold.column_for(name) is None:
            raise InputError(
                f"--by {name}: the gold standard has no such column. Choose `branch`, or from: "
                f"{some(['type'] * ('type' in gold.rows) + list(gold.headings), 30)}."
            )


def breakdown(
    by: str, account: Account, gold: Annotations, system: Annotations
) -> Iterator[dict[str, object]]:
    if (column := gold.column_for(by)) is None:
        keys = [_branches(account, s.terms) for s in (account.comparison.gold, account.offered)]
    else:
        wanted = texts(gold.rows[column])[account.comparison.gold.rows]
        is_type = gold.is_type(column)
        own = "type" if is_type and "type" in system.rows else system.column_for(by)
        stated = _stated(system, own, wanted)
        if is_type and own and where(system.rows[own]).any():
            given = stated[account.offered.rows]
            account = _with_types(account, wanted, stated[account.comparison.system.rows])
        else:
            given = _inferred(account, wanted)
            given = np.where(given == "", stated[account.offered.rows], given)
        keys = [(np.arange(len(values)), values) for values in (wanted, given)]
    whole, declared = Whole(account), columns()
    for value, gold_rows, offered_rows in _parts(*keys):
        part = whole.part(gold_rows, offered_rows)
        counts = {name: part.counts[name] for name in ("gold", "predicted")}
        if not any(counts.values()):
            continue
        values = values_of(part, by_part=True)
        values = {
            n: v
            for n, v in values.items()
            if declared[n].by_part and (len(gold_rows) or n in NAMES)
        }
        row: dict[str, object] = {**plain(values), **counts}
        groups = np.unique(part.comparison.groups, return_inverse=True)[1]
        for name, measure in values.items():
            if isinstance(measure, Measure) and declared[name].limits == "beside":
                row[f"{name}_low"], row[f"{name}_high"] = Estimate.of(measure, groups).limits
        label = account.codebook.ontology.labels.get(value, "")
        yield {"by": by, "value": value or NONE, "label": label} | {
            n: row[n] for n in in_order(row)
        }


def _parts(of_gold: Keys, of_predicted: Keys) -> Iterator[tuple[str, Ints, Ints]]:
    """Each value, with its rows of either side."""
    (gold, gold_values), (predicted, predicted_values) = of_gold, of_predicted
    rows, values = np.append(gold, predicted), np.append(gold_values, predicted_values)
    for value, own in sorted(pd.Series(values, dtype=object).groupby(values).indices.items()):
        yield value, np.sort(rows[own[own < len(gold)]]), np.sort(rows[own[own >= len(gold)]])


def _stated(system: Annotations, column: str | None, wanted: np.ndarray) -> np.ndarray:
    """Per row of the system's file, its own value, in the gold standard's letter case."""
    if column is None:
        return np.full(len(system.rows), "", dtype=object)
    spelling = {value.casefold(): value for value in sorted(set(wanted))}
    return objects(spelling.get(value.casefold(), value) for value in texts(system.rows[column]))


def _with_types(account: Account, wanted: np.ndarray, given: np.ndarray) -> Account:
    codes, whole = pd.factorize(np.append(wanted, given))[0], account.comparison
    gold, system = np.split(codes, [len(wanted)])
    typed = replace(
        whole, gold=replace(whole.gold, types=gold), system=replace(whole.system, types=system)
    )
    return Account(typed, *account.rules)


def _inferred(account: Account, wanted: np.ndarray) -> np.ndarray:
    """A prediction has its unit's value, if each unit has one, and otherwise its partner's."""
    gold, offered = account.comparison.gold, account.offered
    of_unit = np.full(account.units, "", dtype=object)
    of_unit[gold.units] = wanted
    if (of_unit[gold.units] == wanted).all():
        return of_unit[offered.units]
    partners = account.ledger.of_predicted.partner
    if len(partners) < len(offered):  # those below the threshold still count toward Fmax
        uncut = assign(gold, offered, account.metric, account.protocol, with_errors=False)
        kept, partners = partners, uncut.of_predicted.partner
        partners[in_ledger(account) >= 0] = kept
    return np.append(wanted, "")[partners]


def _branches(account: Account, terms: Ints) -> Keys:
    """The children of the roots, or of `under`. A term counts in each branch that it lies in."""
    codebook, ontology = account.codebook, account.codebook.ontology
    children, parents = ontology.edge_indices([IS_A])
    tops = codebook.live_codes("--under", account.protocol.asked.under) or np.setdiff1d(
        parents, children
    )
    rows, ancestors = codebook.ancestors(terms)
    is_branch = np.isin(ancestors, children[np.isin(parents, tops)])
    rows, branches = rows[is_branch], objects(ontology.terms)[ancestors[is_branch]]
    outside = np.setdiff1d(np.arange(len(terms)), rows)
    return np.append(rows, outside), np.append(branches, np.full(len(outside), "", dtype=object))
