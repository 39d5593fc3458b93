"""The pairs that a scoring compares and that a user's table of scored pairs lacks."""

from collections import deque
from collections.abc import Sequence

from semgauge.notices.notice import Notice
from semgauge.protocol.settled import Protocol
from semgauge.scoring.codebook import Codebook
from semgauge.scoring.ledger import credited
from semgauge.scoring.side import Side


def pairs_lacking(
    codebook: Codebook, protocol: Protocol, sides: Sequence[tuple[Side, Side]]
) -> list[Notice]:
    """In a pass of its own, so that the random pairs behind chance and the baselines add none."""
    notices: list[Notice] = []
    tables = codebook.context.own.tables_in(protocol.asked.metric)
    with codebook.context.counting(tables, notices):
        for name in tables:
            for one, other in sides:
                deque(credited(one, other, codebook.metric(name), protocol), maxlen=0)
    return notices
