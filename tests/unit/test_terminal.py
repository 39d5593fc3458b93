import json
import re
import shlex
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import EXAMPLE, cli, tsv
from semgauge.cli import tables
from semgauge.cli.grid import Column, grid
from semgauge.cli.main import main
from terminal import on_terminal

FISH = ["--ontology", EXAMPLE / "anatomy.obo"]
EVALUATE = [
    *("evaluate", *FISH, "--gold", EXAMPLE / "gold.tsv"),
    *("--system", f"tagger={EXAMPLE / 'system_tagger.tsv'}"),
    *("--system", f"dictionary={EXAMPLE / 'system_dictionary.tsv'}"),
]
AGREE = ["agree", *FISH, *(f"--annotator={EXAMPLE}/curator{n}.tsv" for n in (1, 2))]
SEARCH = ["search", *FISH, "--queries", EXAMPLE / "curator1.tsv", "--targets", EXAMPLE / "gold.tsv"]
SIMILARITY = ["similarity", *FISH, "--pairs", EXAMPLE / "ratings.tsv"]


@pytest.fixture
def troubled(toy_file, write, tmp_path, monkeypatch):
    """Two items, a system with no skill, three notices and a doubt."""
    monkeypatch.chdir(tmp_path)
    write("g.tsv", "item\tterm\tannotator\n1\tT:B\tann\n1\tT:C\tbob\n2\tT:B\tann\n")
    for name in "xyz":
        write(f"{name}.tsv", "item\tterm\n1\tT:D\n2\tT:404\n")
    systems = [f"--system={name}.tsv" for name in "xyz"]
    return ["evaluate", "--ontology", toy_file, "--gold", "g.tsv", *systems]


def doubt_of(command):
    (doubt,) = (line for line in cli(*command).stderr.splitlines() if line.startswith("Doubt: "))
    return doubt


def rows_of(text):
    return [re.split(r"  +", line.strip()) for line in text.splitlines()]


def test_a_ranking_has_the_piped_numbers_under_words():
    rows = rows_of(on_terminal(*EVALUATE, "--metric", "lin,exact").screen)
    assert ["rank", "system", "F1 (95% interval)", "precision", "recall", "F1", "skill"] in rows
    expected = [
        [
            *(str(row.rank), row.system, f"{row.f1:.3f} ({row.f1_low:.3f} to {row.f1_high:.3f})"),
            *(f"{x:.3f}" for x in (row.precision, row.recall, row.exact_f1, row.baseline_f1)),
        ]
        for row in tsv(cli(*EVALUATE, "--metric", "lin,exact").stdout).itertuples()
    ]
    for metric, own in (("lin", expected[:2]), ("exact", expected[2:])):
        assert rows[rows.index([f"Systems, scored by {metric}"]) + 4 :][:2] == own


@pytest.mark.parametrize(
    ("command", "column"),
    [
        (EVALUATE, "baseline_f1"),
        (AGREE, "alpha_high"),
        ([*SEARCH, "--top", 1], "score"),
        ([*SEARCH, "--top", 1, "--matches"], "similarity"),
        (SIMILARITY, "jaccard"),
    ],
)
def test_a_table_fits_a_narrow_terminal_and_loses_no_number(command, column):
    screen = on_terminal(*command, width=44).screen
    assert max(map(len, screen.splitlines())) <= 44 and "\t" not in screen
    assert all(f"{value:.3f}" in screen for value in tsv(cli(*command).stdout)[column])


def test_a_breakdown_puts_the_systems_side_by_side(tmp_path):
    rows = rows_of(on_terminal(*EVALUATE, "--by", "branch", "--output", tmp_path).screen)
    parts = tsv(tmp_path / "breakdown.tsv").query("label == 'anatomical space'").set_index("system")
    scores = [f"{parts.f1[name]:.3f}" for name in ("dictionary", "tagger")]
    assert ["branch", "gold", "dictionary", "tagger"] in rows
    assert ["anatomical space", str(parts.gold["tagger"]), *scores] in rows


def test_a_long_table_says_that_it_is_cut(monkeypatch):
    monkeypatch.setattr(tables, "MAX_ROWS", 3)
    seen = on_terminal(*SIMILARITY)
    assert seen.screen.count("\nFISH:") == 3
    assert f"first 3 of {len(tsv(EXAMPLE / 'ratings.tsv'))} rows" in seen.words


def test_the_summary_goes_from_doubts_to_files_and_says_each_once(troubled):
    words = on_terminal(*troubled, "--output", "out").words
    in_order = [
        *("Systems, scored by", doubt_of(troubled), "only 2 ", "x: F1 0.", "joint first"),
        *("There are 3 other notices", "out/notices.tsv", "Wrote"),
    ]
    assert [words.count(text) for text in in_order] == [1] * len(in_order)
    assert sorted(in_order, key=words.index) == in_order
    assert "Read Ontology" not in words and words.lower().count("not above the baseline") == 3


def test_systems_below_the_baseline_are_named_under_every_metric(troubled):
    words = on_terminal(*troubled, "--metric", "jaccard,exact").words
    assert words.count("by jaccard is not above") == words.count("by exact is not above") == 3


def test_the_summary_gives_the_names_of_the_best_system_and_counts_the_rest(troubled, write):
    for name, term in zip("xyz", ["T:D", "T:D", "T:B"], strict=True):
        write(f"{name}.tsv", f"item\tterm\tlabel\n1\t{term}\tnonsense\n2\t{term}\tnonsense\n")
    words = on_terminal(*troubled).words
    assert (
        re.findall(r"(\w), names against ids: 0 in agreement", words) == ["z"]
        and "adds 2 more" in words
    )
    words = on_terminal(*troubled, "--verbose").words
    assert re.findall(r"(\w), names against ids: 0 in agreement", words) == ["z", "x", "y"]


def test_a_notice_about_an_option_is_not_merely_counted(troubled):
    words = on_terminal(*troubled, "--spans", "strict", "--by", "branch").words
    assert "--spans" in words and "--branch-depth auto" in words and "3 other notices" in words


def test_verbose_says_all_that_a_log_gets_once(troubled):
    words = on_terminal(*troubled, "--verbose").words
    logged = cli(*troubled).stderr.splitlines()
    assert [line for line in logged if words.count(line) != 1] == [
        "With only 2 items, documents or groups the intervals are not to be trusted"
    ]
    assert words.count("only 2 ") == 1  # in the words of the caveats
    assert cli(*troubled, "--verbose").stderr.splitlines() == logged


def test_quiet_keeps_the_result_and_the_doubts(troubled):
    done, doubt = cli(*troubled, "--quiet"), doubt_of(troubled)
    assert (done.stdout, done.stderr) == (cli(*troubled).stdout, f"{doubt}\n")
    _table, rest = on_terminal(*troubled, "--quiet", "--output", "out").screen.split("\n\n")
    assert rest.split() == doubt.split()
    assert cli(*troubled, "--quiet", "--verbose").exit_code == 2


@pytest.mark.parametrize("flags", [[], ["--quiet"], ["--verbose"]])
def test_a_failure_shows_what_was_held_back(troubled, flags):
    seen = on_terminal(*troubled, "--report", "g.tsv/page.html", *flags)
    assert seen.exit_code == 2 and seen.screen.splitlines()[-1].startswith("Error: ")
    assert seen.screen.count(doubt_of(troubled)) == seen.screen.count("x: unknown id") == 1


def test_with_the_result_in_a_file_the_summary_is_still_seen(troubled):
    seen = on_terminal(*troubled, "--by", "term", redirect="stdout")
    assert seen.redirected == cli(*troubled).stdout
    assert all(t in seen.words for t in ("F1 for each term", doubt_of(troubled), "other notices"))


def test_with_the_log_in_a_file_it_is_whole_and_doubts_are_still_seen(troubled):
    seen = on_terminal(*troubled, "--by", "term", redirect="stderr")
    assert seen.redirected == cli(*troubled, "--by", "term").stderr
    assert doubt_of(troubled) in seen.words


@pytest.mark.parametrize("style", ["tsv", "json", "text"])
def test_a_format_that_is_asked_for_is_printed(troubled, style):
    seen = on_terminal(*troubled, "--format", style)
    assert seen.sent.startswith(cli(*troubled, "--format", style).stdout)
    assert seen.words.count(doubt_of(troubled)) == 1


HOSTILE = "\x1b]0;x\x07\x9b2J\u202e"


@pytest.mark.parametrize(
    "more", [[], ["--verbose"], ["--strict"], ["--format", "tsv"], ["--by", "item"]]
)
def test_no_text_of_a_user_drives_the_terminal(toy_file, write, more):
    file = write("s.tsv", f"item\tterm\n1{HOSTILE}\tT:B\n2\tT:4{HOSTILE}\n")
    systems = ["--gold", file, "--system", f"a{HOSTILE}={file}"]
    sent = on_terminal("evaluate", "--ontology", toy_file, *systems, *more).sent
    assert "\\u001b]0;x" in sent and not set(sent) & set("\x1b\x07\x9b\u202e")


def test_json_on_a_terminal_keeps_its_values(toy_file, write):
    file = write("s.tsv", "item\tterm\n1\tT:B\n")
    systems = ["--gold", file, "--system", f"{HOSTILE}={file}", "--format", "json", "--quiet"]
    sent = on_terminal("evaluate", "--ontology", toy_file, *systems).sent
    assert sent.isascii() and json.loads(sent)[0]["system"] == HOSTILE


@pytest.mark.parametrize("more", [[], ["--verbose"], ["--report", "g.tsv/page.html"]])
def test_no_text_holds_on_a_terminal(troubled, write, more):
    write("x.tsv", "item\tterm\n1\tT:B\n2\tMRN:Smith\n")
    command = [*troubled[:-2], "--by", "term", *more]
    assert "Smith" in on_terminal(*command).sent
    assert "Smith" not in on_terminal(*command, "--no-text").sent


def test_withheld_parts_are_not_taken_for_one(troubled, write):
    write("g.tsv", "item\tterm\n1\tT:B\n2\tMRN:Smith\n3\tMRN:Jones\n")
    rows = rows_of(on_terminal(*troubled[:-1], "--by", "term", "--no-text").screen)
    assert rows.count(["(withheld)", "1", "0.000"]) == 4  # two parts, by two systems


def test_wide_characters_and_accents_are_aligned():
    names = Column("name", ["日本語", "e\u0301te\u0301", "abcdef"])
    assert grid([names, Column("n", ["1", "2", "33"], is_number=True)], 1, 80) == [
        "name     n",
        "------  --",
        "日本語   1",
        "e\u0301te\u0301      2",
        "abcdef  33",
    ]


@given(st.lists(st.text("ab_ ", max_size=60), min_size=2, max_size=5), st.integers(20, 60))
def test_a_grid_fits_and_drops_no_letter(cells, width):
    columns = [Column("key", ["1"]), *(Column("x", [cell]) for cell in cells)]
    lines = grid(columns, 1, width)
    assert max(map(len, lines)) <= width
    assert all("".join(lines).count(mark) == "".join(cells).count(mark) for mark in "ab_")


@pytest.mark.parametrize("name", ["evaluate", "agree"])
def test_help_lists_each_flag_once_and_its_example_runs(name, tmp_path, monkeypatch):
    options, example = cli(name, "--help").stdout.split("workflow/example:\n")
    listed = re.findall(r"^  (?:-\w, )?(--[\w-]+)", options, re.MULTILINE)
    flags = [max(flag.opts, key=len) for flag in main.commands[name].params]
    assert sorted(listed) == sorted([*flags, "--help"])
    group = {flag: text.splitlines()[0] for text in options.split("\n\n") for flag in text.split()}
    assert group["--ontology"] == "What to compare:"
    assert group["--output"] == group["--format"] == "What is printed and saved:"
    monkeypatch.chdir(shutil.copytree(EXAMPLE, tmp_path / "example"))
    assert cli(*shlex.split(example.replace("\\\n", ""))[1:]).exit_code == 0
    assert (tmp_path / "example/report.html").is_file()
