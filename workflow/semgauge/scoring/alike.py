"""Files whose offsets agree as they were written are repaired alike."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

import numpy as np
import pandas as pd

from semgauge.annotations.spans import NO_OFFSET, end_to_end
from semgauge.arrays import Bools, Ints
from semgauge.io.columns import texts
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice
from semgauge.protocol.settled import Protocol
from semgauge.scoring.counting import OURS, Counting
from semgauge.scoring.offsets import misplaced, patterns, with_notices
from semgauge.scoring.placement import MOST, Placement

_BEYOND_CHANCE = 2  # equal spans


def repaired_alike(files: Sequence[Placement], protocol: Protocol) -> list[Placement]:
    """In the same order. A file that need not move is returned itself."""
    files = list(files)
    for _ in files if protocol.by_span and protocol.asked.checks_offsets else ():
        before = list(files)
        for leader, follower in permutations(range(len(files)), 2):
            if files[leader].is_repaired:
                others = [file for n, file in enumerate(files) if n not in (leader, follower)]
                files[follower] = _following(files[follower], files[leader], others)
        if files == before:
            break
    return files


def _following(file: Placement, leader: Placement, others: Sequence[Placement]) -> Placement:
    """It takes each of the leader's repairs that would otherwise part more spans than it joins."""
    like = _like(file, leader)
    if not (differing := like.spans.differ(file.spans)).any():
        return file
    anchors = [leader, *(other for other in others if other.is_repaired or other.is_verified)]
    gains = sum(_equal_spans(like, one) - _equal_spans(file, one) for one in anchors)
    edges = _equal_edges(like, leader) - _equal_edges(file, leader)
    gains, edges = np.asarray(gains), edges * (like.origins == file.origins)
    kinds: dict[Counting, int] = {}
    kind_of = np.array([kinds.setdefault(counting, len(kinds)) for counting in like.countings])
    chosen, doubted = np.zeros(len(kind_of), dtype=bool), np.zeros(len(gains), dtype=bool)
    for counting, kind in kinds.items():
        rows = differing & (kind_of == kind)[file.own_units]
        if counting == OURS and (like.origins == file.origins)[rows].all():
            continue  # the leader is not repaired here, and may follow in its turn
        won, lost = np.sum(gains[rows] > 0), np.sum(gains[rows] < 0)
        if file.fits[rows].sum() > MOST * rows.sum():  # only strong evidence outweighs its own text
            follows = won - lost >= _BEYOND_CHANCE
        else:
            follows = (won - lost, edges[rows].sum()) > (0, 0)
        by_unit: Ints = np.zeros(len(kind_of), dtype=np.int64)
        if min(won, lost) >= max(_BEYOND_CHANCE, (1 - MOST) * (won + lost)):  # it counts both ways
            by_unit = np.bincount(file.own_units[rows], gains[rows], len(kind_of))
            doubted |= rows & (gains > 0)
        chosen |= (kind_of == kind) & np.where(by_unit == 0, follows, by_unit > 0)
    moved = _moved(file, like, chosen, leader.source) if chosen.any() else file
    return _doubting(moved, leader.source, doubted & ~chosen[file.own_units])


def _like(file: Placement, leader: Placement) -> Placement:
    """With all of the leader's repairs."""
    theirs = {number: unit for unit, number in enumerate(leader.numbers.tolist())}
    units = [theirs.get(number) for number in file.numbers.tolist()]
    countings = [leader.usual if unit is None else leader.countings[unit] for unit in units]
    documents = [
        own if unit is None else leader.documents[unit]
        for unit, own in zip(units, file.documents, strict=True)
    ]
    origins = file.origins
    if leader.origins.any():
        is_open = (file.spans.starts != NO_OFFSET) & ~file.fits & (origins == 0)
        origins = np.where(is_open, _partners_origins(file, leader), origins)
    return replace(file, documents=documents, usual=leader.usual).moved(countings, origins)


def _partners_origins(file: Placement, leader: Placement) -> Ints:
    """Per row, the origin of the leader's row that is most like it as written; or 0."""
    ours, theirs = (
        pd.DataFrame(
            {
                "start": end_to_end(one.units, one.written.starts),
                "end": end_to_end(one.units, one.written.ends),
                "term": texts(one.annotations.rows["term"]),
                "origin": one.origins,
            }
        )
        for one in (file, leader)
    )
    theirs = theirs[leader.written.starts != NO_OFFSET].sort_values(["start", "end", "origin"])
    last = theirs.iloc[np.maximum(np.searchsorted(theirs["start"], ours["end"]) - 1, 0)]
    overlaps = (last["start"].to_numpy() < ours["end"]) & (last["end"].to_numpy() > ours["start"])
    origins: Ints = np.where(overlaps, last["origin"], 0)
    for keys in (["start", "end"], ["start", "end", "term"]):
        # Two sentences may have a mention at the same offsets, so equal rows pair off in turn.
        left, right = (t.assign(turn=t.groupby(keys).cumcount()) for t in (ours, theirs))
        found = left[[*keys, "turn"]].merge(right, "left", on=[*keys, "turn"])["origin"]
        origins = np.where(found.isna(), origins, found.fillna(0).astype(np.int64))
    return origins


def _equal_spans(file: Placement, other: Placement) -> Ints:
    """Per row, 1 if the other file has its span."""
    ours, theirs = (
        pd.MultiIndex.from_arrays([end_to_end(one.units, one.spans.starts), one.spans.ends])
        for one in (file, other)
    )
    equal: Ints = ours.isin(theirs).astype(np.int64)
    return equal


def _equal_edges(file: Placement, other: Placement) -> Ints:
    """Per row, how many of its start and its end the other file has."""
    pairs = zip(file.spans[:2], other.spans[:2], strict=True)
    equal: Ints = np.sum(
        [pd.Index(end_to_end(file.units, a)).isin(end_to_end(other.units, b)) for a, b in pairs],
        axis=0,
    )
    return equal


def _moved(file: Placement, like: Placement, units: Bools, leader: str) -> Placement:
    sources = [like if is_chosen else file for is_chosen in units.tolist()]
    moved = replace(
        file,
        documents=[source.documents[unit] for unit, source in enumerate(sources)],
        usual=like.usual if like.usual in like.countings and units.all() else file.usual,
    ).moved(
        [source.countings[unit] for unit, source in enumerate(sources)],
        np.where(units[file.own_units], like.origins, file.origins),
    )
    kept = [n for n in file.notices if n.code in (Code.OFFSETS_SHIFTED, Code.OFFSETS_SHIFTED_ALIKE)]
    alike = [
        Notice.of(Code.OFFSETS_SHIFTED_ALIKE, file.source, count, pattern=pattern, source=leader)
        for pattern, count in patterns(file, moved).items()
    ]
    # Moving may settle what was misplaced, and never adds to it.
    was_misplaced = len(kept) < len(file.notices)
    return with_notices(
        moved, kept + alike + misplaced(moved, moved.fits | file.fits) * was_misplaced
    )


def _doubting(file: Placement, leader: str, rows: Bools) -> Placement:
    if not rows.any() or any(notice.code is Code.OFFSETS_DOUBTED for notice in file.notices):
        return file
    doubt = Notice.of(
        Code.OFFSETS_DOUBTED,
        file.source,
        int(rows.sum()),
        pattern=f"some offsets agree with those of {leader} before their repair, and some after; "
        f"first at {file.annotations.place(int(rows.argmax()))}",
        remedy="name the mentions with --column text=HEADING to prove how they count",
    )
    return with_notices(file, [*file.notices, doubt])
