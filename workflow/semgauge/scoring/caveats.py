"""What a reader of the scores should know, for the headline and for the methods."""

from collections import Counter
from collections.abc import Iterable, Mapping

import numpy as np

from semgauge.errors import counting, some
from semgauge.inference.estimate import FEW_GROUPS
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice
from semgauge.protocol.settled import GOLD
from semgauge.scoring.codebook import NO_ID, Codebook
from semgauge.scoring.side import Side
from semgauge.scoring.statement_book import StatementBook

_NOT_LIVE = (Code.UNKNOWN_ID, Code.OBSOLETE_ID, Code.AMBIGUOUS_NAME)
_ITS_FATE = "had an id that is unknown to the ontology or obsolete, and so matched only itself"
# What the notices of these codes count, and what became of it. A file may repeat an annotation.
_FATES = {
    (Code.DROPPED_ID,): ("annotation", "had an id that the protocol rejects, and went unscored"),
    (Code.MALFORMED_LINE,): ("line", "could not be read, and went unscored"),
    (Code.NULL_STATEMENT, Code.MALFORMED_STATEMENT): (
        "statement",
        "held null or could not be parsed, and earned nothing",
    ),
    (Code.ALTERNATIVE_ID, Code.REPLACED_ID, Code.NAME_FOR_ID): (
        "row",
        "had an outdated id or a name, which was mapped to the current id",
    ),
}
_UNSHARED = {
    Code.ITEM_LEFT_OUT: "Some of the gold standard's {unit}s were not answered ({outcome})",
    Code.ITEM_NOT_IN_GOLD: "Some {unit}s that the gold standard lacks were answered ({outcome})",
}


def caveats(
    notices: list[Notice], groups: int, codebook: Codebook, sides: Mapping[str, Side]
) -> list[str]:
    """`groups` are those that the intervals rest on, and `sides` go by their notices' source."""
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
    not_live = _by_source(notices, _NOT_LIVE)
    if isinstance(codebook, StatementBook):  # whose annotations have several ids each
        sentences += _totals(not_live, "term", f"within statements {_ITS_FATE}")
    else:
        sentences += _shares(codebook, {name: sides[name] for name in not_live if name in sides})
    for codes, (noun, fate) in _FATES.items():
        sentences += _totals(_by_source(notices, codes), noun, fate)
    return sentences + _unshared_items(notices)


def _by_source(notices: Iterable[Notice], codes: Iterable[Code]) -> Counter[str]:
    tally = Counter[str]()
    for notice in notices:
        if notice.code in codes:
            tally[notice.source] += notice.annotations
    return +tally


def _shares(codebook: Codebook, sides: Mapping[str, Side]) -> list[str]:
    """Of the annotations that were scored, those with no live term."""
    counts, unlinked = {}, codebook.fork().code(NO_ID)
    for name, side in sides.items():
        rows, terms = codebook.alternatives.members(side.terms)
        is_sound = (terms < len(codebook.ontology.terms)) | (terms == unlinked)
        if count := len(side) - len(np.unique(rows[is_sound])):
            counts[name] = count
    shares = {name: count / len(sides[name]) for name, count in counts.items()}
    others = sorted(shares.keys() - {GOLD}, key=lambda name: (shares[name], name))
    sentences = [
        f"In {_named(name)}, {counts[name]:,} of {counting(len(sides[name]), 'annotation')} "
        f"({_percent(shares[name])}) {_ITS_FATE}."
        for name in counts
        if name == GOLD or len(others) == 1
    ]
    if len(others) > 1:
        least, most = (f"{_percent(shares[name])} ({name})" for name in (others[0], others[-1]))
        sentences.append(
            f"In {len(others)} annotators' files, from {least} to {most} of the annotations "
            f"{_ITS_FATE}."
        )
    return sentences


def _totals(tally: Counter[str], noun: str, fate: str) -> list[str]:
    others = Counter({name: count for name, count in tally.items() if name != GOLD})
    sentences = [
        f"In {_named(name)}, {counting(count, noun)} {fate}."
        for name, count in tally.items()
        if name == GOLD or len(others) == 1
    ]
    if len(others) > 1:
        ((name, most),) = others.most_common(1)
        sentences.append(
            f"In {len(others)} annotators' files, {counting(others.total(), noun)} in all (up to "
            f"{most:,}, in {name}) {fate}."
        )
    return sentences


def _named(source: str) -> str:
    return f"the {GOLD}" if source == GOLD else source


def _percent(share: float) -> str:
    return f"{share:.0%}" if share >= 0.01 else "under 1%"


def _unshared_items(notices: Iterable[Notice]) -> list[str]:
    found: dict[str, Counter[str]] = {}
    for notice in notices:
        if notice.code in _UNSHARED:
            opening = _UNSHARED[notice.code].format_map(dict(notice.fields))
            found.setdefault(opening, Counter())[notice.source] += 1
    return [
        f"{opening}: {some((f'{count:,} by {name}' for name, count in tally.most_common()), 3)}."
        for opening, tally in found.items()
    ]
