"""What scoring does otherwise for token tags."""

import pandas as pd
import pytest
from seqeval.metrics import f1_score

import semgauge
from helpers import TREE


def test_with_no_ontology_a_suffix_stays_as_written():
    gold = [["B-WORK_OF_ART", "B-PER", "B-a|b", "O"]]
    system = [["B-WORK_OF_ART", "B-per", "B-a|b", "O"]]
    found = semgauge.evaluate(None, gold, {"s": system}, "exact", by="type")
    assert found.systems["f1"].item() == pytest.approx(f1_score(gold, system)) == 2 / 3
    assert set(found.matches["gold_term"]) >= {"WORK_OF_ART", "PER", "a|b"}
    assert set(found.breakdown["value"]) == {"WORK_OF_ART", "PER", "a|b"}


def test_no_context_is_cut_by_tokens_and_an_id_is_no_missing_type():
    gold, system = [["B-T:B", "B-T:C", "O"]], [["B-T:B", "O", "O"]]
    found = semgauge.evaluate(TREE, gold, {"s": system}, text={"1": "bee sea and"})
    assert "context" not in found.matches
    assert found.notices.empty


def test_a_training_loop_may_stop_early():
    gold = [["B-X", "O"], ["O", "B-X"], ["B-X"]]
    evaluator = semgauge.Evaluator(None, gold, "exact", items="predicted")
    assert evaluator.score([["B-X", "O"], ["O", "O"]])["recall"].item() == 0.5


def test_a_short_or_unspaced_sentence_is_no_name_of_an_item():
    rows = [("Denies HIV", "Denies", "O"), ("Denies HIV", "HIV", "B-X")]
    rows += [("张三患病", "张三", "B-X"), ("张三患病", "患病", "O")]
    table = pd.DataFrame(rows, columns=["sentence", "token", "tag"])
    found = semgauge.evaluate(None, table, {"s": table}, "exact", no_text=True)
    assert found.items["item"].tolist() == ["1", "2"]
