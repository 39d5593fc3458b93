"""LaTeX tables, as pdflatex sets them."""

import re
import unicodedata

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import semgauge
from helpers import EXAMPLE
from semgauge.io.latex import latex_table
from typesetting import LAYOUTS, typeset

in_each_layout = pytest.mark.parametrize("layout", LAYOUTS)


def latex(**columns):
    return semgauge.format_table(pd.DataFrame(columns), "latex")


def lines_of(text):
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]


@pytest.fixture(scope="module")
def evaluation(fish):
    systems = {
        "Gemini 2.0 Flash": EXAMPLE / "system_tagger.tsv",
        "a dictionary": EXAMPLE / "system_dictionary.tsv",
    }
    return semgauge.Evaluator(fish, EXAMPLE / "gold.tsv").compare(systems)


@in_each_layout
def test_the_main_table_fits_in_a_float_and_in_running_text(evaluation, tmp_path, layout):
    source = evaluation.format("latex")
    assert source.startswith(r"\begin{tabular}")
    body = rf"\begin{{table}}\centering {source}\caption{{Scores}}\end{{table}}" + "\n\n" + source
    text = typeset(body, tmp_path, layout)
    for row in evaluation.systems.itertuples():
        for value in (row.precision, row.recall, row.f1, row.f1_low, row.f1_high, row.exact_f1):
            assert text.count(f"{value:.3f}") >= 2


def test_a_row_of_the_main_table_is_one_line_of_an_article(evaluation, tmp_path):
    best = evaluation.systems.iloc[0]
    assert (
        f"{best.system} jaccard {best.precision:.3f} {best.recall:.3f} {best.f1:.3f} "
        f"({best.f1_low:.3f} to {best.f1_high:.3f}) 1 {best.exact_f1:.3f} {best.baseline_f1:.3f}"
    ) in lines_of(typeset(evaluation.format("latex"), tmp_path))


def test_a_wide_table_in_an_article_wraps_before_its_type_is_tiny(tmp_path):
    source = latex(remark=["many words " * 40], size=["SIZE"])
    text = typeset(source.replace("SIZE", r"\csname f@size\endcsname pt"), tmp_path)
    assert float(re.findall(r"([\d.]+)pt", text)[0]) >= 7


def test_our_headings_are_in_words_and_a_users_stay(evaluation):
    assert "exact F1" in evaluation.format("latex")
    assert "exact_f1" in evaluation.format("text")
    for name, table in evaluation.tables().items():
        assert r"\_" not in semgauge.format_table(table[:0], "latex"), name
    source = latex(my_score=[1], p_adjusted=[0.5])
    assert r"my\_score" in source
    assert "corrected p" in source


def test_text_is_set_as_it_was_typed(tmp_path):
    typed = ["a--b", "a---b", '"x"', "''y''", "``z``", "!`", "?`", "<<a>>", ",,", "5'-UTR", "[1]"]
    typed += ["*", "a|b", r"\input{x}", "50% & #1", "$x^2$", "~", "a<b", "ß", "Sjögren", "Ménière"]
    typed += ["TNF-\u03b1", "βγδ", "λ", "Σ", "≥5", "±", "a→b", "a\u2013b", "a\u2014b"]
    text = typeset(latex(text=typed), tmp_path)
    found = [unicodedata.normalize("NFC", line.replace(" ", "")) for line in lines_of(text)]
    assert found[1:] == [cell.replace(" ", "") for cell in typed]


def test_what_the_fonts_lack_is_shown_by_its_number(tmp_path):
    text = typeset(latex(text=["中", "a😀", "\x00", "Ca²⁺"]), tmp_path)
    assert lines_of(text)[1:4] == ["[U+4E2D]", "a[U+1F600]", "[U+0000]"]
    assert "Ca2+" in "".join(text.split())


@pytest.fixture(scope="module")
def hostile_tables():
    awkward = st.sampled_from("\\{}$&#^_~%[]*`'\"<>|-,!? \nWMm@é\u0301\u03b1Ω中😀≤\u2212½…")
    cells = st.one_of(
        st.text(max_size=12),
        st.text(awkward, max_size=40),
        st.text("0123456789abcdefW", min_size=64, max_size=64),
        st.floats().map("{:.3f}".format),
    )
    tables = []

    @settings(max_examples=25)
    @given(st.data(), st.integers(1, 12), st.integers(0, 4))
    def collect(data, columns, rows):
        row = st.lists(cells, min_size=columns, max_size=columns)
        body = [data.draw(row) for _ in range(rows)]
        tables.append(latex_table(data.draw(row), body, [data.draw(cells)]))

    collect()
    # And each character alone and in a run, up to the end of the mathematical signs.
    codes = [*range(0x500), *range(0x1E00, 0x2300)]
    runs = [["".join(map(chr, codes[at : at + 8]))] * 3 for at in range(0, len(codes), 8)]
    wide = [[chr(code) * 30, chr(code) * 4] * 3 for code in range(33, 127)]
    return [*tables, latex_table("abc", runs), latex_table("abcdef", wide)]


@in_each_layout
def test_any_text_compiles_and_fits(hostile_tables, tmp_path, layout):
    assert "The end" in typeset("\n".join(hostile_tables) + "\nThe end", tmp_path, layout)


@in_each_layout
def test_a_long_table_breaks_across_pages_under_its_headings(tmp_path, layout):
    words = ["a few words " * (row % 9) for row in range(299)] + ["very long " * 600]
    source = latex(item=[f"row{row}" for row in range(300)], remark=words)
    text = typeset(source, tmp_path, layout)
    assert sorted(map(int, re.findall(r"row(\d+)", text))) == list(range(300))
    assert text.count("very") == 600
    pages = text.split("\f")[:-1]
    assert len(pages) > 1
    assert all("remark" in page for page in pages)


def test_each_panel_of_a_wide_table_says_which_row_is_which(tmp_path):
    scores = {f"score{n}": [n + 0.1, n + 0.2, n + 0.3] for n in range(30)}
    source = latex(rank=[1, 2, 1], system=["a", "b", "a"], **scores, part=["x", "x", "y"])
    found = {}
    for line in lines_of(typeset(source, tmp_path)):
        system, part, *cells = line.split()
        found.setdefault((system, part), []).extend(cells)
    assert found["system", "part"] == ["rank", *scores]
    assert found["a", "y"] == ["1", *(f"{n}.300" for n in range(30))]
