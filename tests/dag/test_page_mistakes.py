"""The lists of mistakes, and the choice of metric, in a real browser."""

import pytest

from helpers import TOY, cli, tsv
from pages import column, page_of_mistakes


def test_mistakes_filter_and_sort(scored, open_page):
    page, matches = open_page(scored / "page.html"), tsv(scored / "matches.tsv")
    siblings = matches.query("metric == 'jaccard' and kind == 'sibling' and system == 'tagger'")
    page.select_option("select[name=kind]", "sibling")
    page.select_option("select[name=system]", "tagger")
    page.click("#mistakes th >> text=credit")
    assert column(page, "credit") == [f"{c:.3f}" for c in siblings["credit"].round(3).sort_values()]
    page.select_option("select[name=kind]", "")
    page.fill("input[name=search]", "0000999")
    assert set(column(page, "predicted")) == {"FISH:0000999"}


def test_back_restores_the_filters_with_their_rows(scored, open_page):
    page = open_page(scored / "page.html")
    page.select_option("select[name=kind]", "sibling")
    page.select_option("select[name=kind]", "missed")
    page.go_back()
    for _ in ("as it is", "reloaded"):
        assert page.input_value("select[name=kind]") == "sibling"
        assert set(column(page, "kind")) == {"sibling"}
        page.reload()


def test_the_reader_switches_the_metric_and_reaches_every_mistake(scored, open_page):
    page, matches = open_page(scored / "page.html"), tsv(scored / "matches.tsv")
    page.select_option("select[name=metric]", "wang")
    best = tsv(scored / "systems.tsv").query("metric == 'wang'").iloc[0]
    assert f"F1 {best['f1']:.3f}" in page.inner_text("#answers")
    while page.is_visible("#mistakes .more"):
        page.click("#mistakes .more")
    wrong = matches.query("metric == 'wang' and kind != 'exact'")
    assert column(page, "credit") == [f"{credit:.3f}" for credit in wrong["credit"].round(3)]


def test_open_tables_stay_open_under_another_metric(scored, open_page):
    page = open_page(scored / "page.html")
    page.click("[data-metric=jaccard] details:not([open]) summary")
    before = page.locator("[data-metric=jaccard] details[open] summary").all_inner_texts()
    page.select_option("select[name=metric]", "wang")
    after = page.locator("[data-metric=wang] details[open] summary").all_inner_texts()
    assert after == [caption.replace("jaccard", "wang") for caption in before]


def test_sorting_and_filtering_go_back_to_the_first_row(tmp_path, open_page):
    page = open_page(page_of_mistakes(tmp_path, {"a": 150, "b": 150}))
    box = page.locator("#mistakes .scroll")
    for change in (
        lambda: page.click("#mistakes th >> text=item"),
        lambda: page.select_option("select[name=system]", "b"),
    ):
        assert box.evaluate("box => (box.scrollTop = 500, box.scrollTop)") == 500
        change()
        assert box.evaluate("box => box.scrollTop") == 0


def test_the_commonest_are_filtered_and_each_leads_to_its_examples(scored, open_page):
    page, matches = open_page(scored / "page.html"), tsv(scored / "matches.tsv")
    matches = matches.fillna({"gold_term": "", "predicted_term": ""})
    page.select_option("select[name=metric]", "wang")
    page.select_option("select[name=commonest-system]", "tagger")
    page.fill("input[name=search]", "what no mistake has")
    confusions = tsv(scored / "confusions.tsv").query("metric == 'wang' and system == 'tagger'")
    counts = list(map(int, column(page, "count", "#commonest")))
    assert counts == sorted(confusions["count"], reverse=True)
    kinds, gold, predicted = (column(page, n, "#commonest") for n in ("kind", "gold", "predicted"))
    own = matches.query("metric == 'wang' and system == 'tagger'")
    for row in map(kinds.index, set(kinds)):
        page.locator("#commonest td a").nth(row).click()
        terms = [cell.split("(")[-1].rstrip(")") for cell in (gold[row], predicted[row])]
        is_same = own[["kind", "gold_term", "predicted_term"]].eq([kinds[row], *terms]).all(axis=1)
        assert column(page, "item") == own["item"][is_same].astype(str).tolist()
        assert len(column(page, "item")) == counts[row]
    page.reload()
    assert len(column(page, "item")) == counts[row]
    page.click("#mistakes [data-clear]")
    assert "No filter" in page.inner_text("#mistakes output")
    page.select_option("select[name=commonest-kind]", "missed")
    assert set(column(page, "kind", "#commonest")) == {"missed"}
    page.fill("input[name=commonest-search]", gold[kinds.index("missed")])
    assert column(page, "gold", "#commonest") == [gold[kinds.index("missed")]]


def test_a_term_does_not_lead_to_those_that_begin_like_it(tmp_path, open_page):
    page = open_page(page_of_mistakes(tmp_path, {"a": 100}))
    page.locator("#commonest tr", has=page.get_by_text("T:1", exact=True)).locator("a").click()
    assert column(page, "item") == ["row1", "row51"]


@pytest.mark.parametrize(("most", "says"), [(200, "all examples"), (100, "may lead to fewer")])
def test_a_sample_says_whether_it_has_all_examples(tmp_path, open_page, monkeypatch, most, says):
    monkeypatch.setattr("semgauge.report.sections.mistakes.MAX_MISTAKES", most)
    terms = ["T:common"] * 60 + [f"T:{row}" for row in range(940)]
    page = open_page(page_of_mistakes(tmp_path, {"a": 1000}, gold_term=terms))
    assert says in page.inner_text("#mistakes")
    assert f"of {most} mistakes" in page.inner_text("#mistakes output")
    assert column(page, "count", "#commonest")[0] == "60"
    page.click("#commonest td a")
    assert (len(column(page, "item")) == 60) == (says == "all examples")


def test_the_name_that_a_system_wrote_is_shown_and_searched(tmp_path, open_page):
    names = {"predicted_name": ["Short stature", ""], "predicted_label": "Obesity"}
    page = open_page(page_of_mistakes(tmp_path, {"a": 2}, **names))
    page.fill("input[name=search]", "stature")
    assert column(page, "predicted") == ["Obesity (T:X)"]
    assert column(page, "name written") == ["Short stature"]
    page = open_page(page_of_mistakes(tmp_path, {"a": 2}, predicted_name=""))
    assert "name written" not in page.inner_text("#mistakes")


def test_a_page_with_no_mistake_says_so(tmp_path, open_page):
    page = open_page(page_of_mistakes(tmp_path, {"a": 2}, kind="exact"))
    assert "0 of 0 mistakes" in page.inner_text("#mistakes output")
    assert not page.locator("#commonest").count()


def test_a_mistake_is_marked_in_its_sentence(write, toy_file, tmp_path, open_page):
    text = "." * 1500 + "The jaw bone is long."
    gold = write("gold.pubtator", f"d|t|{text}\nd\t1504\t1512\tjaw bone\tPart\tT:B\n")
    system = write("s.tsv", "document\tstart\tend\tterm\nd\t1508\t1515\tT:C\n")
    path = tmp_path / "page.html"
    cli("evaluate", "--ontology", toy_file, "--gold", gold, "--system", system, "--report", path)
    page = open_page(path)
    marked = [page.locator(f"td mark.{side}").all_text_contents() for side in ("gold", "predicted")]
    assert list(map("".join, marked)) == ["jaw bone", "bone is"]
    assert "gold.pubtator" in page.inner_text("main")


def test_users_text_stays_text(write, tmp_path, open_page):
    label, name = "</script><img src=x onerror=alert(1)>", "<b>$x_$"
    ontology = write("toy.obo", TOY.replace("bee", label))
    gold = write("gold.tsv", "item\tterm\n=1\tT:B\n")
    system = write("s.tsv", "item\tterm\n=1\tT:C\n")
    cli(
        *("evaluate", "--ontology", ontology, "--gold", gold, "--system", f"{name}={system}"),
        *("--report", tmp_path / "page.html"),
    )
    page = open_page(tmp_path / "page.html")
    for of in ("#commonest", "#mistakes"):
        assert (column(page, "system", of), column(page, "gold", of)) == (
            [name],
            [f"{label} (T:B)"],
        )
    assert name in page.inner_text("#answers")
    assert name in page.locator("details td.naming").all_inner_texts()
