"""Which of one source's sentences each of another's is. Both must tag the same tokens."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from semgauge.annotations.names import SENTENCE_IS_NAMED, SENTENCE_SIZE, SENTENCE_TOKENS
from semgauge.arrays import Ints
from semgauge.errors import InputError, counting
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice

# What a tokeniser puts for a token: [UNK], <num>, -LRB-, &amp;
_STAND_IN = re.compile(r"\[\w+\]|<\w+>|-[A-Z]{3}-|&\w+;|_*UNK\w*|NUM|N")


class Tagged(NamedTuple):
    source: str  # for messages
    sentences: pd.DataFrame  # its `units`

    @property
    def names(self) -> pd.Index:
        return pd.Index(self.sentences["item"], dtype=object)

    @property
    def is_named(self) -> bool:
        """Otherwise its sentences have only their order."""
        return bool(self.sentences[SENTENCE_IS_NAMED].iloc[0])

    @property
    def sizes(self) -> Ints:
        sizes: Ints = self.sentences[SENTENCE_SIZE].to_numpy(dtype=np.int64)
        return sizes


def paired(ours: Tagged, theirs: Tagged, notices: list[Notice], *, may_stop_early: bool) -> Ints:
    """The place among our sentences of each of theirs."""
    orders = list(_orders(ours, theirs))
    faults = [_fault(ours, theirs, order, may_stop_early=may_stop_early) for order in orders]
    sound = [order for order, fault in zip(orders, faults, strict=True) if not fault]
    if not sound:
        raise InputError(faults[0])
    if len(sound) > 1 and (differing := np.flatnonzero(sound[0] != sound[-1])).size:
        notices.append(
            _doubt(
                theirs,
                int(differing[0]),
                len(differing),
                f"its sentences fit those of {ours.source} both by number and by order",
                "paired by their numbers",
                "name the sentences of both, or of neither",
            )
        )
    if misaligned := list(_misaligned(ours, theirs, sound[0])):
        notices.append(
            _doubt(
                theirs,
                misaligned[0],
                len(misaligned),
                f"its tokens are not those of {ours.source}",
                "tags were compared by their places",
                "give the same tokens in the same order, or confirm it with --column text=none",
            )
        )
    return sound[0]


def _doubt(
    tagged: Tagged, first: int, count: int, pattern: str, outcome: str, remedy: str
) -> Notice:
    place = f"sentence {tagged.names[first]}" + (f", of {count:,} such" if count > 1 else "")
    fields = {"pattern": pattern, "place": place, "outcome": outcome, "remedy": remedy}
    return Notice.of(Code.TAGS_DOUBTED, tagged.source, **fields)


def _orders(ours: Tagged, theirs: Tagged) -> Iterator[Ints]:
    """The ways in which they may be paired, the likeliest first; -1 is a sentence that we lack."""
    by_name: Ints = ours.names.get_indexer(theirs.names)
    if ours.is_named and theirs.is_named:
        yield by_name
        return
    places = np.arange(len(theirs.names))
    if theirs.is_named:  # and ours are not, so its names may be our sentences' numbers
        from_zero = pd.Index(map(str, range(len(ours.names)))).get_indexer(theirs.names)
        yield from [order for order in (by_name, from_zero) if (order >= 0).all()][:1]
    yield np.where(places < len(ours.names), places, -1)


def _fault(ours: Tagged, theirs: Tagged, order: Ints, *, may_stop_early: bool) -> str:
    counts = (
        f"{theirs.source} has {counting(len(order), 'sentence')}, and {ours.source} "
        f"{len(ours.names):,}"
    )
    lacking = np.setdiff1d(np.arange(len(ours.names)), order)[: 0 if may_stop_early else 1]
    is_uneven = len(lacking) or (order < 0).any()
    for n in np.flatnonzero((order >= 0) & (theirs.sizes != ours.sizes[order]))[:1]:
        own, other = theirs.names[n], ours.names[order[n]]
        which = other if ours.is_named or not theirs.is_named else own
        return (
            f"{theirs.source}: sentence {which} has {counting(theirs.sizes[n], 'tag')}, and in "
            f"{ours.source} it has {ours.sizes[order[n]]:,}. "
            + (f"Also, {counts}. " if is_uneven else "")
            + "Give each token one tag, with no padding, subwords or truncation."
        )
    for n in np.flatnonzero(order < 0)[:1]:
        return f"{counts}. Sentence {theirs.names[n]} is not in {ours.source}. Tag the same ones."
    for n in lacking:
        return f"{counts}. It lacks sentence {ours.names[n]}. Tag every one, if only with O."
    return ""


def _misaligned(ours: Tagged, theirs: Tagged, order: Ints) -> Iterator[int]:
    """Their sentences in which most tokens are others, or some have moved."""
    if SENTENCE_TOKENS not in ours.sentences or SENTENCE_TOKENS not in theirs.sentences:
        return
    wanted = ours.sentences[SENTENCE_TOKENS].to_numpy()[order]
    given = theirs.sentences[SENTENCE_TOKENS].to_numpy()
    for n in np.flatnonzero(wanted != given).tolist():
        one, other = (list(map(_letters, text.split("\t"))) for text in (wanted[n], given[n]))
        worded = [at for at, pair in enumerate(zip(one, other, strict=True)) if all(pair)]
        # A tagger may give only a word's first piece.
        unlike = [at for at in worded if not _begin_alike(one[at], other[at])]
        moved = [at for at in unlike if other[at] in one[max(at - 3, 0) : at + 4]]
        if len(moved) > 1 or len(unlike) > max(1, len(worded) / 2):
            yield n


def _begin_alike(one: str, other: str) -> bool:
    return one.startswith(other) or other.startswith(one)


def _letters(token: str) -> str:
    """What is left of it under any usual tidying of case, accents, digits and punctuation."""
    if _STAND_IN.fullmatch(token):
        return ""
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", token.lstrip("Ġ")).casefold()))
