"""The target `evidence`, on a user's own sets."""

import pandas as pd

from helpers import EXAMPLE, run, tsv

SETTINGS = f"""
evidence:
  metrics: [jaccard, lin, names]
  only: [curators, rated, cl_same_label]
  sets:
    curators: {{ontology: '{EXAMPLE}/anatomy.obo', annotations: 'every {{one}}=1.tsv'}}
    rated: {{ontology: fish, use: design, ratings: '{EXAMPLE}/ratings.tsv'}}
  ontologies:
    fish: '{EXAMPLE}/anatomy.obo'
"""


def test_own_sets_are_measured_and_pooled_and_an_absent_one_is_named(write, tmp_path):
    tables = [tsv(EXAMPLE / f"curator{n}.tsv").assign(annotator=f"c{n}") for n in (1, 2, 3)]
    write("every {one}=1.tsv", pd.concat(tables).to_csv(sep="\t", index=False))
    write("config.yaml", SETTINGS)
    assert "absent: cl_same_label" in run(tmp_path, "evidence", example=False)
    sets, pooled = (tsv(tmp_path / f"results/evidence/{name}.tsv") for name in ("sets", "pooled"))
    assert set(sets["test"]) == {"near_miss", "general_terms", "padding", "ratings"}
    rated = sets[sets["test"] == "ratings"].set_index("metric")
    assert (rated["lead"] - rated["value"] + rated["value"].drop("names").max()).abs().max() < 1e-5
    assert (pooled["new_lower"] < pooled["mu_lower"]).all()
    assert "cl_same_label" in (tmp_path / "results/evidence/report.html").read_text()
