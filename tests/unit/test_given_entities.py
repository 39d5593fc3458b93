"""A system's .a2 files refer to the entities of the gold standard's .a1 files."""

import json

import pytest

import semgauge
from helpers import TOY, cli
from semgauge.annotations.store import load_annotations
from semgauge.errors import InputError
from semgauge.ontology.store import save_ontology
from semgauge.steps import read_annotations

GIVEN = "T1\tTitle 0 11\tbee sea dee\nT2\tHabitat 0 3\tbee\nT3\tHabitat 4 7\tsea\n"
GIVEN += "T4\tPhenotype 0 3;8 11\tbee dee\n"


def answers(folder, **terms):
    folder.mkdir(exist_ok=True)
    lines = (
        f"N{n}\tToy Annotation:{key} Referent:T:{term}\n"
        for n, (key, term) in enumerate(terms.items(), 1)
    )
    (folder / "doc.a2").write_text("".join(lines))
    return folder


@pytest.fixture
def gold(tmp_path):
    folder = answers(tmp_path / "gold", T2="B", T3="C")
    (folder / "doc.a1").write_text(GIVEN)
    (folder / "doc.txt").write_text("bee sea dee")
    return folder


def test_an_a2_alone_scores_as_it_does_beside_its_a1(gold, tmp_path):
    alone, beside = (answers(tmp_path / name, T2="B", T3="D", T4="D") for name in "ab")
    (beside / "doc.a1").write_text(GIVEN)
    result = semgauge.evaluate(None, gold, {"alone": alone, "beside": beside}, "exact")
    assert result.systems["precision"].tolist() == pytest.approx([1 / 3] * 2)
    assert result.systems["recall"].tolist() == [0.5] * 2
    assert result.systems["doubts"].tolist() == [0, 0]
    assert result.notices.query("code == 'entities_from_gold'")["annotations"].tolist() == [3]


def test_the_workflow_keeps_the_entities_between_its_steps(gold, tmp_path):
    (tmp_path / "toy.obo").write_text(TOY)
    save_ontology(tmp_path / "toy", semgauge.read_ontology(tmp_path / "toy.obo"))

    def step(source, name, truth):
        read_annotations.run(
            source=source,
            ontology=tmp_path / "toy",
            gold=truth,
            layout_file=[],
            annotations=tmp_path / f"{name}.json",
            name=name,
            layout=None,
            prefix={},
        )
        return tmp_path / f"{name}.json"

    stored = step(gold, "gold", [])
    system = load_annotations(step(answers(tmp_path / "s", T4="D"), "s", [stored]))
    assert system.frame[["spans", "text"]].to_numpy().tolist() == [["0-3;8-11", "bee dee"]]
    assert system.rows["type"].tolist() == ["Phenotype"]

    older = json.loads(stored.read_text())
    del older["given_entities"], older["row_word"]
    stored.write_text(json.dumps(older))
    assert load_annotations(stored).frame["term"].tolist() == ["T:B", "T:C"]


def test_inspect_takes_them_from_its_gold_standard(gold, tmp_path):
    shown = cli("inspect", answers(tmp_path / "s", T3="C"), "--gold", gold).output
    assert "sea" in shown and "took the gold standard's" in shown


def test_the_error_names_the_missing_file_or_entity(gold, tmp_path):
    with pytest.raises(InputError, match=r"line 1: T2 .* no doc\.a1 beside this file or in a gold"):
        semgauge.read_annotations(answers(tmp_path / "s", T2="B"))
    with pytest.raises(InputError, match=r"T9 .* nor the gold standard's doc\.a1 has it"):
        semgauge.evaluate(None, gold, {"s": answers(tmp_path / "s", T9="B")}, "exact")


def test_a_systems_own_entity_is_never_replaced(gold, tmp_path):
    system = answers(tmp_path / "s", T2="B", T3="C")
    with (system / "doc.a2").open("a") as file:
        file.write("T2\tHabitat 8 11\tdee\n")
    assert semgauge.evaluate(None, gold, {"s": system}, "exact").systems["f1"].item() == 0.5
