"""What a user's metric cannot score: terms with no vector, and pairs that a table lacks."""

from collections import deque
from collections.abc import Callable, Sequence

from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice
from semgauge.protocol.applied import Facts
from semgauge.scoring.codebook import Codebook
from semgauge.scoring.ledger import credited
from semgauge.scoring.side import Side


def gaps(
    codebook: Codebook,
    facts: Facts,
    sides: Sequence[tuple[Side, Side]],
    by_chance: Callable[[str], object],
) -> list[Notice]:
    """In passes of their own, so that the pairs behind a score are counted apart from chance's.

    `by_chance` scores, under the metric that it is given, the pairs that chance would make.
    """
    context = codebook.context
    notices = list(context.vectors_lacking) if facts.uses("vectors") else []
    for name in context.own.tables_in(facts.asked.metric):
        with context.counting([name], notices):
            for one, other in sides:
                deque(credited(one, other, codebook.metric(name), facts.protocol), maxlen=0)
        with context.counting([name], notices, Code.CHANCE_PAIRS_LACKING):
            by_chance(name)
    return notices
