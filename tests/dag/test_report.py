"""The page, in a real browser."""

import json
import shutil

import pytest
from playwright.sync_api import sync_playwright

from helpers import TOY, cli, run, tsv


@pytest.fixture
def open_page():
    """Fails the test if a page makes a request, logs to the console or opens a dialog."""
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        events = []
        page.on(
            "request", lambda request: request.is_navigation_request() or events.append(request.url)
        )
        for kind in ("console", "pageerror", "dialog"):
            page.on(kind, lambda event: events.append(event))

        def visit(path):
            page.goto(path.as_uri())
            return page

        yield visit
        assert not events


def column(page, number):
    return page.locator(f"#mistakes td:nth-child({number})").all_inner_texts()


def test_the_answers_come_from_the_runs_tables(example_run, open_page):
    results = example_run / "results"
    page = open_page(results / "report.html")
    answers, systems = page.inner_text("#answers"), tsv(results / "evaluation/systems.tsv")
    best = systems[~systems["system"].str.startswith("curator")].iloc[0]
    assert f"{best['system']} is first of 2, with F1 {best['f1']:.3f}" in answers
    assert (results / "robustness/recommendation.txt").read_text().splitlines()[0] in answers
    assert "Random vectors" in answers
    for part in ("", "corpus/"):
        analysis = json.loads((results / f"conceptnet/{part}analysis.json").read_text())
        assert f"(tau) of {analysis['tau']['median']:.3f}" in answers
    widths = page.eval_on_selector_all("img", "images => images.map(image => image.naturalWidth)")
    assert len(widths) == len(list(results.rglob("*.svg")))
    assert all(widths)
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_mistakes_filter_and_sort(example_run, open_page):
    page = open_page(example_run / "results/report.html")
    matches = tsv(example_run / "results/evaluation/matches.tsv")
    siblings = matches.query("metric == 'jaccard' and kind == 'sibling' and system == 'tagger'")
    page.select_option("select[name=kind]", "sibling")
    page.select_option("select[name=system]", "tagger")
    page.click("#mistakes th >> text=credit")
    assert column(page, 4) == [
        f"{credit:.3f}" for credit in siblings["credit"].round(3).sort_values()
    ]
    page.select_option("select[name=kind]", "")
    page.fill("input[type=search]", "0000999")
    assert set(column(page, 6)) == {"FISH:0000999"}


def test_users_text_stays_text(write, tmp_path, open_page):
    label, name = "</script><img src=x onerror=alert(1)>", "<b>$x_$"
    ontology = write("toy.obo", TOY.replace("bee", label))
    gold, system = (
        write("gold.tsv", "item\tterm\n=1\tT:B\n"),
        write("s.tsv", "item\tterm\n=1\tT:C\n"),
    )
    cli(
        "evaluate",
        "--ontology",
        ontology,
        "--gold",
        gold,
        "--system",
        f"{name}={system}",
        "--report",
        tmp_path / "page.html",
    )
    page = open_page(tmp_path / "page.html")
    assert (column(page, 1), column(page, 5)) == ([name], [f"{label} (T:B)"])
    assert name in page.inner_text("#answers")


def test_snakemakes_own_report_has_the_captions(example_run, tmp_path):
    folder = shutil.copytree(example_run, tmp_path / "run")
    run(folder, "--report", "snakemake.html")
    text = (folder / "snakemake.html").read_text()
    assert "the SD of the log odds ratio between relations" in " ".join(
        text.replace("\\n", " ").split()
    )
