"""What a reader of the scores should know, for the headline and for the methods.

Every finding has its sentence. The commonest are put in figures here, and any other keeps the
words of its notice, so that a new one cannot be left out.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping

import numpy as np

from semgauge.annotations.model import Annotations
from semgauge.errors import counting, some
from semgauge.inference.estimate import FEW_GROUPS
from semgauge.notices.codes import Code, Level
from semgauge.notices.notice import Notice, notice_rows, summarised
from semgauge.protocol.options import Options
from semgauge.protocol.settled import GOLD
from semgauge.scoring.codebook import NO_ID, Codebook
from semgauge.scoring.part_keys import holds_terms
from semgauge.scoring.side import Side

_NOT_LIVE = {
    Code.UNKNOWN_ID: "unknown",
    Code.OBSOLETE_ID: "obsolete",
    Code.AMBIGUOUS_NAME: "ambiguous",
}
# What the notices of these codes count, and what became of it. A file may repeat an annotation.
_FATES = {
    (Code.DROPPED_ID,): ("annotation", "went unscored, as the rules drop {status} ids"),
    (Code.NO_TERM_ID,): ("mention", "had no id, and went unscored"),
    (Code.NAME_WITHOUT_ID,): ("row", "had a name and no id, and the name was scored"),
    (Code.MALFORMED_LINE,): ("line", "could not be read, and went unscored"),
    (Code.NULL_STATEMENT, Code.MALFORMED_STATEMENT): (
        "statement",
        "held null or could not be parsed, and earned nothing",
    ),
    (Code.ALTERNATIVE_ID, Code.REPLACED_ID): ("row", "had an old id, mapped to the current one"),
    (Code.NAME_FOR_ID,): ("row", "had a name that was mapped to its id"),
}
_UNSHARED = {
    Code.ITEM_LEFT_OUT: "Some of the gold standard's {unit}s were not answered ({outcome})",
    Code.ITEM_NOT_IN_GOLD: "Some {unit}s that the gold standard lacks were answered ({outcome})",
}
# A name beside an id changes no score, and the table of names has it.
_WORDED_OTHERWISE = {
    *_NOT_LIVE,
    *(c for codes in _FATES for c in codes),
    *_UNSHARED,
    Code.NAME_CONFLICT,
}
_OFTEN = 10  # uses of one id, which is then likely to be a system's way to give no answer


def caveats(
    notices: list[Notice],
    groups: int,
    asked: Options,
    codebook: Codebook,
    sides: Mapping[str, Side],
) -> list[str]:
    """`notices` are screened, the intervals rest on `groups`, and `sides` go by their source."""
    sentences = []
    if doubts := sum(notice.is_doubt for notice in notices):
        sentences.append(
            f"A file may have been misread: {counting(doubts, 'doubt')} had not been settled."
        )
    if groups < FEW_GROUPS:
        sentences.append(
            f"The intervals rest on only {counting(groups, 'independent observation')} (items, "
            f"documents or groups of them), and with fewer than {FEW_GROUPS} may be too narrow."
        )
    sentences += _other_findings(notices)
    not_live = _among(notices, _NOT_LIVE)
    for own in _gold_and_others(not_live):
        kinds = " or ".join(word for code, word in _NOT_LIVE.items() if _among(own, [code]))
        fate = f"had an {kinds} id, which matches only itself{_commonest_id(own)}"
        if asked.statements or asked.ancestors:  # where a scored annotation is not one id
            sentences.append(_total(own, "written term", fate))
        else:
            sentences += _shares(
                codebook, {n.source: sides[n.source] for n in own if n.source in sides}, fate
            )
    for codes, (noun, fate) in _FATES.items():
        for own in _gold_and_others(_among(notices, codes)):
            statuses = sorted({str(dict(notice.fields).get("status")) for notice in own})
            sentences.append(_total(own, noun, fate.format(status=" and ".join(statuses))))
    return sentences + _unshared_items(notices)


def only_slot(gold: Annotations, asked: Options) -> list[str]:
    """Where the gold standard has whole statements, and one part of them was scored."""
    columns = {slot: gold.column(slot) for slot in gold.slots if not asked.statements}
    return [
        f"The gold standard holds statements, of which only the terms under {slot} were scored."
        for slot, column in columns.items()
        if column and holds_terms(gold, column)
    ][:1]


def _among(notices: Iterable[Notice], codes: Collection[Code]) -> list[Notice]:
    return [notice for notice in notices if notice.code in codes]


def _gold_and_others(notices: list[Notice]) -> list[list[Notice]]:
    gold, others = (
        [n for n in notices if (n.source == GOLD) is wanted] for wanted in (True, False)
    )
    return [own for own in (gold, others) if own]


def _other_findings(notices: list[Notice]) -> list[str]:
    sentences = []
    for code in dict.fromkeys(notice.code for notice in notices):
        if code.value.level is Level.FINDING and code not in _WORDED_OTHERWISE:
            first, *others = summarised(notice_rows(_among(notices, [code])))
            words = first._replace(source="").line().rstrip(".")
            more = f" The notices have {len(others)} more of this kind." if others else ""
            sentences.append(f"For {_named(first.source)}, a notice says: {words}.{more}")
    return sentences


def _commonest_id(notices: list[Notice]) -> str:
    uses = Counter[object]()
    for notice in notices:
        uses[dict(notice.fields)["term"]] += notice.annotations
    ((term, count),) = uses.most_common(1)
    return f"; most were {term!s:.80}" if count >= _OFTEN and 2 * count > uses.total() else ""


def _shares(codebook: Codebook, sides: Mapping[str, Side], fate: str) -> list[str]:
    """Of the annotations that were scored, those with no live term."""
    counts, unlinked = {}, codebook.fork().code(NO_ID)
    for name, side in sides.items():
        rows, terms = codebook.alternatives.members(side.terms)
        is_sound = (terms < len(codebook.ontology.terms)) | (terms == unlinked)
        if count := len(side) - len(np.unique(rows[is_sound])):
            counts[name] = count
    shares = {name: count / len(sides[name]) for name, count in counts.items()}
    if len(counts) <= 1:
        return [
            f"In {_named(name)}, {count:,} of {counting(len(sides[name]), 'annotation')} "
            f"({_percent(shares[name])}) {fate}."
            for name, count in counts.items()
        ]
    ranked = sorted(shares, key=lambda name: (shares[name], name))
    least, most = (f"{_percent(shares[name])} ({name})" for name in (ranked[0], ranked[-1]))
    return [f"In {len(ranked)} files, from {least} to {most} of the annotations {fate}."]


def _total(notices: list[Notice], noun: str, fate: str) -> str:
    tally = Counter[str]()
    for notice in notices:
        tally[notice.source] += notice.annotations
    ((name, most),) = tally.most_common(1)
    if len(tally) == 1:
        return f"In {_named(name)}, {counting(most, noun)} {fate}."
    total = counting(tally.total(), noun)
    return f"In {len(tally)} files, {total} in all (up to {most:,}, in {name}) {fate}."


def _named(source: str) -> str:
    return f"the {GOLD}" if source == GOLD else source


def _percent(share: float) -> str:
    return f"{share:.0%}" if share >= 0.01 else "under 1%"


def _unshared_items(notices: Iterable[Notice]) -> list[str]:
    found: dict[str, Counter[str]] = {}
    for notice in _among(notices, _UNSHARED):
        opening = _UNSHARED[notice.code].format_map(dict(notice.fields))
        found.setdefault(opening, Counter())[notice.source] += 1
    return [
        f"{opening}: {some((f'{count:,} by {name}' for name, count in tally.most_common()), 3)}."
        for opening, tally in found.items()
    ]
