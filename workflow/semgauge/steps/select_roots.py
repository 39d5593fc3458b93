"""The roots that are worth a search."""

from pathlib import Path

from semgauge.conceptnet.funnel import require_survivors
from semgauge.conceptnet.pairs import reachable_roots
from semgauge.conceptnet.spelling import TOKENS
from semgauge.conceptnet.vector_store import stores_in
from semgauge.io.results import read_text_result, write_json, write_table


def run(
    *,
    roots: Path,
    edges: Path,
    stores: list[Path],
    selected: Path,
    stages: Path,
    scored_by: list[str],
    language: str,
    tokens: str,
) -> None:
    scoring = dict(zip(scored_by, stores_in(stores), strict=True))
    table, kept = reachable_roots(
        read_text_result(roots), read_text_result(edges), scoring, language, TOKENS[tokens]
    )
    require_survivors(
        kept, f"Check that the text and the vectors are in the language {language!r}."
    )
    write_table(selected, table)
    write_json(stages, kept)
