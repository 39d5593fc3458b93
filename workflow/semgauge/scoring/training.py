"""The terms that training annotations have, for the scores on seen and unseen terms."""

import numpy as np

from semgauge.annotations.model import Annotations
from semgauge.arrays import Ints
from semgauge.errors import InputError
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice
from semgauge.scoring.resolve import Resolver
from semgauge.scoring.selection import Rows
from semgauge.scoring.side import NO_TERM, Side


def seen_terms(
    source: str, train: Annotations, resolver: Resolver, gold: Side, notices: list[Notice]
) -> Ints:
    """Of the filters only --type applies, since a gene's number may be a taxon's too."""
    codebook, asked = resolver.codebook, resolver.protocol.asked
    rows = Rows(source, train, resolver.screen, is_gold=False)
    kept = rows.select(asked.model_copy(update={"where": ()}))
    terms = codebook.encode(source, train, kept, rows.notices)
    terms = np.unique(terms[terms != NO_TERM])
    if not len(terms):
        raise InputError(f"--train: {source} have no term that is scored here.")
    notices += [notice for notice in rows.notices if notice.is_doubt]
    if not np.isin(codebook.alternatives.members(gold.terms)[1], terms).any():
        notices.append(Notice.of(Code.NOTHING_SEEN, source))
    return terms
