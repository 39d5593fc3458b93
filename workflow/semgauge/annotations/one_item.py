"""A plain list of ids, which is how people give one patient's terms."""

import os
import re
from pathlib import Path

from semgauge.annotations.raw import stem_of
from semgauge.annotations.roles.evidence import Evidence, Fit
from semgauge.io.bundles import open_bundle
from semgauge.io.files import Content
from semgauge.io.grid import is_workbook
from semgauge.io.text import decode

_MAX_BYTES = 200_000  # far more than one item's ids take
_WORD = re.compile(r"[^\s,;|\"'\[\]]+")


def as_one_item(source: object, evidence: Evidence) -> dict[str, list[str]] | None:
    """The item with its terms, if the source has only ids: on one line, or one to a line."""
    if isinstance(source, list | tuple | set):
        is_flat = source and all(isinstance(term, str) for term in source)
        return {"query": sorted(source)} if is_flat else None
    if not isinstance(source, str | os.PathLike):
        return None
    if not Path(source).is_file() or Path(source).stat().st_size > _MAX_BYTES:
        return None
    if not isinstance(content := open_bundle(source), Content) or is_workbook(content):
        return None
    written = (line for line in decode(content.data).splitlines() if not line.startswith("#"))
    lines = list(filter(None, map(_WORD.findall, written)))
    if len(lines) > 1 and len(lines[0]) == 1 and _is_heading(lines[0][0], evidence):
        del lines[0]
    terms = [term for line in lines for term in line]
    is_list = terms and len(lines) in (1, len(terms))
    if is_list and all(evidence.fit(term) >= Fit.AKIN for term in terms):
        return {stem_of(content.name): terms}
    return None


def _is_heading(word: str, evidence: Evidence) -> bool:
    return evidence.fit(word) == Fit.NONE and not evidence.is_name(word)
