"""A ledger as the table of matches, and the commonest confusions in it."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from semgauge.annotations.model import Annotations
from semgauge.annotations.spans import span_texts
from semgauge.arrays import Ints
from semgauge.io.columns import objects, texts
from semgauge.scoring.account import Account
from semgauge.scoring.kinds import KINDS, UNRELATED
from semgauge.scoring.ledger import Ledger, are_comparable
from semgauge.scoring.side import Side

WRITTEN_NAME = "predicted_name"
CONFUSIONS_PER_SYSTEM = 20
CONTEXT_CHARACTERS = 80  # on either side of a span
_ITEM_CHARACTERS = 400
_LONE = ("missed", "spurious")


def match_table(
    account: Account, ledger: Ledger, files: Sequence[Annotations], documents: Mapping[str, str]
) -> pd.DataFrame:
    """`files` are the gold standard's and the system's."""
    protocol, codebook, comparison = account.protocol, account.codebook, account.comparison
    gold, predicted, counts_for = _pairs(ledger)
    kinds = _kinds(account, ledger, gold, predicted)
    credit = np.where(gold >= 0, _at(ledger.of_gold.credit, gold), 0.0)
    credit = np.where(counts_for == "precision", _at(ledger.of_predicted.credit, predicted), credit)
    if not protocol.by_span:  # two terms with no credit and no relation only share an item
        apart = (kinds == UNRELATED) & (credit == 0)
        mutual = np.flatnonzero(apart & (counts_for == "both"))
        counts_for[mutual] = "recall"
        gold, predicted = (
            np.append(gold, np.full(len(mutual), -1)),
            np.append(predicted, predicted[mutual]),
        )
        counts_for = np.append(counts_for, np.full(len(mutual), "precision", dtype=object))
        credit, apart = (
            np.append(credit, np.zeros(len(mutual))),
            np.append(apart, np.ones(len(mutual), bool)),
        )
        gold[apart & (counts_for == "precision")] = predicted[apart & (counts_for == "recall")] = -1
        kinds = np.append(kinds, kinds[mutual])
        kinds[apart] = np.where(gold[apart] < 0, KINDS.index("spurious"), KINDS.index("missed"))

    units = np.where(gold >= 0, _at(ledger.gold.units, gold), _at(ledger.system.units, predicted))
    columns = {
        "item": comparison.units[units],
        "kind": objects(KINDS)[kinds],
        "credit": credit,
        "counts_for": counts_for,
    }
    sides = (
        ("gold", files[0], ledger.gold, gold),
        ("predicted", files[1], ledger.system, predicted),
    )
    for role, annotations, side, picked in sides:
        codes, distinct = pd.factorize(side.terms)
        quoted = "text" in annotations.rows and protocol.by_span
        described = {
            "term": objects(map(codebook.name, distinct.tolist()))[codes],
            "label": objects(map(codebook.label, distinct.tolist()))[codes],
            "spans": objects(span_texts(side.starts, side.ends, side.pieces)),
            "text": texts(annotations.rows["text"])[side.rows]
            if quoted
            else np.full(len(side), "", dtype=object),
        }
        columns |= {
            f"{role}_{name}": np.append(values, "")[picked] for name, values in described.items()
        }
    if protocol.negation == "match":
        columns |= {
            f"{role}_negated": np.append(side.negated, False)[picked]
            for role, _, side, picked in sides
        }
    if documents:
        columns |= _contexts(
            documents, columns["item"], kinds, (ledger.gold, gold), (ledger.system, predicted)
        )
    columns[WRITTEN_NAME] = np.append(_names(account, files[1], ledger.system), "")[predicted]
    table = pd.DataFrame(columns)
    lead = np.where(counts_for == "precision", "predicted", "gold")
    keys = {
        part: np.where(lead == "gold", columns[f"gold_{part}"], columns[f"predicted_{part}"])
        for part in ("spans", "term")
    }
    order = pd.DataFrame({"item": columns["item"], "lead": lead, **keys}, dtype=object)
    return table.loc[order.sort_values(list(order.columns)).index]


def _names(account: Account, system: Annotations, side: Side) -> np.ndarray:
    """As the system wrote them. An ancestor that a term gained has none, nor has a statement."""
    asked = account.protocol.asked
    if "label" not in system.rows or asked.has_closures or asked.statements:
        return np.full(len(side), "", dtype=object)
    return texts(system.rows["label"])[side.rows]


def _at(values: np.ndarray, rows: Ints) -> np.ndarray:
    """Row -1 stands for no annotation."""
    return np.append(values, np.zeros(1, values.dtype))[rows]


def _pairs(ledger: Ledger) -> tuple[Ints, Ints, np.ndarray]:
    """One row per pair or lone annotation. A pair chosen from both sides appears once."""
    partners, gold = ledger.of_gold.partner, np.arange(len(ledger.gold))
    mutual = np.append(ledger.of_predicted.partner, -1)[partners] == gold
    rest = np.setdiff1d(np.arange(len(ledger.system)), partners[mutual])
    counts_for = objects(["recall", "both", "precision"])[np.append(mutual, np.full(len(rest), 2))]
    return np.append(gold, ledger.of_predicted.partner[rest]), np.append(partners, rest), counts_for


def _kinds(account: Account, ledger: Ledger, gold: Ints, predicted: Ints) -> Ints:
    """Of alternatives, that of the two terms that earn most."""
    kinds = np.where(gold < 0, KINDS.index("spurious"), KINDS.index("missed"))
    paired = (gold >= 0) & (predicted >= 0)
    gold, predicted, codebook = gold[paired], predicted[paired], account.codebook
    ours, theirs = ledger.gold[gold], ledger.system[predicted]
    wanted, given = codebook.alternatives.closest(account.metric.credit, ours.terms, theirs.terms)
    from_gold = ledger.of_gold.partner[gold] == predicted
    overlap = np.where(
        from_gold, ledger.of_gold.overlap[gold], ledger.of_predicted.overlap[predicted]
    )
    plain = {
        "wrong polarity": ours.negated != theirs.negated,
        "wrong type": ~are_comparable(ledger.gold, ledger.system, gold, predicted),
        "exact": overlap == 1,
        "wrong boundary": overlap != 1,
    }
    found = np.select(list(plain.values()), list(map(KINDS.index, plain)))
    differ = wanted != given
    found[differ] = codebook.relation(wanted[differ], given[differ])
    kinds[paired] = found
    return kinds


def _contexts(
    documents: Mapping[str, str], items: np.ndarray, kinds: Ints, *sides: tuple[Side, Ints]
) -> dict[str, np.ndarray]:
    """The text around each mistake, and the offset at which that begins."""
    far = np.iinfo(np.int64).max
    starts = np.minimum(*(np.append(side.starts, far)[rows] for side, rows in sides))
    ends = np.maximum(*(np.append(side.ends, -1)[rows] for side, rows in sides))
    starts = np.maximum(starts - CONTEXT_CHARACTERS, 0)
    ends = np.where(ends < 0, _ITEM_CHARACTERS, ends + CONTEXT_CHARACTERS)
    contexts = np.full(len(items), "", dtype=object)
    for row in np.flatnonzero(kinds != KINDS.index("exact")).tolist():
        contexts[row] = documents.get(items[row], "")[starts[row] : ends[row]].translate(_ONE_LINE)
    return {"context": contexts, "context_start": starts}


_ONE_LINE = str.maketrans("\t\r\n", "   ")


def commonest_confusions(matches: pd.DataFrame) -> pd.DataFrame:
    """Per system and metric: the commonest pairs, and the most missed and most spurious terms."""
    confused = matches[~matches["kind"].isin(["exact", "wrong boundary"])]
    run = ["system", "metric"]
    keys = [*run, "gold_term", "gold_label", "predicted_term", "predicted_label", "kind"]
    counted = confused.groupby(keys, as_index=False)["credit"].agg(count="size", credit="mean")
    counted["list"] = pd.Index(_LONE).get_indexer(counted["kind"])
    counted = counted.sort_values([*run, "list", "count"], ascending=[True, True, True, False])
    kept = counted.groupby([*run, "list"]).head(CONFUSIONS_PER_SYSTEM)
    return kept.drop(columns="list").reset_index(drop=True)
