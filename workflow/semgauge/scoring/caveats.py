"""What a reader of the scores should know, for the headline and for the methods."""

from collections import Counter
from collections.abc import Iterable, Mapping

from semgauge.errors import counting, some
from semgauge.inference.estimate import FEW_GROUPS
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice
from semgauge.protocol.settled import GOLD

# Each completes "12 annotations ...", and is of the notices whose count is of such annotations.
_FATES = {
    "had an unknown or obsolete id, which matched only itself": (Code.UNKNOWN_ID, Code.OBSOLETE_ID),
    "had an id that the protocol does not accept, and went unscored": (Code.DROPPED_ID,),
    "had an ambiguous name for an id": (Code.AMBIGUOUS_NAME,),
    "had an outdated id or a name, which was mapped to a live term": (
        *(Code.ALTERNATIVE_ID, Code.REPLACED_ID, Code.NAME_FOR_ID),
    ),
    "had a null or malformed statement, which earned nothing": (
        *(Code.NULL_STATEMENT, Code.MALFORMED_STATEMENT),
    ),
    "had a malformed line, and went unscored": (Code.MALFORMED_LINE,),
}
_UNSHARED = {
    Code.ITEM_LEFT_OUT: "Some of the gold standard's {unit}s were not answered ({outcome})",
    Code.ITEM_NOT_IN_GOLD: "Some {unit}s that the gold standard lacks were answered ({outcome})",
}


def caveats(notices: Iterable[Notice], groups: int, gold_size: int | None = None) -> list[str]:
    """`groups` are those that the intervals rest on, and `gold_size` the annotations whose ids
    were looked up, if a share of them can be given.
    """
    notices, sentences = list(notices), []
    if doubts := sum(notice.is_doubt for notice in notices):
        sentences.append(
            f"A file may have been misread: {counting(doubts, 'doubt')} had not been settled."
        )
    if groups < FEW_GROUPS:
        sentences.append(
            f"The intervals rest on only {counting(groups, 'independent observation')} (items, "
            f"documents or groups of them), and with fewer than {FEW_GROUPS} may be too narrow."
        )
    tallies = {fate: _by_source(notices, codes) for fate, codes in _FATES.items()}
    for fate, tally in tallies.items():
        if count := tally.pop(GOLD, 0):
            share = f" ({_percent(count / gold_size)})" if gold_size and count <= gold_size else ""
            sentences.append(
                f"In the gold standard, {counting(count, 'annotation')}{share} {fate}."
            )
    for fate, tally in tallies.items():
        if tally:
            sentences.append(f"{_of_the_others(tally)} {fate}.")
    return sentences + _unshared_items(notices)


def _by_source(notices: Iterable[Notice], codes: Iterable[Code]) -> Counter[str]:
    tally = Counter[str]()
    for notice in notices:
        if notice.code in codes:
            tally[notice.source] += notice.annotations
    return +tally


def _percent(share: float) -> str:
    return f"{share:.0%}" if share >= 0.01 else "under 1%"


def _of_the_others(tally: Mapping[str, int]) -> str:
    most = max(tally, key=tally.__getitem__)
    total = counting(sum(tally.values()), "annotation")
    if len(tally) == 1:
        return f"In {most}, {total}"
    return f"In {len(tally)} annotators' files, {total} (at most {tally[most]:,}, in {most})"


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
