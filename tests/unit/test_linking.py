"""The rules of entity linking, on cases worked by hand and against plain restatements of them."""

from collections import defaultdict
from itertools import product

import numpy as np
import pandas as pd
import pytest

import semgauge
from helpers import TREE, doubts_in, items

# By jaccard: B and C earn 1/2, B and A 2/3, and B and D 1/4.
SPANS = ["item", "start", "end", "term", "type"]


def mentions(*rows):
    """Each row is `start end terms [type]`, in one document."""
    cells = [[*row.split(), "X"][:4] for row in rows]
    return pd.DataFrame(
        [
            (
                "d",
                int(start),
                int(end),
                "|".join(f"T:{t}" for t in ids) if ids != "-" else "-1",
                kind,
            )
            for start, end, ids, kind in cells
        ],
        columns=SPANS,
    )


def row(gold, system, metric="exact", **options):
    return semgauge.Evaluator(TREE, gold, metric, **options).score(system).iloc[0]


def scored(gold, system, metric="exact", **options):
    return semgauge.evaluate(TREE, gold, {"s": system}, metric, resamples=100, **options)


def test_the_best_alternative_counts_and_hedging_costs_precision():
    gold = mentions("0 5 BD", "10 15 BD", "20 25 BD")
    system = mentions("0 5 D", "10 15 C", "20 25 BD")
    assert row(gold, system)[["recall", "gold"]].tolist() == [3 / 6, 6]
    found = row(gold, system, "jaccard", gold_ids="any")
    assert found[["precision", "recall", "exact_precision", "exact_recall", "gold"]].tolist() == (
        pytest.approx([2.5 / 4, 2.5 / 3, 2 / 4, 2 / 3, 3])
    )
    matches = scored(gold, system, "jaccard", gold_ids="any").matches
    assert sorted(matches["kind"]) == ["exact", "exact", "sibling", "spurious"]
    assert set(matches["gold_term"]) == {"T:B | T:D", ""}


def test_without_spans_a_cell_is_a_mention_or_else_an_item_is():
    system = {"x": "T:B", "y": "T:D"}
    by_item = {"x": ["T:B", "T:C"], "y": ["T:D"]}
    assert row(by_item, system, gold_ids="any")["f1"] == 1
    by_cell = pd.DataFrame({"item": ["x", "x", "y"], "term": ["T:B|T:C", "T:A", "T:D"]})
    found = scored(by_cell, system, gold_ids="any")
    assert found.systems["recall"][0] == pytest.approx(2 / 3)
    assert "each row's ids are alternatives" in set(found.notices["action"])


@pytest.mark.parametrize(
    ("span", "tolerance", "f1"),
    [("4 7", 1, 1), ("5 8", 1, 1), ("4 8", 1, 0), ("4 8", 2, 1), ("7 9", 3, 0), ("7 9", 4, 1)],
)
def test_the_tolerance_is_for_both_boundaries_in_all(span, tolerance, f1):
    found = row(mentions("5 7 B"), mentions(f"{span} B"), spans="strict", tolerance=tolerance)
    assert found["f1"] == found["exact_f1"] == f1


def test_the_tolerance_covers_inner_boundaries_and_no_gold_mention_is_found_twice():
    def table(*spans):
        return pd.DataFrame({"item": "d", "spans": spans, "term": "T:B"})

    options = {"spans": "strict", "tolerance": 1}
    for spans, f1 in {"0-4;8-12": 1, "0-4;7-12": 0, "0-12": 0, "1-3;8-12": 1}.items():
        assert row(table("0-3;8-12"), table(spans), **options)["f1"] == f1
    twice = row(table("0-9"), table("0-9", "1-9"), **options)
    assert twice["precision"] == twice["exact_precision"] == 0.5


def test_an_unlinked_mention_is_wrong_but_not_a_part_of_a_composite():
    gold, system = mentions("0 5 B", "10 15 C", "20 25 -"), mentions("0 5 B", "10 15 -", "20 25 -")
    system.loc[0, "term"] += "|-1"
    assert row(gold, system)["precision"] == 1
    assert row(gold, system, unlinked="wrong")[["precision", "recall"]].tolist() == [1 / 3, 1 / 2]
    by_item = pd.DataFrame({"item": ["x", "y", "z"], "term": ["T:B", "-1", ""]})
    assert row(items(x="B", y="C", z="D"), by_item, unlinked="wrong")["precision"] == 1 / 3


def test_types_must_agree_whatever_their_case():
    gold = mentions("0 5 B Gene", "10 15 C Gene", "10 15 C Disease")
    system = mentions("0 5 B gene", "10 15 C Species")
    assert row(gold, system)["f1"] == 1
    found = scored(gold, system, match_type=True)
    assert found.systems.loc[0, ["precision", "recall"]].tolist() == [1 / 2, 1 / 3]
    assert sorted(found.matches["kind"]) == ["exact", "missed", "wrong type"]


def test_by_concept_by_hand():
    """B: precision 1/2, recall 1/2. A and C are on one side each, and D is right."""
    gold, system = items(w="B", x="B", y="A", z="D"), items(w="B", x="C", y="B", z="D")
    assert row(gold, system, average="concept")["f1"] == pytest.approx((0.5 + 1) / 4)
    found = row(gold, system, "jaccard", average="concept")
    precision, recall = ((1 + 2 / 3) / 2 + 1) / 4, ((1 + 1 / 2) / 2 + 1) / 4
    assert found[["precision", "recall"]].tolist() == pytest.approx([precision, recall])
    assert found["exact_f1"] == pytest.approx(1.5 / 4)


def random_mentions(rng, size=60):
    starts = rng.integers(0, 6, size) * 10 + rng.integers(0, 2, size)
    ids = [sorted(set(rng.choice(list("ABCDE"), rng.integers(1, 3)))) for _ in range(size)]
    return pd.DataFrame(
        {
            "item": rng.integers(0, 8, size).astype(str),
            "start": starts,
            "end": starts + rng.integers(4, 7, size),
            "term": ["|".join(f"T:{t}" for t in own) for own in ids],
            "type": rng.choice(["Gene", "Disease"], size),
        }
    )


def as_hunflair2(gold, system):
    sides = [
        {(r.item, r.type, r.start, r.end): set(r.term.split("|")) for r in table.itertuples()}
        for table in (system, gold)
    ]
    earned = [defaultdict(list), defaultdict(list)]
    for own, other, found in zip(sides, sides[::-1], earned, strict=True):
        for (item, kind, start, end), ids in own.items():
            near = ((0, 0), (0, 1), (0, -1), (1, 0), (-1, 0))
            is_right = any(
                ids & other.get((item, kind, start + a, end + b), set()) for a, b in near
            )
            for key in ("all", *ids):
                found[key].append(is_right)
    micro = [np.mean(found.pop("all")) for found in earned]
    terms, both = earned[0].keys() | earned[1].keys(), earned[0].keys() & earned[1].keys()
    return micro, [sum(np.mean(found[t]) for t in both) / len(terms) for found in earned]


@pytest.mark.parametrize("seed", range(5))
def test_hunflair2_against_its_rule_restated(seed):
    rng = np.random.default_rng(seed)
    gold, system = random_mentions(rng), random_mentions(rng)
    system.loc[:5, "term"] = "-1"
    for average, expected in zip(("micro", "concept"), as_hunflair2(gold, system), strict=True):
        found = row(gold, system, "jaccard", preset="hunflair2", average=average)
        assert found[["exact_precision", "exact_recall"]].tolist() == pytest.approx(expected)
        assert found["f1"] > found["exact_f1"]


# In neither can two pairings earn the same in all and yet credit different terms.
@pytest.mark.parametrize("rules", [{"gold_ids": "any", "matching": "best"}, {"level": "document"}])
def test_fmax_by_concept_is_the_best_of_every_threshold(rules):
    rng = np.random.default_rng(0)
    gold, system = random_mentions(rng), random_mentions(rng)
    system["score"] = rng.integers(1, 7, len(system)) / 10
    options = {"average": "concept", **rules}
    curve = scored(gold, system, "jaccard", **options).curves
    at = [row(gold, system, "jaccard", threshold=t, **options)["f1"] for t in curve["threshold"]]
    assert curve["f1"].tolist() == pytest.approx(at)
    assert row(gold, system, "jaccard", **options)["fmax"] == pytest.approx(max(at))


def test_biotope_by_hand():
    """Wang's measure at 0.65: B and C share A and R, and B and D share R."""
    siblings, cousins = (0.65 + 0.4225) / 2.0725, (0.4225 + 0.65) / (2.0725 + 1.65)
    gold = mentions("0 5 BD Habitat", "0 5 C Phenotype", "10 15 B Habitat", "20 25 B Habitat")
    system = mentions("0 5 B Habitat", "0 5 B Phenotype", "10 15 BC Habitat", "30 35 B Habitat")
    entities = [(1 + cousins + 1) / 3, siblings, (1 + 1 + siblings) / 3, 0]
    found = scored(gold, system, None, preset="biotope", by="type")
    assert found.systems["mean_similarity"][0] == pytest.approx(np.mean(entities))
    assert found.breakdown["mean_similarity"][1] == pytest.approx(siblings)


def test_iou_by_hand():
    """The later row takes 5 to 10 from B. So B has 5 of 10, C 0 of 10, and D 0 of 5."""
    gold, system = mentions("0 10 B", "5 15 C"), mentions("0 10 B", "10 15 D")
    found = row(gold, system, "jaccard", measure="iou")
    assert found["exact_iou"] == pytest.approx(0.5 / 3)
    assert found["iou"] == pytest.approx(((5 + 2.5) / 10 + (2.5 + 1.25) / 10 + 1.25 / 5) / 3)
    again = mentions("0 10 B", "5 15 C", "0 10 B")
    assert row(again, system, measure="iou")["iou"] == pytest.approx(1 / 3)
    either = row(mentions("0 10 BC"), mentions("0 5 C"), measure="iou", gold_ids="any")
    assert either["iou"] == 0.5


@pytest.mark.parametrize("seed", range(3))
def test_iou_against_painted_characters(seed):
    rng = np.random.default_rng(seed)
    tables = [random_mentions(rng).assign(term=lambda t: t["term"].str[:3]) for _ in range(2)]
    painted = np.full((2, 8, 70), "", dtype=object)
    for side, table in zip(painted, tables, strict=True):
        for one in table.itertuples():
            side[int(one.item), one.start : one.end] = one.term
    masks = [painted == term for term in set(painted.ravel()) - {""}]
    expected = np.mean([mask.all(axis=0).sum() / mask.any(axis=0).sum() for mask in masks])
    assert row(*tables, measure="iou")["iou"] == pytest.approx(expected)


def test_ancestors_by_hand():
    """Gold has A and B, then D and an unknown id. The system has A and C, then the root."""
    gold, system = items(x="B", y="DZ"), items(x="C", y="R")
    found = scored(gold, system, None, ancestors=True)
    assert found.systems.loc[0, ["metric", "precision", "recall"]].tolist() == ["exact", 0.5, 0.25]
    assert "the term is a root" in set(found.notices["problem"])
    ranked = {"x": {"T:C": 0.2, "T:B": 0.9, "T:D": 0.5}}
    for cut in ({"top": 1}, {"threshold": 0.6}):
        assert row(items(x="B"), ranked, ancestors=True, **cut)[["f1", "fmax"]].tolist() == [1, 1]
    denied = pd.DataFrame({"item": "x", "term": ["T:B"], "negated": "yes"})
    assert row(denied, denied.assign(term="T:C"), ancestors=True)["f1"] == 0


def test_a_shared_ancestor_counts_in_each_part():
    gold = pd.DataFrame({"item": "x", "term": ["T:B", "T:C"], "source": ["one", "two"]})
    parts = scored(gold, items(x="B"), ancestors=True, by="source").breakdown
    assert parts[["gold", "recall"]].to_numpy().tolist() == [[2, 1], [2, 0.5]]


@pytest.mark.parametrize("metric", ["exact", "jaccard", "lin"])
def test_undirected_relations_earn_what_the_better_order_does(metric):
    gold = pd.DataFrame({"item": ["x", "y"], "a": ["T:B", "T:B"], "b": ["T:D", "T:D"]})
    straight = gold.assign(a=["T:B", "T:C"])
    swapped = straight.assign(a=straight["b"], b=straight["a"])
    expected = row(gold, straight, metric, slot=["a", "b"])["f1"]
    assert row(gold, swapped, metric, slot=["a", "b"])["f1"] < expected
    both = pd.concat([swapped, swapped[:1].assign(a="T:B", b="T:D")])
    found = row(gold, both, metric, slot=["a", "b"], undirected=True)
    assert found[["f1", "exact_f1", "predicted"]].tolist() == pytest.approx([expected, 0.5, 2])


@pytest.mark.parametrize(
    ("chosen", "expected"),
    [
        ("all", (1 / 3, 1 / 3, 4)),
        ("gold", (1 / 2, 1 / 3, 3)),
        ("predicted", (1 / 3, 1 / 2, 3)),
        (["x", "Z"], (1, 1 / 2, 2)),
        (["x", "extra"], (1 / 2, 1, 2)),
    ],
)
def test_which_items_count(chosen, expected):
    found = scored(items(x="B", y="C", z="D"), items(x="B", y="D", extra="A"), items=chosen)
    assert tuple(found.systems.loc[0, ["precision", "recall", "units"]]) == pytest.approx(expected)
    assert len(found.items) == expected[2]


@pytest.mark.parametrize(
    "content",
    [
        "# the test split\ncase 1\ncase 2\n",
        "\ufeffItem\r\n\r\ncase 1\r\nCASE 2",
        "Test split\nn;note_id\n1;case 1\n2;case 2\n",
    ],
)
def test_a_list_of_items_as_people_save_it(tmp_path, content):
    (path := tmp_path / "test.csv").write_text(content)
    gold = {"case 1": "T:B", "case 2": "T:C", "case 3": "T:D"}
    found = scored(gold, gold | {"case 3": "T:A"}, items=path)
    assert found.systems.loc[0, ["f1", "units"]].tolist() == [1, 2]
    assert "listed_not_in_gold" not in set(found.notices["code"])


def test_an_empty_list_of_items_is_refused(tmp_path):
    (path := tmp_path / "test.txt").write_text("\n")
    with pytest.raises(semgauge.InputError, match=r"empty|lists no items"):
        scored(items(x="B"), items(x="B"), items=path)


def test_each_items_score():
    found = scored(items(x="BD", y="C", z=""), items(x="C", z="A"), "jaccard").items
    assert found.iloc[:, 2:].fillna(-1).round(3).to_numpy().tolist() == [
        ["x", 0.5, 0.375, 0.429, 2, 1],
        ["y", -1, 0, 0, 1, 0],
        ["z", 0, -1, 0, 0, 1],
    ]


def test_seen_and_unseen_terms():
    gold, system = items(w="B", x="B", y="C", z="D"), items(w="B", x="B", y="B", z="D")
    parts = scored(gold, system, train={"t": ["T:B", "T:A"]}, by="seen").breakdown
    assert parts[["value", "precision", "recall", "gold"]].to_numpy().tolist() == [
        ["seen", 2 / 3, 1, 2],
        ["unseen", 1, 1 / 2, 2],
    ]
    headed = pd.DataFrame({"item": ["x", "y"], "term": "T:B", "seen": ["once", "twice"]})
    assert scored(headed, items(x="B"), by="seen").breakdown["value"].tolist() == ["once", "twice"]


def test_by_term_is_the_same_in_every_format(tmp_path):
    tables = mentions("0 5 B", "10 15 C", "20 25 B"), mentions("0 5 B", "10 15 B", "30 35 C")
    expected = scored(*tables, by="term").breakdown
    assert expected[["value", "precision", "recall"]].to_numpy().tolist() == [
        ["T:B", 1, 0.5],
        ["T:C", 0, 0],
    ]
    paths = tmp_path / "gold.pubtator", tmp_path / "system.pubtator"
    for path, table, prefix in zip(paths, tables, ("T:", "t:"), strict=True):
        lines = (
            f"d\t{r.start}\t{r.end}\tfive.\tX\t{prefix}{r.term[2:]}\n" for r in table.itertuples()
        )
        path.write_text("".join(lines))
    for gold, system in product((tables[0], paths[0]), (tables[1], paths[1])):
        pd.testing.assert_frame_equal(scored(gold, system, by="term").breakdown, expected)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"tolerance": 1}, "--tolerance goes with --spans strict"),
        ({"match_type": True}, "--match-type compares types, and gold standard states none"),
        ({"measure": "iou"}, "--measure iou needs spans, and gold standard has none"),
        ({"measure": "map"}, "--measure map needs a score or rank"),
        ({"measure": "precision_at_K"}, "no 'precision_at_k'.*precision_at_5"),
        ({"by": "seen"}, "--train"),
        ({"items": ["nowhere"]}, "--items lists none of the gold standard's"),
        ({"ancestors": True, "gold_ids": "any"}, "cannot go with --gold-ids any"),
        ({"slot": ["term"], "undirected": True}, "swaps two arguments"),
        ({"preset": "hunflair2", "tolerance": 3}, "fixes --tolerance"),
    ],
)
def test_an_option_that_the_files_cannot_support(options, message):
    table = pd.DataFrame({"item": ["x"], "term": ["T:B"]})
    with pytest.raises(semgauge.InputError, match=message):
        scored(table, table, **options)


@pytest.mark.parametrize(
    "options",
    [
        {"gold_ids": "any", "unlinked": "wrong", "match_type": True, "average": "concept"},
        {"spans": "strict", "tolerance": 2, "measure": "iou,map,precision_at_2", "items": "gold"},
        {"ancestors": True, "items": "predicted", "level": "document"},
        {"preset": "hunflair2", "measure": "iou", "threshold": 0.2},
    ],
)
def test_options_reach_the_intervals_the_tests_the_breakdown_and_the_page(tmp_path, options):
    rng = np.random.default_rng(0)
    gold, *runs = (random_mentions(rng, 40) for _ in range(4))
    runs = [run.assign(score=rng.random(len(run))) for run in runs]
    found = semgauge.evaluate(
        *(TREE, gold, {"one": runs[0], "two": runs[1:]}, "exact,wang"),
        **{"by": ["type", "term", "branch", "seen"], "train": items(t="B"), "resamples": 100},
        **options,
    )
    measures = found.measures
    assert ((measures["low"] <= measures["value"]) & (measures["value"] <= measures["high"])).all()
    assert set(found.measure_differences["measure"]) == set(measures["measure"])
    assert set(found.breakdown["by"]) == {"type", "term", "branch", "seen"}
    f1 = found.systems.pivot(index="system", columns="metric", values="f1")
    assert (f1["wang"] > f1["exact"]).all()
    semgauge.write_report(found, tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text()
    for name, heading in {"iou": "exact IoU", "map": "MAP", "at_2": "precision at 2"}.items():
        assert (heading in page) == (name in options.get("measure", ""))


def test_filters_do_not_change_what_a_mention_is():
    rows = [("x", "T:B", "Chemical"), ("x", "T:C", "Chemical"), ("x", "T:A|T:D", "Disease")]
    gold = pd.DataFrame(rows, columns=["item", "term", "type"])
    assert row(gold, gold[:1], gold_ids="any", type="Chemical")["recall"] == 0.5


def test_an_unlinked_mention_is_wrong_in_any_branch_and_is_not_said_to_be_left_out():
    gold, system = mentions("0 5 B", "10 15 C"), mentions("0 5 B", "10 15 -")
    found = scored(gold, system, unlinked="wrong", under="T:A")
    assert found.systems["precision"][0] == 0.5
    assert "no_term_id" not in set(found.notices["code"])


@pytest.mark.parametrize("options", [{"preset": "hunflair2"}, {"measure": "iou"}])
def test_the_later_row_is_not_the_worst_candidate_in_silence(options):
    gold, system = mentions("0 5 B"), mentions("0 5 B", "0 5 D").assign(rank=[1, 2])
    column = options.get("measure", "f1")
    assert row(gold, system, **options)[[column, "doubts"]].tolist() == [0, 1]
    assert row(gold, system, top=1, **options)[[column, "doubts"]].tolist() == [1, 0]
    assert row(gold, system.assign(rank=[2, 1]), top=1, **options)[column] == 0


def test_by_concept_each_term_has_its_own_scores():
    gold = mentions("0 5 B", "10 15 B", "20 25 B", "30 35 B")
    system = mentions("0 5 B", "10 15 B", "20 25 C", "30 35 D", "40 45 B")
    options = {"by": "term", "measure": "iou"}
    parts = scored(gold, system, average="concept", **options).breakdown.set_index("value")
    assert parts.loc["T:B", ["precision", "recall", "iou"]].tolist() == [2 / 3, 1 / 2, 2 / 5]
    assert "iou" not in scored(gold, system, **options).breakdown


def test_iou_of_a_type_counts_a_span_of_the_wrong_type():
    gold, system = mentions("0 5 B X", "10 15 C Y"), mentions("0 5 B Y", "10 15 C Y")
    assert scored(gold, system, measure="iou", by="type").breakdown["iou"].tolist() == [0, 0.5]


def test_the_ancestors_of_a_seen_term_are_seen():
    gold = items(x="B", y="D")
    parts = scored(gold, gold, ancestors=True, train=items(t="C"), by="seen").breakdown
    assert parts[["value", "gold"]].to_numpy().tolist() == [["seen", 1], ["unseen", 2]]


def test_training_terms_in_every_form(tmp_path):
    gold = items(x="B", y="C", z="D")
    (listed := tmp_path / "codes.txt").write_text("code\nT:B\n\nT:C \n")
    (table := tmp_path / "train.tsv").write_text("item\tterm\nt\tT:B\n")
    frame = pd.DataFrame({"term": ["T:B", "T:C"]})
    in_lists = [["T:B", "T:C"]], [["T:B"], ["T:B", "T:C"]], [["u", "T:B"], ["v", "T:C"]]
    in_pandas = frame, frame["term"], frame["term"].unique()
    plain = listed, ["T:B", "T:C"], {"T:B", "T:C"}, [table, items(u="C")]
    for train in (*plain, *in_lists, *in_pandas):
        assert scored(gold, gold, train=train, by="seen").breakdown["gold"].tolist() == [2, 1]
    with pytest.raises(semgauge.InputError, match=r"no annotation has the type X.*it has Y"):
        scored(*[mentions("0 5 B")] * 2, train=mentions("0 5 B Y"), by="seen", type="X")


def test_training_codes_that_are_spelt_otherwise_are_a_doubt():
    gold = pd.DataFrame({"item": range(9), "term": [f"E1{n}.9" for n in range(9)]})
    train = gold.assign(term=gold["term"].str.replace(".", ""))
    found = semgauge.evaluate(None, gold, {"s": gold}, "exact", train=train, by="seen")
    assert found.systems["doubts"][0] == 1


def test_no_text_withholds_a_phrase_that_stands_for_a_term():
    system = {"x": "T:B", "y": "John Smith"}
    parts = scored(items(x="B"), system, by="term", no_text=True).breakdown
    assert parts["value"].tolist() == ["(withheld)", "T:B"]
    gold = pd.DataFrame({"item": ["x"], "concept_id": ["T:B"]})
    system = pd.DataFrame(system.items(), columns=gold.columns)
    parts = scored(gold, system, by="concept_id", no_text=True).breakdown
    assert parts["value"].tolist() == ["(withheld)", "T:B"]


def typed(*rows):
    return pd.DataFrame([row.split() for row in rows], columns=["item", "type", "term"])


@pytest.mark.parametrize(("ours", "theirs"), [("NCBIGene:", ""), ("", "NCBIGene:"), ("G:", "g:")])
def test_an_id_that_the_gold_standard_lacks_is_seen_in_any_spelling(ours, theirs):
    gold = typed(f"a Gene {ours}7157", f"b Gene {ours}672", "b SNP dbSNP:4444")
    system = typed(f"a Gene {theirs}7157", f"b Gene {theirs}1956", f"b Gene {theirs}25")
    train = [f"{ours}7157", f"{ours}1956"]
    found = semgauge.evaluate(
        None, gold, {"s": system}, "exact", type="Gene", train=train, by="seen"
    )
    assert found.breakdown[["predicted", "precision"]].to_numpy().tolist() == [[2, 0.5], [1, 0]]


@pytest.mark.parametrize(
    ("train", "seen"), [("MESH:C000009", 2), ("C000009", 2), ("OTHER:C000009", 1), ("C000008", 1)]
)
def test_an_id_under_another_prefix_is_not_seen(train, seen):
    gold, system = {"a": ["D000001", "C000002"]}, {"a": ["MESH:D000001", "MESH:C000009"]}
    found = semgauge.evaluate(
        None, gold, {"s": system}, "exact", train=["D000001", train], by="seen"
    )
    assert found.breakdown["predicted"].tolist() == [seen, 2 - seen]


@pytest.mark.parametrize(
    ("terms", "train"),
    [
        (["401", "428"], [[427, "401"], [428, "250"]]),
        (["sci.space", "rec.autos"], ["sci.space", "comp.graphics"]),
        (["T:B", "T:C"], pd.DataFrame({"term": [{"T:B"}]}, index=pd.Index(["t"], name="item"))),
        (["T:B", "T:C"], pd.DataFrame({"item": ["t"]}, index=pd.Index(["T:B"], name="term"))),
    ],
)
def test_training_annotations_are_not_taken_for_lists_of_terms_or_files(terms, train):
    gold = dict(zip(["101", "102"], terms, strict=True))
    found = semgauge.evaluate(None, gold, {"s": gold}, "exact", train=train, by="seen")
    assert found.breakdown["gold"].tolist() == [1, 1]


def test_a_gene_and_a_taxon_of_one_number_are_a_doubt_where_terms_are_counted():
    gold = typed("a Gene 10090", "b Species 10090")
    for options, doubts in (({}, set()), ({"average": "concept"}, {"number_of_two_types"})):
        assert doubts_in(semgauge.evaluate(None, gold, {"s": gold}, "exact", **options)) == doubts


def test_short_numbers_that_the_gold_standard_has_are_no_doubt():
    gold = {"a": "NCBIGene:7157", "b": "NCBIGene:672", "c": "NCBIGene:675"}
    found = semgauge.evaluate(None, gold, {"s": {"a": "7157", "b": "19", "c": "675"}}, "exact")
    assert found.systems["f1"][0] == pytest.approx(2 / 3) and not doubts_in(found)


def test_two_spellings_of_a_wrong_term_are_one_part():
    system = {"a": "MESH:D000001", "b": "D000009", "c": "MESH:D000009"}
    found = semgauge.evaluate(None, {"a": "MESH:D000001"}, {"s": system}, "exact", by="term")
    assert found.breakdown["predicted"].tolist() == [1, 2]


def test_a_listed_document_takes_in_the_sentences_that_only_the_system_has():
    def sentences(*rows):
        return pd.DataFrame([r.split() for r in rows], columns=["document", "sentence_id", "term"])

    right = "d1 s1 T:B", "d1 s2 T:C", "d2 s1 T:B"
    system = sentences(*right, "d1 s3 T:B", "d1 s4 T:B", "d2 s5 T:B")
    assert row(sentences(*right), system, items=["d1"])[["precision", "gold"]].tolist() == [0.5, 2]


def test_cafa_on_the_predicted_items_is_cafa_on_those_alone():
    system = {"x": {"T:B": 0.9}, "y": {"T:C": 0.8, "T:D": 0.3}}
    evaluator = semgauge.Evaluator(
        TREE, items(x="B", y="C", z="D"), preset="cafa", items="predicted"
    )
    evaluator.score({"z": {"T:D": 0.5}})
    found = evaluator.score(system)
    assert found[["fmax", "smin"]].iloc[0].tolist() == [1, 0]
    alone = semgauge.Evaluator(TREE, items(x="B", y="C"), preset="cafa").score(system)
    pd.testing.assert_frame_equal(found, alone)


def test_systems_that_are_scored_on_different_items_are_a_doubt():
    gold, few = items(x="B", y="C"), items(x="B")
    for other, doubts in ((few, set()), (gold, {"items_differ"})):
        found = semgauge.evaluate(TREE, gold, {"s": few, "t": other}, "exact", items="predicted")
        assert doubts_in(found) == doubts


@pytest.mark.parametrize("role", ["score", "rank"])
def test_an_unlinked_mention_needs_no_score_and_displaces_no_answer(role):
    gold, system = mentions("0 5 B"), mentions("0 5 -", "0 5 B", "10 15 -")
    found = row(gold, system.assign(**{role: [None, 1, None]}), unlinked="wrong", top=1)
    assert found[["precision", "recall"]].tolist() == [0.5, 1]
    with pytest.raises(semgauge.InputError, match="oops"):
        row(gold, system.assign(**{role: ["oops", 1, None]}), unlinked="wrong", top=1)


def test_an_unlinked_mention_with_no_score_has_a_score_of_zero():
    system = mentions("0 5 B", "10 15 -").assign(score=[0.4, None])
    for threshold, predicted in ((0, 2), (0.1, 1)):
        found = row(mentions("0 5 B"), system, unlinked="wrong", threshold=threshold)
        assert found["predicted"] == predicted


def test_the_later_row_counts_whatever_the_case_of_its_type():
    system = mentions("0 5 B Gene", "0 5 C gene")
    assert row(mentions("0 5 B Gene"), system, preset="hunflair2")["f1"] == 0


def test_each_terms_iou_averages_to_the_whole():
    gold, system = mentions("0 10 B"), mentions("0 5 B", "20 30 D")
    found = scored(gold, system, measure="iou", average="concept", by="term")
    assert found.breakdown["exact_iou"].tolist() == [0.5, 0]
    assert found.systems["exact_iou"][0] == 0.25


def test_no_limit_of_a_share_passes_one():
    system = {"x": {"T:B": 0.9}, "y": {"T:B": 0.9}, "z": {"T:B": 0.3, "T:C": 0.6, "T:D": 0.3}}
    parts = scored(items(x="B", y="B", z="D"), system, by="term", average="concept").breakdown
    assert parts["fmax_high"].max() == 1
