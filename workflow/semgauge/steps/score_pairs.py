"""The two cosines of the linked pairs."""

from pathlib import Path

from semgauge.conceptnet.funnel import require_survivors
from semgauge.conceptnet.pairs import score_links
from semgauge.conceptnet.spelling import TOKENS
from semgauge.conceptnet.vector_store import stores_in
from semgauge.io.results import read_text_result, write_json, write_table


def run(
    *,
    linked: Path,
    stores: list[Path],
    pairs: Path,
    stages: Path,
    scored_by: list[str],
    tokens: str,
) -> None:
    scoring = dict(zip(scored_by, stores_in(stores), strict=True))
    table, kept = score_links(read_text_result(linked), scoring, TOKENS[tokens])
    require_survivors(kept, "Name vectors with more words in conceptnet.scored_by.")
    write_table(pairs, table)
    write_json(stages, kept)
