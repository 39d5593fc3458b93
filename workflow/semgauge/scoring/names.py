"""A system's names beside its ids. A language model often gives a right name and a wrong id."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from semgauge.annotations.model import Annotations
from semgauge.io.columns import choose, coded, texts, where
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice
from semgauge.scoring.resolve import Resolver
from semgauge.scoring.runs import Run
from semgauge.scoring.selection import Rows


class NameCheck(NamedTuple):
    """The counts are of the file's rows that have both a name and an id."""

    agree: int
    contradict: int
    unchecked: int  # the ontology has no term of that name
    by_names: Annotations  # where a name is that of one other term, with that term for its id

    def notices(self, source: str) -> list[Notice]:
        """Lest a list of contradictions be taken for complete, or its absence for a check."""
        if not (self.unchecked and (self.contradict or self.unchecked > self.agree)):
            return []
        counts = {"agree": self.agree, "contradict": self.contradict}
        return [Notice.of(Code.NAMES_UNCHECKED, source, self.unchecked, **counts)]


def name_checks(runs: Mapping[Run, Annotations], resolver: Resolver) -> dict[Run, NameCheck]:
    return {run: check for run, own in runs.items() if (check := _check(own, resolver))}


def _check(system: Annotations, resolver: Resolver) -> NameCheck | None:
    """None unless the system writes names, and an ontology can say whose they are."""
    rows, asked, codebook = system.rows, resolver.protocol.asked, resolver.codebook.fork()
    if "label" not in rows or asked.statements or asked.ignore_terms or not codebook.is_complete:
        return None
    has_both = Rows("", system, resolver.screen, is_gold=False).select(asked)
    if resolver.protocol.negation == "drop" and "negated" in rows:
        has_both &= ~rows["negated"].to_numpy()
    has_both &= where(rows["label"]) & where(rows["term"])
    has_both &= texts(rows["label"]) != texts(rows["term"])
    if not has_both.any():
        return None
    terms = codebook.encode("", replace(system, rows=rows.drop(columns="label")), has_both, [])
    places = np.full(len(rows), -1)  # in `pairs`, or else one past its end
    places[has_both], pairs = codebook.named_terms(terms[has_both], rows["label"][has_both])
    agrees = np.array([*(pair.agrees for pair in pairs), False])[places]
    is_known = np.array([*(bool(pair.owners) for pair in pairs), False])[places]
    only = coded(places, [*(p.owners[0] if len(p.owners) == 1 else "" for p in pairs), ""])

    # A row with several ids agrees if its name is that of any of them.
    lines = rows["source_row"].to_numpy()
    agrees = np.isin(lines, lines[agrees])
    verdicts = agrees, is_known & ~agrees, has_both & ~is_known & ~agrees
    agree, contradict, unchecked = (len(np.unique(lines[verdict])) for verdict in verdicts)
    mended = rows.assign(term=choose(where(only) & ~agrees, only, rows["term"]))
    return NameCheck(agree, contradict, unchecked, replace(system, rows=mended))
