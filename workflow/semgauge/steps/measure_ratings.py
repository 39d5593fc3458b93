"""The test against human ratings, for every contestant."""

from pathlib import Path

from semgauge.annotations.pairs import read_ratings
from semgauge.io.results import write_table
from semgauge.metric_tests.ratings import RatedPairs, ratings_table
from semgauge.notices.notice import Notice
from semgauge.protocol.consumers import RATINGS
from semgauge.steps.lineup import Lineup, lined_up
from semgauge.steps.passed_protocol import Passed, report_notices, setup_of


def run(
    *,
    ontology: Path,
    built: list[Path],
    ratings: Path,
    vectors: list[Path],
    table: Path,
    notices: Path,
    protocol: Passed,
    lineup: Lineup,
    resamples: int,
    seed: int,
) -> None:
    setup, found = setup_of(ontology, protocol, RATINGS), list[Notice]()
    codebook = setup.codebook([])
    pairs = RatedPairs(codebook, read_ratings(ratings), found)
    with lined_up(codebook.ontology, vectors, lineup, built, found) as contestants:
        measured = ratings_table(pairs, contestants, resamples, seed)
    report_notices(notices, setup, found)
    write_table(table, measured)
