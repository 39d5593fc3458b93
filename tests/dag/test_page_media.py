"""The page on a phone, on paper and in a manuscript."""

import re
from collections import Counter

import pandas as pd
from playwright.sync_api import expect

from helpers import tsv
from pages import column, page_of, page_of_mistakes
from semgauge.report.drawing import Drawing
from semgauge.report.page import Image, Paragraph, Table
from typesetting import pdf_text, typeset

PHONE = 390
WIDE, NARROW = (
    f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="50"><text y="20">{name}'
    "</text></svg>".encode()
    for name, width in (("broad", 800), ("slim", 340))
)


def is_within(locator, width=PHONE):
    box = locator.bounding_box()
    return box["x"] >= 0 and box["x"] + box["width"] <= width


def printed(page, folder):
    page.pdf(path=folder / "page.pdf")
    return " ".join(pdf_text(folder / "page.pdf").split())


def saved(page, holder, button):
    with page.expect_download() as download:
        page.locator(f"{holder} button:visible", has_text=button).first.click()
    return download.value.path().read_text(encoding="utf-8")


def test_a_phone_shows_names_with_their_values(scored, open_page):
    page = open_page(scored / "page.html", PHONE)
    scores = page.locator("[data-metric=jaccard] details", has_text="no skill").first
    for row in tsv(scored / "systems.tsv").query("metric == 'jaccard'").itertuples():
        cells = scores.locator("tr", has_text=row.system).locator("td")
        assert is_within(cells.filter(has_text=row.system))
        assert is_within(cells.filter(has_text=f"{row.f1:.3f} ("))
    for name in ("count", "system", "gold", "predicted"):
        assert is_within(page.locator(f"#commonest td[data-column={name}]:visible").first)
    page.evaluate("document.querySelectorAll('details').forEach(table => table.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE
    for box in page.locator(".scroll:visible").all():
        expect(box).to_have_role("region")
        expect(box).to_have_accessible_name(re.compile(r"\w"))


def test_a_wide_table_keeps_its_names_in_view_and_shows_that_there_is_more(tmp_path, open_page):
    names = {"namespace": "function", "rank": 1, "system": ["tagger"]}
    wide = pd.DataFrame(names | {f"score {n}": n + 0.5 for n in range(12)})
    blocks = Table(wide, "Wide"), Table(wide[["system"]], "Slim"), Paragraph("f" * 200)
    page = open_page(page_of(tmp_path, *blocks), PHONE)
    hints, last = page.locator(".hint"), page.get_by_text("11.500")
    expect(hints.first).to_be_visible()
    assert not hints.last.is_visible()
    assert not is_within(last)
    page.get_by_role("region", name="Wide").evaluate("box => box.scrollLeft = box.scrollWidth")
    expect(hints.first).to_be_hidden()
    assert is_within(last)
    assert is_within(page.get_by_text("tagger").first)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE


def test_a_row_with_two_names_keeps_both_in_view(tmp_path, open_page):
    names = {"system": "tagger", "by": "branch", "part": ["eye", "ear"]}
    table = pd.DataFrame(names | {f"score {n}": n + 0.5 for n in range(12)})
    page = open_page(page_of(tmp_path, Table(table, "Parts")), PHONE)
    page.get_by_role("region", name="Parts").evaluate("box => box.scrollLeft = box.scrollWidth")
    staying = page.locator("td.naming")
    assert staying.all_inner_texts() == ["tagger\neye", "tagger\near"]
    assert is_within(staying.first)
    assert tsv(saved(page, "details", "TSV")).to_dict() == table.to_dict()


def test_a_phone_shows_the_narrow_figure_and_prints_and_saves_the_wide(tmp_path, open_page):
    figures = Image(Drawing(WIDE, NARROW), "Both"), Image(Drawing(WIDE), "Only one")
    path = page_of(tmp_path, *figures)
    for width, drawn in ((1200, [800, 800]), (PHONE, [340, 800])):
        page = open_page(path, width)
        images = page.locator("img:visible").all()
        assert [image.evaluate("image => image.naturalWidth") for image in images] == drawn
        assert all(is_within(image, width) for image in images)
    assert saved(page, "figure", "SVG").encode() == WIDE
    assert re.findall("broad|slim", printed(page, tmp_path)) == ["broad", "broad"]


def test_paper_has_every_row_and_column_of_a_folded_table(tmp_path, open_page):
    long = pd.DataFrame({"item": [f"row{n}" for n in range(450)]})
    wide = pd.DataFrame({f"score {n}": [f"{n}.500 (0.100 to 0.900)"] for n in range(14)})
    page = open_page(page_of(tmp_path, Table(long, "Long", folded=True), Table(wide, "Wide")))
    text = printed(page, tmp_path)
    assert re.findall(r"row\d+", text) == long["item"].tolist()
    assert re.findall(r"(\d+)\.500", text) == list(map(str, range(14)))
    page.click("summary >> text=Long")  # which is folded again
    assert page.locator("td:visible", has_text="row").count() == 200
    page.click("text=Show all 450 rows")
    assert page.locator("td:visible", has_text="row").count() == 450


def test_paper_says_which_metric_and_filter_are_in_force(scored, tmp_path, open_page):
    page = open_page(scored / "page.html")
    page.select_option("select[name=metric]", "wang")
    page.select_option("select[name=system]", "tagger")
    wrong = tsv(scored / "matches.tsv").query("metric == 'wang' and kind != 'exact'")
    own, text = (wrong["system"] == "tagger").sum(), printed(page, tmp_path)
    assert "scored by the metric wang" in text
    assert "scored by the metric jaccard" not in text
    assert (
        f"{own} of {own} mistakes, by wang. Filtered from {len(wrong)} by system “tagger”" in text
    )
    page.set_viewport_size({"width": 680, "height": 900})  # A4, less its margins
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert not page.locator("details:not([open])").count()
    assert all(is_within(table, 680) for table in page.locator("table:visible").all())


def test_paper_has_more_mistakes_than_the_screen(tmp_path, open_page):
    page = open_page(page_of_mistakes(tmp_path, {"a": 250, "b": 50}))
    assert re.findall(r"row(\d+)", printed(page, tmp_path)) == list(map(str, range(300)))
    assert len(column(page, "item")) == 100


def test_a_list_too_long_for_paper_keeps_every_system_and_says_so(tmp_path, open_page):
    page = open_page(page_of_mistakes(tmp_path, {"a": 3500, "b": 7}))
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert Counter(column(page, "system")) == {"a": 1500, "b": 7}
    note = page.inner_text("#mistakes output")
    assert "1,507 of 3,507 mistakes" in note
    assert "1,500 of 3,500 for a, 7 of 7 for b" in note
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    page.check("#mistakes .print-all input")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert len(column(page, "system")) == 3507


def test_a_table_is_saved_whole(tmp_path, open_page):
    names = ["=1+1", "TNF-\u03b1 a--b", *(f"row_{n}" for n in range(248))]
    table = pd.DataFrame({"name": names, "lead": -0.25})
    page = open_page(page_of(tmp_path, Table(table, "Leads")))
    found = tsv(saved(page, "details", "TSV"))
    assert found.to_dict("list") == {"name": ["'=1+1", *names[1:]], "lead": [-0.25] * 250}
    text = typeset(saved(page, "details", "LaTeX"), tmp_path, "two columns")
    assert text.count("\u22120.250") == 250
    assert "TNF-\u03b1 a--b" in text


def test_every_table_of_a_page_compiles_and_fits(scored, tmp_path, open_page):
    page = open_page(scored / "page.html")
    sources = page.eval_on_selector_all("details", "all => all.map(t => exportsOf(t).latex())")
    sources += [saved(page, holder, "LaTeX") for holder in ("#commonest", "#mistakes")]
    text = typeset("\n".join(sources), tmp_path, "two columns")
    assert all(f"{f1:.3f}" in text for f1 in tsv(scored / "systems.tsv")["f1"])


def test_the_filtered_mistakes_are_saved(tmp_path, open_page):
    columns = {"gold_label": "β & 中 " * 4, "context": "in a sentence", "context_start": 0}
    page = open_page(page_of_mistakes(tmp_path, {"a": 20, "b": 150}, **columns))
    page.select_option("select[name=system]", "b")
    items = [f"row{n}" for n in range(20, 170)]
    found = tsv(saved(page, "#mistakes", "TSV"))
    assert (found["item"].tolist(), set(found["context"])) == (items, {"in a sentence"})
    text = typeset(saved(page, "#mistakes", "LaTeX"), tmp_path)
    assert re.findall(r"row\d+", text) == items
    assert (text.count("β"), text.count("sentence")) == (600, 0)
