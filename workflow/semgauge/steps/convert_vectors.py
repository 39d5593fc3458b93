"""A publisher's word vectors to a form that can be memory-mapped."""

from pathlib import Path

from semgauge.conceptnet.vector_store import VectorStore
from semgauge.io.word_vectors import stream_vectors


def run(*, source: Path, store: list[Path], member: str | None, language: str) -> None:
    VectorStore(*store).write(stream_vectors(source, member), language)
