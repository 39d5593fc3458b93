"""One table of metrics by tests, the recommendation, and what the tests did not take in."""

from pathlib import Path

import pandas as pd

from semgauge.io.files import write_text
from semgauge.io.results import read_result, read_text_result, write_table
from semgauge.metric_tests.summary import recommend, summary_table
from semgauge.notices.codes import OPTIONS, Code
from semgauge.notices.notice import Notice, announce, notice_table


def run(
    *,
    tests: list[Path],
    of_tests: list[Path],  # their notices
    of_vectors: list[Path],  # the notices of those that came from another tool
    table: Path,
    recommendation: Path,
    notices: Path,
    set_aside: dict[str, list[list[str]]],  # by test, each setting that it lacks and the reason
) -> None:
    found = [
        read_text_result(own).assign(test=t.stem) for t, own in zip(tests, of_tests, strict=True)
    ]
    found += [read_text_result(path).assign(test="vectors") for path in of_vectors]
    for test, reasons in set_aside.items():
        said = [Notice.of(Code.NOT_APPLIED, test, option=name, reason=why) for name, why in reasons]
        announce(said)
        found.append(notice_table(said).assign(source=OPTIONS, test=test))
    write_table(notices, said_by_all := pd.concat(found))
    summary = summary_table({path.stem: read_result(path) for path in tests})
    write_table(table, summary)
    write_text(recommendation, "\n".join(recommend(summary, said_by_all)) + "\n")
