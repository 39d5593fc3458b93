"""Which parts of a breakdown each annotation counts in."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from semgauge.annotations.cells import read_cell
from semgauge.annotations.model import Annotations
from semgauge.arrays import Floats, Ints, expand_lists, expand_ranges
from semgauge.errors import InputError, some
from semgauge.io.columns import Column, constant, objects, parts, texts, where
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice
from semgauge.protocol.options import SEEN, Options
from semgauge.scoring.account import Account
from semgauge.scoring.branches import Branches
from semgauge.scoring.cell_values import values_in
from semgauge.scoring.ledger import assign
from semgauge.scoring.parts import in_ledger
from semgauge.scoring.reference import Reference
from semgauge.scoring.side import Comparison, Side, Written

TERM = "term"

Keys = tuple[Ints, np.ndarray]  # rows, which may repeat, and a value for each
Split = Callable[[str], list[str]]  # a cell to its values


def check_breakdowns(gold: Annotations, asked: Options) -> None:
    for name in asked.by:
        if (
            name != "branch"
            and _column(name, gold) is None
            and not (name == SEEN and asked.by_seen)
        ):
            choices = some(["type"] * ("type" in gold.rows) + list(gold.headings), 30)
            remedy = f"Choose `term` or `branch`{f', or from: {choices}' if choices else ''}."
            raise InputError(
                f"--by {name}: the gold standard has no such column. "
                + ("Give the training annotations with --train." if name == SEEN else remedy)
            )


def inferred_parts(
    name: str, system: Annotations, gold: Annotations, asked: Options
) -> list[Notice]:
    return [
        Notice.of(Code.PARTS_INFERRED, name, named=by)
        for by, column in _columns(gold, asked).items()
        if not _own_column(by, gold.has_role(column, "type"), system)
    ]


def parts_that_are_terms(gold: Annotations, asked: Options) -> list[str]:
    """Those of `--by`. A system's own words may stand among their values."""
    columns = _columns(gold, asked).items()
    return [
        by
        for by, column in columns
        if by.lower() == TERM or (holds_terms(gold, column) and not gold.has_role(column, "type"))
    ]


def _columns(gold: Annotations, asked: Options) -> dict[str, str]:
    named = (by for by in asked.by if not (by == SEEN and asked.by_seen))
    return {by: column for by in named if (column := _column(by, gold))}


def _column(by: str, file: Annotations) -> str | None:
    """Every file has terms, under that heading or not."""
    return file.column_for(by) or (TERM if by.lower() == TERM else None)


def _own_column(by: str, is_type: bool, system: Annotations) -> str | None:
    return "type" if is_type and "type" in system.rows else _column(by, system)


def part_keys(
    by: str, account: Account, reference: Reference, system: Annotations, seen: Ints | None
) -> tuple[Account, list[Keys]]:
    """Of the gold annotations and of the predictions, in the account that is to be parted."""
    gold, sides = reference.annotations, (account.comparison.gold, account.offered)
    if by == SEEN and seen is not None:
        keys = [_seen_or_not(account, side.terms, seen) for side in sides]
    elif (column := _column(by, gold)) is None:
        keys = [_in_branches(account, side.terms, reference.branches) for side in sides]
    elif column == TERM and account.protocol.asked.statements:
        keys = [_names(account, side.terms) for side in sides]
    elif by.lower() == TERM and account.protocol.average == "concept":
        keys = _own_terms(account, gold, system)
    else:
        account, keys = _by_column(by, column, account, gold, system)
    return account, keys


def _by_column(
    by: str, column: str, account: Account, gold: Annotations, system: Annotations
) -> tuple[Account, list[Keys]]:
    whole, is_type = account.comparison, gold.has_role(column, "type")
    own = _own_column(by, is_type, system)
    is_term = column == TERM or (is_type and gold.counts_tokens) or holds_terms(gold, column)
    split = _whole if is_term else partial(values_in, are_types=is_type)
    of_gold = _written(whole.gold, whole.written[0], _values(gold.rows[column], split))
    wanted = _keys(of_gold)
    if is_term and by.lower() == TERM and not account.protocol.asked.ignore_terms:
        stated = _respelt(whole.written[1], system, _gold_spellings(whole, gold))
    else:
        stated = _stated(system, own, set(of_gold["value"]), split)
    if not (is_type and own and where(system.rows[own]).any()):
        fallback = _keys(_written(account.offered, whole.written[1], stated))
        return account, [wanted, _inferred(account, wanted, fallback)]

    scores = None if whole.system.scores is None else system.numbers("score")
    given = _written(whole.system, whole.written[1], stated, scores)
    codes, types = pd.factorize(np.append(wanted[1], given["value"]))
    of_wanted, of_given = np.split(codes, [len(of_gold)])
    predicted = replace(whole.system[given["row"].to_numpy()], types=of_given)
    if scores is not None:
        predicted = replace(predicted, scores=given["score"].to_numpy())
    typed = replace(whole, gold=replace(whole.gold[wanted[0]], types=of_wanted), system=predicted)
    account = Account(typed, *account.rules)
    sides = typed.gold, account.offered
    return account, [(np.arange(len(side)), types[np.asarray(side.types)]) for side in sides]


def _own_terms(account: Account, gold: Annotations, system: Annotations) -> list[Keys]:
    """Each annotation of either side, under each of its own ids."""
    whole = account.comparison
    files = zip((whole.gold, account.offered), whole.written, (gold, system), strict=True)
    spellings = _gold_spellings(whole, gold)
    return [
        _keys(_written(side, file, _respelt(file, annotations, spellings)))
        for side, file, annotations in files
    ]


def _gold_spellings(whole: Comparison, gold: Annotations) -> dict[int, str]:
    """By code, lest a bare id and the same with its prefix be two parts."""
    column = gold.column_for(TERM) or TERM
    is_alone = ~gold.rows["source_row"].duplicated(keep=False) & holds_terms(gold, column)
    spellings = np.where(is_alone, texts(gold.rows[column]), texts(gold.rows[TERM]))
    return _one_spelling_each(whole.written[0], spellings)


def _respelt(file: Written, annotations: Annotations, of_gold: Mapping[int, str]) -> Keys:
    spellings = {**_one_spelling_each(file, texts(annotations.rows[TERM])), **of_gold}
    return np.arange(len(file.terms)), objects(spellings[code] for code in file.terms.tolist())


def _one_spelling_each(file: Written, spellings: Iterable[str]) -> dict[int, str]:
    """By code, and whatever the order of the rows."""
    return dict(sorted(set(zip(file.terms.tolist(), spellings, strict=True))))


def holds_terms(gold: Annotations, column: str) -> bool:
    """The ids in such a cell are annotations of their own, and not values of one."""
    first = gold.rows[where(gold.rows["term"])].head(20)
    pairs = zip(first["term"], first[column], strict=True)
    return all(term in read_cell(cell).terms for term, cell in pairs)


def _whole(cell: str) -> list[str]:
    return [cell]


def _values(cells: Column, split: Split) -> Keys:
    """The rows of a file, each once for every value in its cell."""
    codes, written = parts(cells)
    lists = list(map(split, written))
    rows, at = expand_lists(map(len, lists), codes)
    return rows, objects(value for values in lists for value in values)[at]


def _written(side: Side, file: Written, stated: Keys, scores: Floats | None = None) -> pd.DataFrame:
    """Each `row` of the side with each `value` that the file gives it, at its best `score`."""
    lines, values = stated
    in_file = pd.DataFrame({"line": lines, "value": pd.Series(values, dtype=object)})
    found = (
        pd.DataFrame({"row": np.arange(len(side)), "twin": side.twins})
        .merge(pd.DataFrame({"twin": file.twins, "line": file.rows}))
        .merge(in_file.assign(score=0.0 if scores is None else scores[lines]))
    )
    return found.groupby(["row", "value"], as_index=False)["score"].max()


def _keys(written: pd.DataFrame) -> Keys:
    return written["row"].to_numpy(), written["value"].to_numpy(dtype=object)


def _stated(system: Annotations, column: str | None, wanted: set[str], split: Split) -> Keys:
    """The values of each row of the system's file, in the gold standard's letter case."""
    cells = constant("", len(system.rows)) if column is None else system.rows[column]
    spelling = {value.casefold(): value for value in sorted(wanted)}
    return _values(cells, lambda cell: [spelling.get(v.casefold(), v) for v in split(cell)])


def _inferred(account: Account, wanted: Keys, fallback: Keys) -> Keys:
    """A prediction has its unit's value, if each unit has one, and otherwise its partner's."""
    gold, offered, (owners, values) = account.comparison.gold, account.offered, wanted
    of_unit = np.full(account.units, "", dtype=object)
    of_unit[gold.units[owners]] = values
    if (of_unit[gold.units[owners]] == values).all():
        rows: Ints = np.arange(len(offered))
        values = of_unit[offered.units]
    else:
        partners = account.ledger.of_predicted.partner
        if len(partners) < len(offered):  # those below the threshold still count toward Fmax
            uncut = assign(gold, offered, account.metric, account.protocol, with_errors=False)
            kept, partners = partners, uncut.of_predicted.partner
            partners[in_ledger(account) >= 0] = kept
        rows, at = expand_ranges(*(np.searchsorted(owners, partners, s) for s in ("left", "right")))
        values = values[at]
    rows, values = rows[values != ""], values[values != ""]
    rest = ~np.isin(fallback[0], rows)
    return np.append(rows, fallback[0][rest]), np.append(values, fallback[1][rest])


def _seen_or_not(account: Account, terms: Ints, seen: Ints) -> Keys:
    """Of alternatives, one that was seen is enough."""
    rows, members = account.codebook.alternatives.members(terms)
    is_seen = np.bincount(rows, np.isin(members, seen), len(terms)) > 0
    return np.arange(len(terms)), objects(["unseen", SEEN])[is_seen.astype(np.int64)]


def _names(account: Account, terms: Ints) -> Keys:
    return np.arange(len(terms)), objects(map(account.codebook.name, terms.tolist()))


def _in_branches(account: Account, terms: Ints, branches: Branches) -> Keys:
    """A term counts in each branch that it lies in."""
    rows, heads = branches.of(account.codebook, terms)
    distinct, places = np.unique(heads, return_inverse=True)
    names = objects(map(account.codebook.name, distinct.tolist()))[places]
    outside = np.setdiff1d(np.arange(len(terms)), rows)
    return np.append(rows, outside), np.append(names, np.full(len(outside), "", dtype=object))
