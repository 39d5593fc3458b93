"""Tables of codes as hospitals and coding benchmarks keep them."""

import io

import pandas as pd
import pytest

import semgauge
from helpers import doubts_in

CODES = ["428.0", "401.9", "486", "250.00", "038.9", "V58.61"]
GOLD = {"a": "428.0", "b": "401.9", "c": "486"}


@pytest.fixture
def icd9(tmp_path):
    path = tmp_path / "CMS32_DESC_LONG_DX.txt"
    path.write_text("".join(f"{code.replace('.', ''):6}Some disease {code}\n" for code in CODES))
    return path


def scored(ontology, gold, system, **options):
    found = semgauge.evaluate(ontology, gold, {"s": system}, "exact", **options)
    return found.systems["f1"][0], doubts_in(found)


def test_admissions_within_a_patient_are_a_doubt(icd9):
    rows = [(n, 100 + n // 4, 1700 + n // 2, 1 + n % 2, CODES[n % 5]) for n in range(40)]
    table = pd.DataFrame(rows, columns=["ROW_ID", "SUBJECT_ID", "HADM_ID", "SEQ_NUM", "ICD9_CODE"])
    assert scored(icd9, table, table)[1] == {"finer_key"}
    assert scored(None, table, table, column="item=HADM_ID") == (1, set())


@pytest.mark.parametrize("has_ontology", [True, False])
def test_codes_that_were_stored_as_numbers_are_a_doubt(icd9, has_ontology):
    ontology, text = icd9 if has_ontology else None, "item,code\na,428.0\nb,401.9\nc,486\n"
    for system in (pd.read_csv(io.StringIO(text)), {k: [float(v)] for k, v in GOLD.items()}):
        assert scored(ontology, GOLD, system)[1] == {"codes_as_numbers"}
    assert scored(ontology, GOLD, pd.read_csv(io.StringIO(text), dtype=str)) == (1, set())
    assert scored(ontology, GOLD, {"b": "401.9", "c": "486"}) == (0.8, set())


def test_a_long_id_does_not_survive_as_a_float():
    gold = pd.DataFrame({"item": ["a", "b"], "term": ["15698561000119104", "22298006"]})
    assert "codes_as_numbers" in scored(None, gold, gold.astype({"term": float}))[1]


def test_a_column_of_dotted_codes_is_no_score(icd9, tmp_path):
    gold = {str(1700 + n): [CODES[n % 6], CODES[(n + 1) % 6]] for n in range(30)}
    (path := tmp_path / "p.psv").write_text("".join(f"{k}|{a}|{b}\n" for k, (a, b) in gold.items()))
    f1, doubts = scored(icd9, gold, path)
    assert f1 == 1 or doubts == {"unread_ids"}
    assert scored(icd9, gold, path, column="s:term=2+3") == (1, set())


def test_a_trailing_dot_is_no_doubt(icd9):
    assert scored(icd9, GOLD, GOLD | {"c": "486."}) == (1, set())


def test_edges_between_codes_are_no_list_of_codes(tmp_path):
    (path := tmp_path / "edges.txt").write_text("A01 root\nB01 root\nC01 root\nA02 A01\n")
    assert ("A02", "is_a", "A01") in semgauge.read_ontology(path).edges


@pytest.mark.parametrize("has_ontology", [True, False])
def test_a_lost_leading_zero_is_a_doubt_on_either_side(icd9, has_ontology):
    ontology, whole = icd9 if has_ontology else None, {"a": "0389", "b": "4019", "c": "V5861"}
    cut = whole | {"a": "389"}
    for gold, system in ((whole, cut), (cut, whole)):
        assert scored(ontology, gold, system)[1] == {"codes_as_numbers"}
    assert scored(ontology, whole, whole | {"a": "4280"})[1] == set()
    assert scored(ontology, whole, {k: f"ICD9CM:{code}" for k, code in cut.items()})[1] == set()
    assert scored(ontology, cut, cut)[1] == ({"codes_as_numbers"} if has_ontology else set())


@pytest.mark.parametrize("header", ["ROW_ID,ICD9_CODE,TITLE\n", ",code,title\n", ""])
def test_row_numbers_are_no_codes(tmp_path, header):
    codes = "9604", "9671", "0010", "3893"
    rows = (f"{n + 96 * bool(header)},{code},Some procedure\n" for n, code in enumerate(codes))
    (path := tmp_path / "D_ICD_PROCEDURES.csv").write_text(header + "".join(rows))
    assert sorted(semgauge.read_ontology(path).labels) == ["00.10", "38.93", "96.04", "96.71"]


def test_with_no_dots_a_category_may_be_a_procedure(icd9, tmp_path):
    (procedures := tmp_path / "SG.proc").write_text("486 Other resection\n3893 Venous catheter\n")
    dotted, plain = {"a": "486", "b": "38.93"}, {"a": "486", "b": "3893"}
    assert scored([icd9, procedures], dotted, dotted) == (1, set())
    assert scored([icd9, procedures], dotted, plain)[1] == {"code_of_two_lists"}


def test_edges_from_codes_to_their_categories(tmp_path):
    (path := tmp_path / "edges.tsv").write_text("401.9\t401\n401.1\t401\n428.0\t428\n")
    assert ("428.0", "is_a", "428") in semgauge.read_ontology(path).edges


@pytest.mark.parametrize("second", [("20703", "13111"), ("401", "428"), ("I10", "I509")])
def test_codes_are_no_row_numbers(tmp_path, second):
    text = "code,more,title\n4019,{},Essential hypertension\n4280,{},Heart failure\n"
    (path := tmp_path / "list_DX.csv").write_text(text.format(*second))
    assert sorted(semgauge.read_ontology(path).labels) == ["401.9", "428.0"]


@pytest.mark.parametrize(("wanted", "given"), [("041.11", "411.1"), ("GO:0007165", "7165")])
def test_other_codes_with_the_same_digits_lost_no_zero(wanted, given):
    assert scored(None, {"a": wanted, "b": "401.9"}, {"a": given, "b": "401.9"}) == (0.5, set())
