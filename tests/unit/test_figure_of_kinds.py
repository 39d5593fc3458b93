"""The bars of the figure of kinds, against shares counted by hand and the table's own scores."""

import pandas as pd
import pytest

import semgauge
from helpers import EXAMPLE
from semgauge.report.figures.systems import error_kinds

ONTOLOGY = "".join(
    f"[Term]\nid: T:{term}\nname: {term}\nnamespace: {namespace}\n"
    + (f"is_a: T:{parent}\n\n" if parent else "\n")
    for namespace, term, parent in [
        ("parts", "body", ""),
        ("parts", "fin", "body"),
        ("parts", "tail", "fin"),
        ("parts", "dorsal", "fin"),
        ("acts", "move", ""),
        ("acts", "swim", "move"),
        ("acts", "leap", "move"),
    ]
)


def annotations(**items):
    rows = [(item, f"T:{term}") for item, terms in items.items() for term in terms.split()]
    return pd.DataFrame(rows, columns=["item", "term"])


@pytest.fixture
def drawn(write):
    def evaluate_and_draw(gold, system, **options):
        found = semgauge.evaluate(write("t.obo", ONTOLOGY), gold, {"mine": system}, **options)
        return error_kinds(found.systems, found.matches), found.systems

    return evaluate_and_draw


def bars(axes, row=0):
    """Each kind's share in one row."""
    return {
        kind.get_label(): bar.get_width()
        for kind in axes.containers
        for bar in kind
        if bar.get_center()[1] == pytest.approx(row)
    }


def notes(figure):
    return " ".join(" ".join(text.get_text().split()) for text in figure.texts)


def test_predictions_and_gold_annotations_are_counted_apart(drawn):
    gold = annotations(a="tail dorsal", b="tail", c="swim")
    figure, _ = drawn(gold, annotations(a="tail", b="fin", d="leap"))
    predictions, gold = map(bars, figure.axes)
    assert predictions == pytest.approx({"exact": 1 / 3, "too general": 1 / 3, "spurious": 1 / 3})
    assert gold == dict.fromkeys(["exact", "too general", "sibling", "missed"], 0.25)
    assert [axes.texts[0].get_text() for axes in figure.axes] == ["33%", "25%"]


def test_the_exact_shares_are_exact_precision_and_recall(fish):
    systems = {name: EXAMPLE / f"system_{name}.tsv" for name in ("tagger", "dictionary")}
    found = semgauge.evaluate(fish, EXAMPLE / "gold.tsv", systems, ["lin", "jaccard"])
    figure, scores = error_kinds(found.systems, found.matches), found.systems.set_index("metric")
    for axes, side in zip(figure.axes, ["precision", "recall"], strict=True):
        rows = [bars(axes, row) for row in range(2)]
        assert [row["exact"] for row in rows] == pytest.approx(list(scores[f"exact_{side}"]["lin"]))
        assert [sum(row.values()) for row in rows] == pytest.approx([1, 1])
        assert f"which is exact {side}" in notes(figure)


def test_runs_weigh_alike_however_much_they_predict(drawn):
    runs = [annotations(a="tail"), annotations(a="tail dorsal fin", b="leap")]
    figure, systems = drawn(annotations(a="tail", b="swim"), runs)
    assert bars(figure.axes[0])["exact"] == (1 + 1 / 4) / 2 == systems["exact_precision"].item()
    assert bars(figure.axes[1]) == {"exact": 0.5, "sibling": 0.25, "missed": 0.25}


def test_a_system_that_predicts_nothing_has_missed_everything(drawn):
    figure, _ = drawn(annotations(a="tail"), {"a": []})
    assert [bars(axes) for axes in figure.axes] == [{}, {"missed": 1}]


def test_cafa_has_a_panel_for_each_namespace(drawn):
    system = annotations(a="tail leap").assign(score=0.9)
    figure, _ = drawn(annotations(a="tail swim"), system, preset="cafa")
    exact = [(axes.get_title(), bars(axes)["exact"]) for axes in figure.axes]
    # Terms count with their ancestors: of leap and move, move is right.
    assert sorted(exact) == [("acts", 0.5), ("acts", 0.5), ("parts", 1), ("parts", 1)]
    assert "with its ancestors" in notes(figure)
    assert "which is exact precision" not in notes(figure)


def test_a_mean_over_items_is_not_called_the_share(drawn):
    gold, system = annotations(a="tail", b="swim"), annotations(a="tail dorsal fin", b="swim")
    figure, systems = drawn(gold, system, average="macro")
    assert systems["exact_precision"].item() == pytest.approx(2 / 3)
    assert bars(figure.axes[0])["exact"] == 0.5
    assert "differs from exact precision" in notes(figure)
