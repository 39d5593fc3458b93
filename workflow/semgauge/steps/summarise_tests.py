"""One table of metrics by tests, and the recommendation."""

from pathlib import Path

from semgauge.io.files import write_text
from semgauge.io.results import read_result, write_table
from semgauge.metric_tests.summary import recommend, summary_table


def run(*, tests: list[Path], table: Path, recommendation: Path) -> None:
    summary = summary_table({path.stem: read_result(path) for path in tests})
    write_table(table, summary)
    write_text(recommendation, "\n".join(recommend(summary)) + "\n")
