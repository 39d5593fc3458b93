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
    assert len(widths) == len([path for path in results.rglob("*.svg") if path.stem != "curves"])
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


def test_back_restores_the_filters_with_their_rows(example_run, open_page):
    page = open_page(example_run / "results/report.html")
    page.select_option("select[name=kind]", "sibling")
    page.select_option("select[name=kind]", "missed")
    page.go_back()
    for _ in ("as it is", "reloaded"):
        assert (page.input_value("select[name=kind]"), set(column(page, 3))) == (
            "sibling",
            {("sibling")},
        )
        page.reload()


def test_the_reader_switches_the_metric_and_reaches_every_mistake(example_run, open_page):
    page = open_page(example_run / "results/report.html")
    systems, matches = (
        tsv(example_run / f"results/evaluation/{n}.tsv") for n in ("systems", ("matches"))
    )
    page.select_option("select[name=metric]", "fused")
    best = systems.query("metric == 'fused' and role == 'system'").iloc[0]
    assert f"{best['system']} is first of 2, with F1 {best['f1']:.3f}" in page.inner_text(
        "#answers"
    )
    while page.is_visible("#mistakes .more"):
        page.click("#mistakes .more")
    assert len(column(page, 1)) == len(matches.query("metric == 'fused' and kind != 'exact'"))


def test_tables_and_figures_are_saved(example_run, open_page):
    page = open_page(example_run / "results/report.html")

    def saved(button):
        with page.expect_download() as download:
            page.locator(f"button:visible >> text={button}").first.click()
        return download.value.path().read_text()

    assert "tagger" in tsv(saved("Save as TSV")).to_numpy()
    assert saved("Save as LaTeX").startswith(r"\begin{tabular}")
    assert saved("Save as SVG").encode() in [
        path.read_bytes() for path in example_run.rglob("*.svg")
    ]


def test_print_opens_folded_tables_and_cuts_off_no_column(example_run, open_page):
    page = open_page(example_run / "results/report.html")
    assert page.locator("details:not([open])").count()
    page.set_viewport_size({"width": 700, "height": 900})
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert not page.locator("details:not([open])").count()
    assert page.eval_on_selector_all(
        "table", ("all => all.every(t => t.getBoundingClientRect().right <= 700)")
    )


def test_a_mistake_is_marked_in_its_sentence(write, toy_file, tmp_path, open_page):
    gold = write("gold.pubtator", "d|t|The jaw bone is long.\nd\t4\t12\tjaw bone\tPart\tT:B\n")
    system = write("s.tsv", "document\tstart\tend\tterm\nd\t8\t15\tT:C\n")
    cli(
        "evaluate",
        "--ontology",
        toy_file,
        "--gold",
        gold,
        "--system",
        system,
        "--report",
        tmp_path / ("page.html"),
    )
    page = open_page(tmp_path / "page.html")
    marked = [
        "".join(page.locator(f"td mark.{side}").all_text_contents())
        for side in ("gold", ("predicted"))
    ]
    assert marked == ["jaw bone", "bone is"]
    assert "gold.pubtator" in page.inner_text("main")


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
