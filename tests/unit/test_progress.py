import re
import threading
from contextlib import redirect_stderr
from io import StringIO

import pytest

from helpers import EXAMPLE, cli
from semgauge.cli.console import Console
from semgauge.io import progress as line
from semgauge.io.progress import progress, stage, ticking
from terminal import on_terminal, terminal

EVALUATE = [
    *("evaluate", "--ontology", EXAMPLE / "anatomy.obo", "--gold", EXAMPLE / "gold.tsv"),
    *("--system", EXAMPLE / "system_tagger.tsv"),
]


@pytest.fixture
def slow(monkeypatch):
    """All work counts as slow."""
    monkeypatch.setattr(line, "_AFTER_SECONDS", 0)
    monkeypatch.setattr(line, "_EVERY_SECONDS", 0)


def drawn(sent):
    return [text.rstrip() for text in re.findall(r"\r\d\d:\d\d ([^\r]*)", sent)]


def test_the_innermost_stage_is_shown_with_its_count_and_then_cleared(slow):
    with terminal() as opened, redirect_stderr(opened.stream), stage("outer") as outer:
        assert list(progress("inner", "abcd")) == list("abcd")
        assert list(progress("lines", iter("ab"))) == list("ab")
        outer.update(0)
    assert [text.split(" |")[0] for text in drawn(opened.sent)] == [
        *("inner:  25%", "inner:  50%", "inner:  75%", "inner: 100%"),
        *("lines: 1", "lines: 2", "outer"),
    ]
    assert opened.screen == ""


def test_the_line_is_drawn_during_a_step_that_reports_nothing(slow):
    asked = threading.Event()

    def count():
        asked.set()
        return 3

    with terminal() as opened, redirect_stderr(opened.stream), stage("long", 4, count), ticking():
        asked.wait(60)
    assert drawn(opened.sent)[0].startswith("long:  75%")


def test_quick_work_shows_nothing(monkeypatch):
    monkeypatch.setattr(line, "_AFTER_SECONDS", 3600)
    with terminal() as opened, redirect_stderr(opened.stream):
        list(progress("quick", range(9)))
    assert opened.sent == ""


def test_the_first_reading_of_a_large_ontology_is_shown_at_once(toy_file, tmp_path, monkeypatch):
    monkeypatch.setenv("SEMGAUGE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(line, "_AFTER_SECONDS", 3600)
    for size in ("_CACHED_FROM_BYTES", "_SHOWN_FROM_BYTES"):
        monkeypatch.setattr(f"semgauge.ontology.read.{size}", 0)
    explain = ["explain", "--ontology", toy_file, "T:A", "T:B"]
    assert drawn(on_terminal(*explain).sent)[0] == "reading the ontology"
    assert not drawn(on_terminal(*explain).sent)


def test_a_name_is_one_line_of_text_that_fits(slow):
    with terminal(30) as opened, redirect_stderr(opened.stream):
        list(progress("a\x1b[2J\n{b}" + "c" * 40, [1]))
    assert drawn(opened.sent) == ["a\\u001b[2J {b}" + "c" * 9]


def test_a_file_gets_no_progress(slow):
    with redirect_stderr(file := StringIO()):
        list(progress("work", range(3)))
    assert file.getvalue() == ""
    assert "\r" not in cli(*EVALUATE).stderr_bytes.decode()


@pytest.mark.parametrize("more", [[], ["--verbose"], ["--strict"]])
def test_progress_leaves_the_screen_as_it_would_be_without(more, monkeypatch, request):
    monkeypatch.setattr(line, "_AFTER_SECONDS", 3600)
    without = on_terminal(*EVALUATE, *more)
    request.getfixturevalue("slow")
    # As if the clock ticked whenever a line has been logged.
    say = Console.emit
    monkeypatch.setattr(Console, "emit", lambda *given: (say(*given), line._line.draw_if_due()))
    seen = on_terminal(*EVALUATE, *more)
    assert {"reading the ontology", "reading the gold standard"} <= set(drawn(seen.sent))
    assert seen.screen == without.screen


def test_quiet_shows_no_progress(slow):
    assert drawn(on_terminal(*EVALUATE).sent)
    assert not drawn(on_terminal(*EVALUATE, "--quiet").sent)
