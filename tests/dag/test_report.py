"""The page of a workflow run, in a real browser."""

import json
import shutil

from helpers import run, tsv
from typesetting import typeset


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
    assert len(widths) == len(
        [path for path in results.rglob("*.svg") if not path.match("curves*")]
    )
    assert all(widths)
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_its_tables_fit_on_paper_and_in_a_manuscript(example_run, open_page, tmp_path):
    page = open_page(example_run / "results/report.html", width=680)  # A4, less its margins
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    edges = page.eval_on_selector_all(
        "table", "all => all.map(t => t.getBoundingClientRect().right)"
    )
    assert 0 < max(edges) <= 680
    sources = page.eval_on_selector_all("details", "all => all.map(t => exportsOf(t).latex())")
    assert "tagger" in typeset("\n".join(sources), tmp_path, "two columns")


def test_snakemakes_own_report_has_the_captions(example_run, tmp_path):
    folder = shutil.copytree(example_run, tmp_path / "run")
    run(folder, "--report", "snakemake.html")
    text = (folder / "snakemake.html").read_text()
    assert "the SD of the log odds ratio between relations" in " ".join(
        text.replace("\\n", " ").split()
    )
