"""The corpus's root words."""

from pathlib import Path

from semgauge.conceptnet.funnel import require_survivors
from semgauge.conceptnet.roots import find_roots, stop_words_of
from semgauge.conceptnet.spelling import TOKENS
from semgauge.conceptnet.texts import read_texts
from semgauge.io.results import write_json, write_table


def run(
    *, text: Path, stop_words: list[Path], roots: Path, stages: Path, language: str, tokens: str
) -> None:
    stopped = stop_words_of(next(iter(stop_words), None), language, TOKENS[tokens])
    table, kept = find_roots(read_texts(text), stopped, TOKENS[tokens])
    require_survivors(kept, "Check conceptnet.text and conceptnet.stop_words.")
    write_table(roots, table)
    write_json(stages, kept)
