"""Check one file's offsets against the text, and repair them where it proves how they count."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from semgauge.arrays import Bools, Ints
from semgauge.io.columns import each, where
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice
from semgauge.scoring.counting import OURS, SHIFTS, Counting, countings_for, recounted, rows_by_unit
from semgauge.scoring.origins import origins_of
from semgauge.scoring.placement import MOST, RELATIVE, Placement

_SAMPLE = 300  # rows choose the counting, which is then verified on all
_COUNTINGS_IN_A_FILE = 3


def proven(file: Placement, own: Sequence[str], shared: Sequence[str]) -> Placement:
    """Each has a text per unit. Files meet in the `shared` one, if that fits as well as the own."""
    if file.annotations.counts_tokens:  # there is only one way to count them
        return file
    first = [a or b for a, b in zip(own, shared, strict=True)] if any(own) else shared
    best = _repaired(read := replace(file, documents=first))
    if any(own) and any(b and a != b for a, b in zip(first, shared, strict=True)):
        second = [b or a for a, b in zip(own, shared, strict=True)]
        other = _repaired(replace(file, documents=second))
        best = other if other.fits.sum() >= best.fits.sum() else best
    shifted = [
        Notice.of(Code.OFFSETS_SHIFTED, file.source, count, pattern=pattern)
        for pattern, count in patterns(read, best).items()
    ]
    return with_notices(best, shifted + misplaced(best, best.fits))


def with_notices(file: Placement, notices: Sequence[Notice]) -> Placement:
    noted = replace(file, notices=tuple(notices))
    vars(noted)["fits"] = file.fits  # so that a sound file is checked only once
    return noted


def patterns(before: Placement, after: Placement) -> Counter[str]:
    """How many rows each pattern has moved."""
    moved = after.spans.differ(before.spans)
    found = Counter({RELATIVE: int(np.sum(moved & (after.origins != before.origins)))})
    for unit, count in zip(*np.unique(after.own_units[moved], return_counts=True), strict=True):
        if after.countings[unit] != OURS:
            found[after.countings[unit].pattern] += int(count)
    return +found


def misplaced(file: Placement, fits: Bools) -> list[Notice]:
    """Tools quote a discontinuous mention in too many ways for it to count as misplaced."""
    whole, (starts, ends, _) = ~where(file.spans.pieces), file.spans
    if not (checked := file.checkable & whole).any():
        if not (quoted := file.quoted & whole).any():
            return []
        is_longer = (each(file.annotations.rows["text"], len, np.int64) == ends - starts + 1)[
            quoted
        ]
        count, pattern = int(is_longer.sum()), Counting(inclusive=True).pattern
        notice = Notice.of(Code.OFFSETS_UNPROVEN, file.source, count, pattern=pattern)
        return [notice] if is_longer.mean() >= MOST else []
    if not len(wrong := np.flatnonzero(checked & ~fits)):
        return []
    code = Code.MOST_MENTIONS_MISPLACED if fits[checked].mean() < 0.5 else Code.MENTION_MISPLACED
    return [Notice.of(code, file.source, len(wrong), place=file.annotations.place(int(wrong[0])))]


def _repaired(read: Placement) -> Placement:
    file = read
    for _ in range(_COUNTINGS_IN_A_FILE):
        if (counting := _likeliest(file)) is None or (better := _under(file, counting)) is None:
            break
        file = better
    if file.usual != OURS or not (file.checkable & ~file.fits).any():
        return file
    for counting in (OURS, *SHIFTS) if file is read and not file.is_verified else (OURS,):
        tried = file if counting == OURS else _throughout(file, counting)
        if (better := _from_passages(tried)) is not None:
            return better
    return file


def _throughout(file: Placement, counting: Counting) -> Placement:
    return replace(file, usual=counting).moved([counting] * len(file.countings), file.origins)


def _spread(chosen: Bools) -> Ints:
    rows = np.flatnonzero(chosen)
    return rows[:: len(rows) // _SAMPLE + 1]


def _per_unit(file: Placement, chosen: Bools) -> Ints:
    return np.bincount(file.own_units[chosen], minlength=len(file.countings))


def _likeliest(file: Placement) -> Counting | None:
    """That under which the documents with misplaced mentions fit best, and then the others."""
    if not (missing := file.checkable & ~file.fits).any():
        return None
    is_troubled = (_per_unit(file, missing) > 0)[file.own_units]
    samples = [
        _spread(rows) for rows in (missing, file.fits & is_troubled, file.fits & ~is_troubled)
    ]
    present = np.unique(file.own_units[samples[0]]).tolist()
    counted = file.written.after(file.origins)

    def fitting(counting: Counting, rows: Ints) -> int:
        countings = [counting] * len(file.countings)
        spans = recounted(counted.of(rows), file.own_units[rows], countings, file.documents)
        return int(file.would_fit(rows, spans).sum())

    merits = {
        counting: (mended + fitting(counting, samples[1]), fitting(counting, samples[2]))
        for counting in countings_for([file.documents[unit] for unit in present])
        if (mended := fitting(counting, samples[0]))
    }
    return max(merits, key=merits.__getitem__, default=None)


def _under(file: Placement, counting: Counting) -> Placement | None:
    """For the whole file or, as only some may have a byte order mark or CR LF, for documents."""
    tried = _throughout(file, counting)
    telling = file.checkable & (~where(file.spans.pieces) | file.fits | tried.fits)
    if not (moved := telling & tried.spans.differ(file.spans)).any():
        return None
    wrong_before, wrong = (_per_unit(file, telling & ~one.fits) for one in (file, tried))
    if file.fits[moved].mean() < 0.5 and tried.fits[moved].mean() >= MOST:
        chosen, usual = (wrong_before > 0) | (wrong == 0), counting
    else:
        chosen, usual = (wrong_before > 0) & (wrong == 0), file.usual
        mended = np.flatnonzero(chosen[file.own_units] & telling & ~file.fits)
        places = {(file.own_units[row], file.spans.starts[row]) for row in mended}
        if len(places) == chosen.sum():  # a lone mention that is off may be a slip
            return None
    if chosen.all() and usual == counting:
        return tried
    countings = [counting if new else old for new, old in zip(chosen, file.countings, strict=True)]
    return replace(file, usual=usual).moved(countings, file.origins)


def _from_passages(file: Placement) -> Placement | None:
    """If most misplaced mentions stand at their offsets from some sentence or line."""
    missing, whole = file.checkable & ~file.fits, ~where(file.spans.pieces)
    if not missing.any():
        return None
    for rows in (_spread(missing), np.flatnonzero(missing)):
        found = _origins(file, rows)
        counts = np.fromiter(map(len, found), np.int64)
        telling = counts[whole[rows] | (counts > 0)]
        if not len(telling) or np.mean(telling > 0) < MOST:
            return None
    if len(telling) <= 2 and len(telling) < file.fits.sum():
        return None
    origins = file.origins.copy()
    origins[rows[counts == 1]] += np.array([own[0] for own in found if len(own) == 1], np.int64)
    fits = file.moved(file.countings, origins).fits
    return file.moved(file.countings, np.where(fits, origins, file.origins))


def _origins(file: Placement, rows: Ints) -> list[list[int]]:
    spans, mentions = file.spans.of(rows), file.mentions(rows)
    starts, lengths = spans.starts.tolist(), (spans.ends - spans.starts).tolist()
    for n in np.flatnonzero(where(spans.pieces)).tolist():  # sought by their first piece
        lengths[n] = spans.fragments(n)[0][1] - starts[n]
        mentions[n] = mentions[n][: lengths[n]]
    found: list[list[int]] = [[] for _ in rows]
    for unit, own in rows_by_unit(file.own_units[rows]):
        sought = [n for n in own.tolist() if len(mentions[n]) == lengths[n]]
        wanted = [(mentions[n], starts[n]) for n in sought]
        for n, origins in zip(sought, origins_of(file.documents[unit], wanted), strict=True):
            found[n] = origins
    return found
