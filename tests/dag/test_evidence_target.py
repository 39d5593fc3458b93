"""The target `evidence`, on a user's own sets."""

import re
from itertools import combinations

import pandas as pd

from helpers import EXAMPLE, run, tsv

SETTINGS = f"""
evidence:
  metrics: [exact, jaccard, lin, names]
  simulated_annotators: 10
  only: [curators, rated, cl_same_label, made_up, real, partners]
  sets:
    curators: {{ontology: '{EXAMPLE}/anatomy.obo', annotations: 'every {{one}}=1.tsv'}}
    rated: {{ontology: fish, use: design, ratings: '{EXAMPLE}/ratings.tsv'}}
    made_up: &cases {{ontology: fish, cases: cases.tsv, targets: '{EXAMPLE}/curator1.tsv'}}
    real:
      <<: *cases
      cases: folder
      systems:
        tagger: '{EXAMPLE}/system_tagger.tsv'
        a.b: '{EXAMPLE}/system_dictionary.tsv'
        a: '{EXAMPLE}/curator2.tsv'
    partners: {{ontology: fish, set_ratings: pairs.csv, targets: cases.tsv, published: [old]}}
  ontologies:
    fish: '{EXAMPLE}/anatomy.obo'
"""
SWAPPED = {"_tagger": "_dictionary", "_dictionary": "_tagger"}


def test_own_sets_are_measured_and_pooled_and_an_absent_one_is_named(write, tmp_path):
    tables = [tsv(EXAMPLE / f"curator{n}.tsv").assign(annotator=f"c{n}") for n in (1, 2, 3)]
    write("every {one}=1.tsv", pd.concat(tables).to_csv(sep="\t", index=False))
    gold = tsv(EXAMPLE / "gold.tsv")
    cases = gold.assign(target=gold["item"]).to_csv(sep="\t", index=False)
    write("cases.tsv", cases)
    write("folder/cases.tsv", cases)
    pairs = enumerate(combinations(gold["item"].unique()[:12], 2))
    rows = "".join(f"{a},{b},{int(a[:-1] == b[:-1])},{n}\n" for n, (a, b) in pairs)
    write("pairs.csv", "item1,item2,rating,old\n" + rows)
    write("config.yaml", SETTINGS)
    printed = run(tmp_path, "evidence", example=False)
    assert "absent: cl_same_label" in printed and "Doubt" not in printed
    sets, pooled = (tsv(tmp_path / f"results/evidence/{name}.tsv") for name in ("sets", "pooled"))
    assert set(sets["test"].str.replace("usefulness_.*", "usefulness", regex=True)) == {
        *("near_miss", "general_terms", "padding", "ratings"),
        *("retrieval", "set_ratings", "usefulness"),
    }
    rated = sets[sets["test"] == "ratings"].set_index("metric")
    best = rated["value"].drop(["names", "exact"]).max()
    assert (rated["lead"] - rated["value"] + best).abs().max() < 1e-5
    assert (pooled["new_lower"] < pooled["mu_lower"]).all()
    page = (tmp_path / "results/evidence/report.html").read_text()
    for expected in ("cl_same_label", "made_up (10 simulated annotators)", "real (3 systems)"):
        assert expected in page
    assert "F1 by ancestors" in page

    def would_rerun():
        return "rule measure_cases" in run(tmp_path, "evidence", "--dry-run", example=False)

    assert not would_rerun()
    write("config.yaml", re.sub("_tagger|_dictionary", lambda m: SWAPPED[m[0]], SETTINGS))
    assert would_rerun()
    write("config.yaml", SETTINGS)
    write("folder/cases.tsv", cases + "\n")
    assert would_rerun()
