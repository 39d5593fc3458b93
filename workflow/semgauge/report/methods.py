"""A paragraph for a manuscript's methods, from an evaluation's provenance."""

from collections.abc import Mapping
from typing import Any

from semgauge.report.glossary import METRICS
from semgauge.similarity.registry import metrics_of

_SPANS = {
    "weighted": "times the share of characters that the two spans have in common",
    "strict": "if their spans were equal",
    "overlap": "if their spans overlapped",
}
_MATCHING = {
    "best": (
        "Each prediction took its best gold annotation for precision, and each gold annotation "
        "its best prediction for recall"
    ),
    "one_to_one": "Annotations were paired one to one for the highest total credit",
    "greedy": "Annotations were paired one to one, highest credit first",
}
_AVERAGE = {
    "micro": "micro-averaged",
    "macro": "averaged over items",
    "macro_pr": "averaged over items, with F1 from the mean precision and mean recall",
}
_NEGATION = {
    "match": "A pair earned credit only if both or neither were negated. ",
    "drop": "Any negated annotations were left out. ",
    "ignore": "Negation was ignored. ",
}


def methods_paragraph(provenance: Mapping[str, Any], *, is_agreement: bool = False) -> str:
    rules, versions = provenance["protocol"], provenance["versions"]
    files = [entry["file"] for entry in provenance["inputs"] if entry["role"] == "ontology"]
    release = " and ".join(provenance["ontology_releases"]) or "not stated in the file"
    ontology = f", on the ontology {' and '.join(files)} (release {release})" if files else ""
    libraries = ", ".join(f"{name} {versions[name]}" for name in ("python", "numpy", "scipy"))
    opening = (
        f"Annotations were scored with semgauge {versions['semgauge']} ({libraries}){ontology}. "
    )
    if rules["propagate"]:
        scoring = (
            "As in cafaeval 1.3.0, terms were propagated over is_a and part_of within each "
            f"namespace (`{rules['propagate']}`), and Fmax and Smin taken over thresholds from "
            "0.01 to 0.99. "
        )
    else:
        scoring = (
            _credit(rules)
            + f"{_MATCHING[rules['matching']]}, and scores were {_AVERAGE[rules['average']]}. "
        )
    inference = (
        "Agreement is Krippendorff's alpha at a distance of 1 less the best-match F1, with a 95% "
        "jackknife interval."
        if is_agreement
        else (
            "Intervals are 95% Wilson intervals at the effective sample size given by a "
            "jackknife over items, documents or their groups. Systems were compared by a "
            "studentised paired permutation test, corrected for all pairs by the largest "
            f"statistic (at most {rules['resamples']:,} permutations, seed {rules['seed']})."
        )
    )
    return opening + _selection(rules) + scoring + inference


def _selection(rules: Mapping[str, Any]) -> str:
    conditions = [f"of the type {' or '.join(rules['type'])}"] * bool(rules["type"])
    conditions += [f"at or below {' or '.join(rules['under'])}"] * bool(rules["under"])
    conditions += [
        f"whose {heading} was {' or '.join(values)}" for heading, values in rules["where"]
    ]
    cuts = [f"a score of at least {rules['threshold']}"] * (rules["threshold"] is not None)
    cuts += [f"a place among the first {rules['top']}"] * bool(rules["top"])
    kept = f"Only annotations {' and '.join(conditions)} were kept. " * bool(conditions)
    return (
        kept
        + f"Predictions needed {' and '.join(cuts)}. " * bool(cuts)
        + _NEGATION[rules["negation"]]
    )


def _credit(rules: Mapping[str, Any]) -> str:
    named = " and, separately, ".join(
        f"{name} ({METRICS.get(name, 'see the manual')})" for name in rules["metrics"]
    )
    spans = f", {_SPANS[rules['spans']]}" if rules["level"] == "mention" else ""
    if rules["ignore_terms"]:
        return f"Terms were ignored, and a pair of annotations earned 1{spans}. "
    if rules["statements"]:
        return (
            "Whole statements were scored, under jaccard by their shared subsumers (Dahdul et "
            "al. 2018) and otherwise by the product of their slots' credits; the metrics were "
            f"{', '.join(rules['metrics'])}. "
        )
    text = f"A pair of annotations earned its terms' credit by {named}{spans}. "
    if rules["wang_weight"]:
        return text + (
            f"As in the 2019 CRAFT shared task, edges weighed {rules['wang_weight']} and "
            "genera counted as parents. "
        )
    if set(rules["metrics"]) & set(metrics_of("classical")):
        text += (
            "The classical metrics found ancestors over "
            f"{', '.join(rules['relations'])}{', genera included' * rules['genus']}. "
        )
    return text
