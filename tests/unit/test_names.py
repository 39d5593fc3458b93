"""A system's names beside its ids."""

import pandas as pd
import pytest

import semgauge
from helpers import TOY, cli, tsv
from semgauge.ontology.lexicon import lexicon_of

GOLD = {"1": ["T:B", "T:D"], "2": ["T:C"]}
ROWS = [
    ("1", "T:B", "Bee"),
    ("1", "T:C", "dee"),  # the right name, and a wrong id
    ("2", "T:9", "sea"),  # and an invented one
    ("2", "T:A", "a private phrase"),
]


def answers(rows=ROWS):
    return pd.DataFrame(rows, columns=["item", "term", "label"])


def evaluated(toy, system, **options):
    return semgauge.evaluate(toy, GOLD, {"s": system}, "exact", **options)


def test_names_are_counted_and_scored(toy):
    found = evaluated(toy, answers())
    (row,) = found.name_checks.itertuples()
    assert (row.agree, row.contradict, row.unchecked) == (1, 2, 1)
    # Of 4 predictions and 3 gold terms, 1 id is right, and 3 names.
    assert (row.f1, row.f1_by_names) == pytest.approx((2 / 7, 6 / 7))
    assert found.systems["f1"][0] == row.f1
    counts = found.notices.groupby("code")["annotations"].sum()
    assert (counts["name_conflict"], counts["names_unchecked"]) == (2, 1)


def test_scoring_by_names_is_scoring_the_mended_file(toy):
    mended = answers().assign(term=["T:B", "T:D", "T:C", "T:A"])
    both = semgauge.evaluate(toy, GOLD, {"s": answers(), "mended": mended}, "jaccard,wang")
    by_names = both.name_checks.query("system == 's'")[["f1_by_names", "exact_f1_by_names"]]
    own = both.systems.query("system == 'mended'")[["f1", "exact_f1"]]
    assert by_names.to_numpy() == pytest.approx(own.to_numpy())


def test_matches_end_with_the_name_as_it_was_written(toy):
    matches = evaluated(toy, semgauge.Runs([answers(), answers()[:1]])).matches
    assert matches.columns[-1] == "predicted_name"
    written = set(zip(matches["predicted_term"], matches["predicted_name"], strict=True))
    assert written == {("", ""), *(row[1:] for row in ROWS)}


def test_only_the_rows_that_count_are_checked(toy):
    system = answers().assign(kind=["x", "x", "y", "y"])
    (row,) = evaluated(toy, system, where="kind=x").name_checks.itertuples()
    assert (row.agree, row.contradict, row.unchecked) == (1, 1, 0)


def test_a_name_may_be_that_of_any_id_in_its_row(toy):
    (row,) = evaluated(toy, answers([("1", "T:B|T:D", "dee")])).name_checks.itertuples()
    assert (row.agree, row.contradict, row.f1_by_names) == (1, 0, row.f1)


def test_runs_add_their_counts_and_average_their_scores(toy):
    (row,) = evaluated(toy, semgauge.Runs([answers(), GOLD])).name_checks.itertuples()
    assert (row.contradict, row.f1_by_names) == (2, pytest.approx((6 / 7 + 1) / 2))


def test_without_names_there_is_no_table(toy):
    assert "name_checks" not in evaluated(toy, GOLD).tables()


@pytest.mark.parametrize(
    ("label", "written", "is_found"),
    [
        ("Vitreous hemorrhage", "vitreous haemorrhages", True),
        ("Esophageal tumor", "* Oesophageal tumour (HP:1)", True),
        ("Giant-cell arteritis", "giant cell arteritis", True),
        ("Barrett esophagus", "Barrett\u2019s oesophagus", True),
        ("Left-to-right shunt", "right-to-left shunt", False),
        ("(+)-camphor", "(-)-camphor", False),
        ("Anemia", "Anemia (resolved)", False),
        ("FA", "FAS", False),
    ],
)
def test_spellings_of_one_name(write, label, written, is_found):
    lexicon = lexicon_of(semgauge.read_ontology(write("o.obo", TOY.replace("bee", label))))
    assert lexicon.owners(written, "T:D") == (("T:B",) if is_found else ())


def test_no_text_withholds_the_names_and_keeps_the_counts(write, toy_file, tmp_path):
    gold = write("gold.tsv", "item\tterm\n1\tT:B\n2\tT:C\n")
    system = write("s.tsv", answers().to_csv(sep="\t", index=False))
    out = tmp_path / "out"
    files = "--ontology", toy_file, "--gold", gold, "--system", system
    done = cli("evaluate", *files, "--no-text", "--output", out, "--report", out / "page.html")
    written = [done.output, *(path.read_text() for path in out.iterdir())]
    assert not any("private phrase" in text for text in written)
    assert tsv(out / "name_checks.tsv")["unchecked"].tolist() == [1]
