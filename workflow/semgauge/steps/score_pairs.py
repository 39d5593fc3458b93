"""The GloVe and Numberbatch cosines of the linked pairs."""

from pathlib import Path

from semgauge.conceptnet.pairs import score_links
from semgauge.conceptnet.vector_store import VectorStore
from semgauge.io.results import read_text_result, write_json, write_table


def run(
    *, linked: Path, glove: list[Path], numberbatch: list[Path], pairs: Path, stages: Path
) -> None:
    table, kept = score_links(
        read_text_result(linked), VectorStore(*glove), VectorStore(*numberbatch)
    )
    write_table(pairs, table)
    write_json(stages, kept)
