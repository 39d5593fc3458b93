"""A RawTable to Annotations: the one place where annotations are checked, whatever their format."""

from collections.abc import Collection, Iterable
from dataclasses import replace

import numpy as np
import pandas as pd

from semgauge.annotations.cells import MISSING, NOTHING, Cell, read_cell
from semgauge.annotations.model import OWN, Annotations, Mention
from semgauge.annotations.polarity import AFFIRMED, NEGATED, Sense, is_outright, sense_of
from semgauge.annotations.raw import Collector, RawTable, document_name
from semgauge.annotations.spans import (
    MAX_OFFSET,
    NO_OFFSET,
    PASSAGE_START,
    impossible,
    parse_spans,
    pieces_of,
)
from semgauge.arrays import Bools, Ints, expand_lists
from semgauge.errors import InputError
from semgauge.io.columns import choose, coded, constant, counted, each, objects, parts, texts, where
from semgauge.io.numbers import not_whole, whole
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice

_CARRIED = ("file", "text", "label", "type", "annotator", "run", "score", "rank", PASSAGE_START)
_FAULTS_LISTED = 1_000


def from_mentions(mentions: Iterable[Mention]) -> Annotations:
    collector = Collector()
    for number, mention in enumerate(mentions, 1):
        roles = mention._asdict() | {"underscored": "yes" * mention.underscored}
        collector.add("the mentions", number, **roles)
    return check("the mentions", collector.raw())


def check(source: str, raw: RawTable, named: Collection[str] = ()) -> Annotations:
    """`named` has the roles whose columns the user named."""
    checking = _Checking(source, raw)
    rows = checking.rows()
    annotations = Annotations(
        rows,
        checking.units,
        checking.texts,
        tuple(checking.notices),
        raw.slots,
        tuple(raw.columns),
        row_word=raw.row_word,
        given_entities=raw.given_entities,
    )
    for role in rows.columns.intersection(["score", "rank"]).intersection(named):
        for row in np.flatnonzero(np.isnan(annotations.numbers(role)) & where(rows["term"]))[:1]:
            raise InputError(annotations.number_fault(role, int(row)))
    return annotations


class _Checking:
    def __init__(self, source: str, raw: RawTable) -> None:
        self.source, self.raw = source, replace(raw, roles=dict(raw.roles))
        self.notices, self.faults = list(raw.notices), list(raw.faults)
        self.unlisted_faults, self.texts = 0, dict(raw.texts)
        self.sound = np.ones(len(raw.lines), dtype=bool)
        self.units = pd.DataFrame()
        self.are_tags = raw.sentences is not None
        self.read_cell = _as_one_term if self.are_tags else read_cell

    def rows(self) -> pd.DataFrame:
        raw, roles = self.raw, self.raw.roles
        has_term = where(raw.role("term"), lambda cell: self.read_cell(cell).terms)
        lacks_item = ~where(raw.role("item"))
        for row in self._refuse(lacks_item):
            self._fault(row, "the item cell is empty. Fill it or delete the row.")
        if len(orphans := np.flatnonzero(lacks_item & has_term)):  # as under a merged cell
            place = raw.place(orphans[0])
            self.notices.append(
                Notice.of(Code.ROWS_WITHOUT_ITEM, self.source, number=len(orphans), place=place)
            )
        if "label" in roles:  # a name with no id stands for its term
            named = ~has_term & where(roles["label"], lambda cell: cell.casefold() not in NOTHING)
            if named.any() and has_term.any():
                count, place = int(named.sum()), raw.place(int(named.argmax()))
                self.notices.append(
                    Notice.of(Code.NAME_WITHOUT_ID, self.source, count, place=place)
                )
            roles["term"] = choose(named, roles["label"], raw.role("term"))
            has_term |= named
        starts, ends, pieces = self._offsets(has_term)
        self._settle_faults()

        kept = np.flatnonzero(self.sound)
        units = self._number_units(kept, has_spans=bool((starts != NO_OFFSET).any()))
        if self.are_tags:  # whose offsets point into no text
            self.texts = {}
        else:
            self._gather_texts(units, starts, ends, pieces)
        source_rows, columns = self._split_terms(kept, starts, ends)
        columns |= {
            "source_row": source_rows,
            "unit": units[source_rows],
            "start": starts[source_rows],
            "end": ends[source_rows],
            "pieces": pieces[source_rows],
            "line": raw.lines[source_rows],
            "file": raw.role("file")[source_rows],
        }
        carried = {name: roles[name] for name in _CARRIED if name in roles and name not in columns}
        carried |= {OWN + heading: cells for heading, cells in raw.columns.items()}
        missing = where(raw.role("term"), lambda cell: cell.casefold() in MISSING)
        if missing.any() and not self.are_tags:
            carried["missing"] = missing
        if "nan" in roles:
            carried["nan"] = where(roles["nan"])
        if "relation" in roles:
            carried["relation"] = where(roles["relation"])
        if "negated" in roles:
            carried["negated"] = self._negated(kept)
        in_cells = columns.pop("negated", None)
        columns |= {name: cells[source_rows] for name, cells in carried.items()}
        if in_cells is not None:
            columns["negated"] = in_cells | columns.get("negated", False)  # type: ignore[operator]
        return pd.DataFrame(columns, copy=False)

    def _refuse(self, faulty: Bools) -> list[int]:
        """Leave these rows out, and return the first of them, for their faults to be worded."""
        rows = np.flatnonzero(faulty & self.sound)
        self.sound[rows] = False
        self.unlisted_faults += len(rows[_FAULTS_LISTED:])
        listed: list[int] = rows[:_FAULTS_LISTED].tolist()
        return listed

    def _fault(self, row: int, problem: str) -> None:
        self.faults.append(f"{self.raw.place(row)}: {problem}")

    def _settle_faults(self) -> None:
        """A few malformed lines are left out. If most are, the file is being misread."""
        count = len(self.faults) + self.unlisted_faults
        if count > self.sound.sum():
            raise InputError(
                self.faults[0] + f" {count - 1:,} more lines are malformed." * (count > 1)
            )
        counts = [1] * len(self.faults)
        if self.unlisted_faults:
            self.faults.append("and others")
            counts.append(self.unlisted_faults)
        self.notices += [
            Notice.of(Code.MALFORMED_LINE, self.source, n, fault=fault)
            for fault, n in zip(self.faults, counts, strict=True)
        ]

    def _offsets(self, has_term: Bools) -> tuple[Ints, Ints, pd.Categorical]:
        roles, size = self.raw.roles, len(has_term)
        starts, ends = np.full((2, size), NO_OFFSET)
        pieces, given = constant("", size), np.zeros(size, dtype=bool)
        if "start" in roles:
            given = where(roles["start"], _is_given) | where(roles["end"], _is_given)
            starts, ends = (each(roles[name], whole, np.int64) for name in ("start", "end"))
            for name, values in (("start", starts), ("end", ends)):
                for row in self._refuse(given & has_term & (values < 0)):
                    self._fault(row, not_whole(name, roles[name][row]))
            faulty = (starts >= ends) | (ends > MAX_OFFSET) | (starts < 0)
            for row in self._refuse(given & has_term & faulty):
                self._fault(row, impossible(starts[row], ends[row]))
            starts[faulty] = ends[faulty] = NO_OFFSET
        if "spans" in roles:
            codes, cells = parts(roles["spans"])
            listed = where(roles["spans"], _is_given)
            first, last, inner, problems = (
                zip(*map(_hull, cells), strict=True) if cells else [()] * 4
            )
            for row in self._refuse(listed & has_term & objects(problems)[codes].astype(bool)):
                self._fault(row, problems[codes[row]])
            starts = np.where(listed, np.array(first, dtype=np.int64)[codes], starts)
            ends = np.where(listed, np.array(last, dtype=np.int64)[codes], ends)
            pieces, given = coded(codes, inner), given | listed
        if (given & has_term).any():
            self._require_offsets(has_term & ~given & ~where(self.raw.role("unlocated")), given)
        return starts, ends, pieces

    def _require_offsets(self, lacking: Bools, given: Bools) -> None:
        files = self.raw.role("file").codes
        if lacking.any() and not np.isin(files[lacking], files[given]).all():
            raise InputError(
                f"{self.source}: holds both item and span annotations. Keep them apart."
            )
        for row in self._refuse(lacking):
            self._fault(row, "an annotation has no offsets. Add them or delete it.")

    def _number_units(self, kept: Ints, *, has_spans: bool) -> Ints:
        """Each row's unit. A row that is malformed still shows that its item was seen."""
        roles, item = self.raw.roles, self.raw.role("item")
        codes, names = parts(item)
        if self.raw.sentences is not None:
            self.units = self.raw.sentences
            found: Ints = pd.Index(self.units["item"]).get_indexer(objects(names))[codes]
            return found
        names = [*names, *self.raw.items]
        if has_spans and any(name.endswith(".txt") for name in names):
            names = list(map(document_name, names))
        used = np.bincount(codes, minlength=len(names)) > 0
        used[len(item.categories) :] = True
        listed = objects(names)
        used &= listed != ""
        numbers = np.full(len(names), -1)
        numbers[used], distinct = pd.factorize(listed[used])
        units, table = numbers[codes], {"item": distinct}
        for role in roles.keys() & {"group", "document", "part", "namespace"}:
            stated = kept[where(roles[role])[kept]]
            table[role] = distinct.copy()
            table[role][units[stated]] = texts(roles[role])[stated]
        self.units = pd.DataFrame(dict(sorted(table.items())), dtype=object)
        return units

    def _gather_texts(self, units: Ints, starts: Ints, ends: Ints, pieces: pd.Categorical) -> None:
        """A `text` column may hold the mention, or the passage that its offsets count in."""
        roles, spanned = self.raw.roles, starts != NO_OFFSET
        if "text" in roles:
            lengths = each(roles["text"], len, np.int64)
            telling = spanned & (lengths > 0) & ~where(pieces)
            is_passage = (lengths >= ends) & (lengths > ends - starts + 2)
            if not spanned.any() or (
                self.raw.taken.get("text") and 2 * is_passage[telling].sum() > telling.sum()
            ):
                roles.setdefault("context", roles.pop("text"))
        if "context" in roles:
            rows = np.flatnonzero(self.sound & where(roles["context"], _is_given))
            codes, contexts = parts(roles["context"])
            pairs = pd.unique(units[rows] * len(contexts) + codes[rows])
            owners, chosen = np.divmod(pairs, max(len(contexts), 1))
            # Offsets that count in one of several passages cannot be checked against the item.
            alone = np.bincount(owners)[owners] == 1
            names = self.units["item"].to_numpy()[owners[alone]]
            self.texts |= zip(names, objects(contexts)[chosen[alone]], strict=True)

    def _split_terms(self, kept: Ints, starts: Ints, ends: Ints) -> tuple[Ints, dict[str, object]]:
        roles = self.raw.roles
        codes, written = parts(self.raw.role("term"))
        cells = list(map(self.read_cell, written))
        owners, picked = expand_lists((len(cell.terms) or 1 for cell in cells), codes[kept])
        rows = kept[owners]
        terms = coded(picked, (term for cell in cells for term in cell.terms or [""]))
        columns: dict[str, object] = {"term": terms}
        if "underscored" not in roles and any(cell.negated for cell in cells):
            marks = (m for cell in cells for m in cell.negated or [False] * (len(cell.terms) or 1))
            columns["negated"] = np.fromiter(marks, bool)[picked]
        if "underscored" in roles:  # a Phenoscape table, whose cells hold expressions
            flags = np.array([flag for cell in cells for flag in cell.underscored or [False]], bool)
            columns["underscored"] = flags[picked] | where(roles["underscored"], "yes".__eq__)[rows]
        elif any(cell.gloss for cell in cells):
            glosses = coded(codes[rows], (cell.gloss for cell in cells))
            glossed, lengths = where(glosses), each(glosses, len, np.int64)
            if (
                "text" not in roles
                and 2 * (lengths == (ends - starts)[rows])[glossed].sum() > glossed.sum()
            ):
                columns["text"] = glosses  # as in `HP_0001156 | brachydactyly`
            elif count := len(np.unique(rows[glossed])):
                columns["label"] = choose(glossed, glosses, self.raw.role("label")[rows])
                example = written[codes[rows[glossed.argmax()]]]
                self.notices.append(
                    Notice.of(Code.WORDS_BESIDE_ID, self.source, count, cell=example)
                )
        says_none = np.array([bool(cell.terms) for cell in cells], bool)[codes[rows]]
        if count := int((~where(terms) & (says_none | (starts[rows] != NO_OFFSET))).sum()):
            self.notices.append(Notice.of(Code.NO_TERM_ID, self.source, count))
        return rows, columns

    def _negated(self, kept: Ints) -> Bools:
        stated, heading = self.raw.roles["negated"], self.raw.taken.get("negated", "negated")
        is_serious = is_outright(heading) or sense_of(heading) is Sense.VAGUE
        for value, count in counted(stated[kept]).items():
            if value not in ("", AFFIRMED, NEGATED):
                notice = Notice.of(Code.UNKNOWN_POLARITY, self.source, count, cell=value)
                self.notices.append(notice._replace(serious=is_serious))
        return where(stated, NEGATED.__eq__)


def _as_one_term(suffix: str) -> Cell:
    """A tag's suffix is never a list, a negation or a way to write nothing."""
    return Cell((suffix,), (False,)) if suffix else Cell()


def _is_given(cell: str) -> bool:
    return cell.casefold() not in NOTHING and cell != "[]"


def _hull(cell: str) -> tuple[int, int, str, str]:
    """A cell's start, end and pieces, or what is wrong with it."""
    try:
        fragments = parse_spans(cell)
    except ValueError as error:
        return NO_OFFSET, NO_OFFSET, "", str(error)
    return fragments[0][0], fragments[-1][1], pieces_of(fragments), ""
