"""The terms that training annotations have, for the scores on seen and unseen terms."""

import os
import re
from collections.abc import Set

import numpy as np
import pandas as pd
from pandas.api.extensions import ExtensionArray

from semgauge.annotations.model import Annotations
from semgauge.annotations.names import TRAIN
from semgauge.annotations.read import Source
from semgauge.annotations.roles.column import share
from semgauge.annotations.roles.evidence import Evidence, Fit
from semgauge.annotations.tags.scheme import is_tag
from semgauge.arrays import Ints
from semgauge.errors import InputError
from semgauge.io.bundles import open_bundle
from semgauge.io.files import Content
from semgauge.io.grid import is_workbook
from semgauge.io.text import decode
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice, summaries
from semgauge.scoring.resolve import Resolver
from semgauge.scoring.runs import sources_of
from semgauge.scoring.selection import Rows
from semgauge.scoring.setup import Setup, as_from
from semgauge.scoring.side import NO_TERM, Side

TRAINING = "the training annotations"
# Only its terms are used, so it matters little which item each belongs to.
_OF_ITEMS = (Code.FINER_KEY, Code.REPEATED_ITEMS, Code.ANNOTATORS_UNITED, Code.FILES_UNITED)


class Training:
    def __init__(self, setup: Setup, given: Source, evidence: Evidence) -> None:
        """`given` may also be several files, or only the terms."""
        self._files: list[Annotations] = [
            setup.load(_with_an_item(source, evidence), TRAINING, evidence, TRAIN)
            for source in sources_of(TRAINING, given).values()
        ]

    def seen(self, resolver: Resolver, gold: Side, notices: list[Notice]) -> Ints:
        """Of the filters only --type applies, since a gene's number may be a taxon's too."""
        codebook, asked = resolver.codebook, resolver.protocol.asked
        found, own = [], list[Notice]()
        for file in self._files:
            rows = Rows(TRAINING, file, resolver.screen, is_gold=False)
            kept = rows.select(asked.model_copy(update={"where": ()}))
            found.append(codebook.encode(TRAINING, file, kept, rows.notices))
            notices += [
                notice for notice in as_from(TRAINING, file) if notice.code not in _OF_ITEMS
            ]
            own += rows.notices
        terms = np.setdiff1d(np.concatenate(found), [NO_TERM])
        if not len(terms):
            causes = resolver.screen.notices(n for n in own if n.code is Code.ALL_FILTERED_OUT)
            raise InputError(" ".join(["--train gives no term.", *summaries(causes)]))
        terms = np.union1d(terms, codebook.other_spellings(terms))
        if asked.ancestors:
            terms = np.union1d(terms, codebook.ancestors(terms)[1])
        notices += [notice for notice in own if notice.is_doubt]
        if not np.isin(codebook.alternatives.members(gold.terms)[1], terms).any():
            notices.append(Notice.of(Code.NOTHING_SEEN, TRAINING))
        return terms


def _with_an_item(source: Source, evidence: Evidence) -> Source:
    """A list of terms, in Python or one to a line, as annotations of one item."""
    if isinstance(source, str | os.PathLike):
        bundle = open_bundle(source)
        if not isinstance(bundle, Content) or is_workbook(bundle):
            return source
        text = decode(bundle.data)
        if re.search(r"[,;|<{\[]|\S[ \t]+\S", text):
            return source
        return {TRAIN: text.split()}  # a heading is then only a term that nothing else has
    terms = _listed_terms(source, evidence)
    return source if terms is None else {TRAIN: terms}


def _listed_terms(source: Source, evidence: Evidence) -> list[str] | None:
    """None if it may hold more, such as items or tags."""
    if isinstance(source, pd.DataFrame) and source.shape[1] == 1 and _only_counts(source.index):
        source = source.iloc[:, 0].dropna().tolist()
    if not isinstance(source, list | tuple | Set | np.ndarray | ExtensionArray | pd.Index):
        return None
    cells = [cell for one in source for cell in (one if isinstance(one, list) else [one])]
    if not all(isinstance(cell, str | int | np.integer) for cell in cells):
        return None
    terms = sorted(map(str, cells))
    are_tags = evidence.expects_tags and any(map(is_tag, terms))
    lists = [one for one in source if isinstance(one, list)]
    return None if are_tags or _are_rows(lists, evidence) else terms


def _are_rows(lists: list[list[object]], evidence: Evidence) -> bool:
    """Of a table, if they are of one length and may begin with an item."""
    if len({len(one) for one in lists}) != 1 or len(lists[0]) < 2:
        return False
    firsts = [str(one[0]) for one in lists]
    return share(firsts, lambda cell: not cell.isdigit() and evidence.fit(cell) >= Fit.AKIN) < 0.5


def _only_counts(index: pd.Index) -> bool:
    return index.name is None and index.inferred_type == "integer"
