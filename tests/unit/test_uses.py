"""The tests of use, on cases worked by hand and beside scipy, `evaluate` and `search`."""

import json
import math

import numpy as np
import pandas as pd
import pytest
from scipy import sparse, stats

import semgauge
from helpers import EXAMPLE, TREE, tsv
from semgauge import InputError
from semgauge.metric_tests.uses import rankers, simulation
from semgauge.metric_tests.uses.cases import Cases
from semgauge.metric_tests.uses.set_ratings import pearson
from semgauge.metric_tests.uses.simulation import mixtures, simulate
from semgauge.metric_tests.uses.usefulness import kendall
from semgauge.ontology.store import save_ontology
from semgauge.retrieval.term_sets import term_sets
from semgauge.similarity.context import Context
from semgauge.steps import measure_cases, measure_set_ratings

LINEUP = {
    "metrics": ["exact", "jaccard", "lin"],
    "own": {},
    "relations": ["is_a"],
    "embeddings": [],
}
HPOA = "database_id\tqualifier\thpo_id\treference\n" + "".join(
    f"OMIM:{n}\t\tT:{term}\t{paper}\n"
    for n, term, paper in [(1, "B", "PMID:11;PMID:12"), (2, "C", "OMIM:2"), (3, "D", "PMID:13")]
)


def sets_of(*items, ontology=TREE):
    pairs = [(n, ontology.positions[f"T:{t}"]) for n, terms in enumerate(items) for t in terms]
    return term_sets(*np.transpose(pairs), (len(items), len(ontology.terms)))


@pytest.fixture
def step(tmp_path):
    """As a rule runs it; its tables."""

    def run(module, ontology, data, targets, systems=None, **own):
        save_ontology(tmp_path / "o.json", ontology)
        outputs = {name: tmp_path / f"{name}.out" for name in ("table", "notices", "annotators")}
        if module is measure_cases:
            own["systems"] = list(systems or ())
            more = {"use": "confirm", "simulated": None if systems else 10}
            more["systems"] = list((systems or {}).values())
        else:
            more, own = {}, {"rating": None, "published": [], "circular": {}} | own
            del outputs["annotators"]
        module.run(
            **{"ontology": tmp_path / "o.json", "built": [], "vectors": [], "lineup": LINEUP},
            **{"data": data, "targets": targets, "resamples": 200, "seed": 1, **outputs, **more},
            own={"where": {}, "columns": {}, "target_prefix": []} | own,
        )
        return [tsv(path) for path in outputs.values()]

    return run


def values(table, test):
    return table[table["is_best"] & (table["test"] == test)].set_index("metric")


def test_retrieval_keeps_out_the_cases_that_their_targets_cite(step, write):
    rows = [
        *(
            "found,T:B,OMIM:1,13,confirm",
            "second,T:B,OMIM:2,NA,Confirm",
            "early,T:B,OMIM:3,9,design",
        ),
        *("cited,T:B,OMIM:1,12,confirm", "spelt,T:D,OMIM:3,PubMed 13,confirm"),
        *("lost,T:B,OMIM:9,9,confirm", "both,T:B,OMIM:1,9,confirm", "both,T:C,OMIM:2,9,confirm"),
        *("empty,T:404,OMIM:1,9,confirm", "typo,T:B,OMIM:1,9,confrim"),
    ]
    cases = write("cases.csv", "\n".join(["item,term,target,pmid,use", *rows]))
    table, notices, _ = step(measure_cases, TREE, cases, write("p.hpoa", HPOA))
    found = values(table, "retrieval")
    # For `second`, C is next to B by Jaccard, and ties with D for second place by exact match.
    assert found["value"][["jaccard", "exact"]].tolist() == pytest.approx([3 / 4, 17 / 24])
    assert set(found["size"]) == {2} and "lin@targets" in found.index
    left_out = notices["value"][notices["code"] == "cases_left_out"]
    assert left_out.tolist() == ["typo", "both", "lost", "cited, spelt"]
    assert notices.set_index("code")["value"][["no_paper", "no_live_term"]].tolist() == [
        *("second", "empty")
    ]
    assert "doubt" not in set(notices["level"])
    other_rows = write("more.hpoa", HPOA + "OMIM:1\t\tT:D\tPMID:13\n")
    where = {"hpo_id": ["T:B", "T:C"]}  # so that no searched term is from the paper of `found`
    assert step(measure_cases, TREE, cases, other_rows, where=where)[0]["size"][0] == 2


def test_targets_whose_papers_cannot_be_found_are_named(step, write):
    cases = write(
        "cases.csv", "item,term,disease,disease_id,pmid\na,T:B,x,OMIM:1,11.0\nb,T:B,y,OMIM:2,9"
    )
    _, notices, _ = step(
        measure_cases, TREE, cases, write("p.hpoa", HPOA.replace("reference", "src"))
    )
    assert "no_references" in set(notices["code"])
    with pytest.raises(InputError, match="1 of 2 cases are left"):
        step(measure_cases, TREE, cases, write("p.hpoa", HPOA))


def test_phenopackets_are_cases_as_they_are(step, write, tmp_path):
    one, two = ({"term": {"id": f"OMIM:{n}"}} for n in (1, 2))
    denied = one | {"excluded": True}
    for name, diseases, paper in (
        *(("first", [one], 9), ("settled", [denied, two], 9), ("cited", [one], 11)),
        *(("denied", [denied], 9), ("several", [one, two], 9)),
    ):
        packet = {"id": name, "phenotypicFeatures": [{"type": {"id": "T:B"}}], "diseases": diseases}
        packet["metaData"] = {"externalReferences": [{"id": "doi:x"}, {"id": f"PMID:{paper}"}]}
        if name == "settled":
            packet["interpretations"] = [{"diagnosis": {"disease": two["term"]}}] * 2
        write(f"cases/{name}.json", json.dumps(packet))
    table, notices, _ = step(measure_cases, TREE, tmp_path / "cases", write("p.hpoa", HPOA))
    assert values(table, "retrieval").loc["jaccard", ["value", "size"]].tolist() == [3 / 4, 2]
    left_out = notices["value"][notices["code"] == "cases_left_out"]
    assert left_out.tolist() == ["denied, several", "cited"]


def test_systems_that_tie_or_misname_cases_are_named(step, write):
    cases = write("cases.csv", "item,term,target\na,T:B,OMIM:1\nb,T:C,OMIM:2\n")
    systems = dict.fromkeys("xyz", write("s.csv", "item,term\na,T:B\nbee,T:C\n"))
    _, notices, _ = step(measure_cases, TREE, cases, write("p.hpoa", HPOA), systems)
    found = notices.drop_duplicates("code").set_index("code")["value"]
    assert found[["cases_unanswered", "items_no_cases"]].tolist() == ["b", "bee"]
    assert "annotators_tie" in found


def test_cases_of_one_target_are_resampled_together(step, write):
    rows = [f"{n}{copy}\tT:B\tOMIM:{n}\n" for n in (1, 2) for copy in range(50)]
    cases = write("cases.tsv", "item\tterm\ttarget\n" + "".join(rows))
    table, _, _ = step(measure_cases, TREE, cases, write("p.hpoa", HPOA))
    assert values(table, "retrieval").loc["jaccard", ["low", "high"]].tolist() == [0.5, 1]


def test_real_systems_get_the_f1_of_evaluate_and_the_ranks_of_search(step, write, fish):
    gold = tsv(EXAMPLE / "gold.tsv")[["item", "term"]]
    gold.loc[3, "term"] = "FISH:9999999"  # which only the tagger matches
    cases = write("cases.tsv", gold.assign(target=gold["item"]).to_csv(sep="\t", index=False))
    tagger = tsv(EXAMPLE / "system_tagger.tsv")[["item", "term"]]
    tagger.loc[:5, "term"] = "FISH:9999999"
    systems = {f"c{n}": EXAMPLE / f"curator{n}.tsv" for n in (1, 2, 3)}
    systems["tagger"] = write("t.tsv", tagger[:-9].to_csv(sep="\t", index=False))
    targets = EXAMPLE / "gold.tsv"
    table, notices, annotators = step(measure_cases, fish, cases, targets, systems)
    annotators = annotators.set_index("annotator")
    for column, options in (("f1_lin", {"metric": "lin"}), ("f1_ancestors", {"ancestors": True})):
        expected = semgauge.evaluate(fish, gold, systems, items="gold", **options).systems
        assert annotators[column].to_dict() == pytest.approx(
            expected.set_index("system")["f1"].to_dict()
        )
    hits = semgauge.search(fish, systems["c1"], targets, "resnik", top=None, ic_targets=True)
    hits["earned"] = 1 / (hits.groupby("query").cumcount() + 1)
    hits["earned"] = hits.groupby(["query", "rank"])["earned"].transform("mean")
    by_chance, count = hits["earned"].mean(), gold["item"].nunique()
    own = hits["earned"][hits["query"] == hits["target"]]
    expected = (own.sum() + (count - len(own)) * by_chance) / count
    assert annotators["mrr_resnik"]["c1"] == pytest.approx(expected)
    served = annotators[["mrr_resnik", "mrr_shared", "mrr_likelihood"]].mean(axis=1)
    for test, mrr in (("usefulness", served), ("usefulness_exact", annotators["mrr_exact"])):
        tau = stats.kendalltau(mrr, annotators["f1_exact"]).statistic
        assert values(table, test)["value"]["exact"] == pytest.approx(tau)
    assert "tagger" in set(notices["source"][notices["code"] == "cases_unanswered"])


def test_the_rankers():
    queries, targets = sets_of("B", "A", ""), sets_of("B", "C", "D", "D")
    shared, likelihood = (
        np.array(list(rank(Context(TREE), queries, targets)))
        for rank in (rankers.shared, rankers.likelihood)
    )
    # A halves the targets, and B halves those again.
    assert shared / math.log(2) == pytest.approx(np.array([[2, 1, 0, 0], [1, 1, 0, 0], [0] * 4]))
    # B is four times as likely under its target as under the average one, and A twice.
    ratios = np.array([[4, 0, 0, 0], [2, 2, 0, 0], [0] * 4])
    assert likelihood == pytest.approx(np.log1p(ratios))


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        (None, {"B"}),
        ("drop_any", set()),
        ("replace_parent", {"A"}),
        ("replace_ancestor", {"R"}),
        ("replace_sibling", {"C"}),
        ("add_parent", {"A", "B"}),
        ("add_common", {"B", "D"}),
    ],
)
def test_each_simulated_error(kind, expected):
    rng = np.random.default_rng(0)
    rates = mixtures(2, rng) * 0
    rates.loc[rates.index[1], kind or []] = 1
    cases = Cases(np.array(["x"]), sets_of("B"), np.array([0]), sets_of("D"))
    first, second = next(simulate(Context(TREE), cases, rates, rng)).toarray()
    assert {TREE.terms[n][2:] for n in np.flatnonzero(second)} == expected
    assert first.tolist() == cases.terms.toarray()[0].tolist()


def test_errors_that_go_by_rarity_and_by_words(fish, monkeypatch):
    rng, terms = np.random.default_rng(0), np.arange(len(fish.terms))
    each = term_sets(terms, terms, (len(terms),) * 2)
    rates = mixtures(201, rng) * 0
    rates.iloc[:100, rates.columns.get_loc("drop_rare")] = 0.5
    rates.iloc[100:200, rates.columns.get_loc("drop_common")] = 0.5
    rates.iloc[200, rates.columns.get_loc("replace_word")] = 1
    monkeypatch.setattr(simulation, "_TERMS_AT_ONCE", 30 * len(terms))
    answers = sparse.vstack([*simulate(Context(fish), Cases(terms, each, terms, each), rates, rng)])
    kept = answers.sum(axis=1).reshape(201, -1)
    is_common = Context(fish).information < np.median(Context(fish).information)
    assert kept[:200].mean() == pytest.approx(0.5, abs=0.02)
    assert kept[:100, is_common].mean() > 0.7 > 0.3 > kept[100:200, is_common].mean()
    words = [set(fish.labels[term].replace("-", " ").split()) for term in fish.terms]
    others = answers[200 * len(terms) :].indices
    assert all(words[a] & words[b] for a, b in zip(terms, others, strict=True))
    assert np.mean(others != terms) > 0.5


def test_kendalls_tau_of_a_resample():
    rng = np.random.default_rng(0)
    rows, columns, counts = (rng.integers(4, size=size) for size in ((30, 2), (30, 3), 30))
    expected = [
        [stats.kendalltau(a.repeat(counts), b.repeat(counts)).statistic for b in columns.T]
        for a in rows.T
    ]
    assert kendall(rows, columns, counts) == pytest.approx(np.array(expected))


@pytest.mark.parametrize("shared", [0, 1])
def test_intervals_hold_whether_or_not_pairs_share_their_items_traits(shared):
    # Each score is its rating and as much noise again, so they correlate by the root of a half.
    rng, covered, widths = np.random.default_rng(0), [], []
    for _ in range(300):
        pairs = rng.integers(200, size=(2000, 2))
        pairs = np.unique(np.sort(pairs[pairs[:, 0] != pairs[:, 1]]), axis=0)
        rating, noise = (
            shared * rng.normal(size=200)[pairs].sum(axis=1) + rng.normal(size=len(pairs))
            for _ in range(2)
        )
        r, draws = pearson(rating, (rating + noise)[:, None], pairs, 400, 1)
        low, high = np.quantile(draws, [0.025, 0.975])
        covered.append(low < math.sqrt(0.5) < high)
        widths.append(high - low)
    assert r[0] == pytest.approx(stats.pearsonr(rating, rating + noise).statistic)
    assert 0.91 < np.mean(covered) < 0.98
    if shared:  # where an interval for independent pairs would fail
        assert np.mean(widths) > 1.5 * 2 * 1.96 * 0.5 / math.sqrt(len(pairs))


def test_rated_pairs_with_and_without_the_circular_rows(step, write, fish):
    rng = np.random.default_rng(0)
    rows = pd.DataFrame({"item": [f"p{n}" for n in range(30) for _ in range(3)]})
    rows = rows.assign(term=rng.choice(fish.terms, 90), evidence=["IEA"] * 4 + ["EXP", "ipi"] * 43)
    listed = [(f"p{a}", f"p{b}") for a in range(30) for b in range(a, 30, 7)]
    pairs = pd.DataFrame(listed, columns=["Protein 1", "Protein 2"])
    pairs = pairs.assign(Interaction=rng.integers(2, size=len(pairs)), Old=rng.random(len(pairs)))
    files = write("pairs.csv", pairs.to_csv(sep=";", index=False)), write("a.csv", rows.to_csv())
    keys = {"rating": "interaction", "published": ["Old"], "circular": {"evidence": ["IEA", "IPI"]}}
    table, notices = step(measure_set_ratings, fish, *files, **keys)

    pairs = pairs[pairs["Protein 1"] != pairs["Protein 2"]]
    for test, own in (
        ("set_ratings", rows),
        ("set_ratings_filtered", rows.query("evidence=='EXP'")),
    ):
        scores = semgauge.search(fish, own, own, "lin", pairs=pairs)["score"]
        expected = scores.corr(pairs["Interaction"].reset_index(drop=True))
        found = values(table, test)
        assert found.loc["lin", ["value", "size"]].tolist() == pytest.approx(
            [expected, scores.count()]
        )
        assert ("file: Old" in found.index) == (test == "set_ratings")
    over_old = table[table["rival"] == "file: Old"].set_index("metric")
    assert over_old["value"]["file: Old"] == pytest.approx(pairs["Old"].corr(pairs["Interaction"]))
    assert "30 pairs with one item twice" in set(notices["problem"])
    for wrong, message in (
        ({"rating": "Pfam"}, "no column 'Pfam'"),
        ({"circular": {"evidence": ["ND"]}}, "no row of the targets"),
    ):
        with pytest.raises(InputError, match=message):
            step(measure_set_ratings, fish, *files, **keys | wrong)
