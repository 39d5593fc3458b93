"""Every consumer by every option: it changes the result, or else it is named and changes nothing.

A new option fails here until it has a trial, and then until each consumer honours or names it.
"""

import logging
from collections import defaultdict
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import semgauge
from helpers import EXAMPLE, ROOT, tsv
from semgauge.annotations.store import save_annotations
from semgauge.ontology.store import save_ontology
from semgauge.pipeline.protocol import KEYS, Study
from semgauge.pipeline.settings import load_settings
from semgauge.protocol.consumers import METRIC_TESTS
from semgauge.protocol.options import DECLARED
from semgauge.protocol.tables import AGREEMENT_TABLES
from semgauge.steps import (
    evaluate_systems,
    measure_agreement,
    measure_damage,
    measure_near_misses,
    measure_ratings,
    measure_stability,
)

DEFINED = "\n[Term]\nid: FISH:0000900\nintersection_of: FISH:0000058\n"
DEFINED += "intersection_of: part_of FISH:0000004\n"
NAMES = ["gold", "one", "two"]

# Each option's value, and the options beside which it has a meaning.
TRIALS = {
    "preset": ("craft", {}),
    "column": ("negated=none", {}),
    "layout": ("second.yaml", {}),
    "item_column": ("chapter", {}),
    "term_column": ("second", {}),
    "sheet": ("fewer", {"sheet": "all"}),
    "prefix": ("OLD=FISH", {}),
    "text": ("texts.tsv", {}),
    "statements": (True, {"statements": False}),
    "slot": (["term", "second"], {}),
    "undirected": (True, {"slot": ["term", "second"]}),
    "ancestors": (True, {"metric": "jaccard"}),
    "ignore_terms": (True, {}),
    "level": ("document", {}),
    "type": (["bone"], {}),
    "where": ({"evidence": ["EXP"]}, {}),
    "under": (["FISH:0000002"], {}),
    "negation": ("ignore", {}),
    "threshold": (0.5, {}),
    "top": (1, {}),
    "items": ("items.txt", {}),
    "gold_ids": ("any", {}),
    "unlinked": ("wrong", {}),
    "own_metric": (f"overlap={EXAMPLE / 'word_overlap.py'}:similarity", {}),
    "metric": ("lin", {}),
    "relations": ("all", {}),
    "genus": (True, {}),
    "embedding": ("vectors1.txt", {"metric": "cosine", "embedding": "vectors0.txt"}),
    "ic_corpus": ("one.tsv", {"metric": "lin"}),
    "corpus": (["FISH:0000058", "FISH:0000003"], {"metric": "lin"}),
    "encoder": ("a/model", {}),  # test_encoder.py has one that is used
    "spans": ("strict", {}),
    "tolerance": (2, {"spans": "strict"}),
    "match_type": (True, {}),
    "propagate": ("fill", {"preset": "cafa", "threshold": 0.7}),
    "weights": ("weights.tsv", {"preset": "cafa"}),
    "matching": ("one_to_one", {"level": "document"}),
    "average": ("macro", {}),
    "measure": (["map"], {}),
    "by": (["evidence"], {}),
    "branch_depth": (2, {"by": ["branch"]}),
    "train": ("train.tsv", {"by": ["seen"]}),
    "resamples": (100, {}),
    "seed": (2, {"metric": "cosine"}),
    "strict": (True, {}),
    "doubts": ("error", {}),
    "no_text": (True, {}),
    "format": ("latex", {}),
}
ONLY_IN_NOTICES = {"text", "no_text"}


def annotator(rng, terms):
    size = 150
    starts = rng.integers(0, 3, size) * 20 + rng.integers(0, 2, size)
    table = pd.DataFrame({"item": rng.integers(0, 12, size), "start": starts, "end": starts + 5})
    choices = {"term": terms, "second": terms[:5], "negated": ["no", "no", "no", "yes"]}
    choices |= {"type": ["bone", "space"], "evidence": ["EXP", "IEA"], "mention": ["fin 1"]}
    choices |= {"seen": ["before", "after"]}
    table = table.assign(**{name: rng.choice(values, size) for name, values in choices.items()})
    table.loc[:1, "term"] = "a phrase", "OLD:0000058"
    table.loc[2, ["term", "second"]] = "-1"
    # Beside `term`, `prediction` is a doubt.
    return table.assign(
        score=rng.random(size).round(2), chapter=table["item"] // 2, prediction=table["second"]
    )


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder, rng = tmp_path_factory.mktemp("matrix"), np.random.default_rng(0)
    (folder / "o.obo").write_text((EXAMPLE / "anatomy.obo").read_text() + DEFINED)
    ontology = semgauge.read_ontology(folder / "o.obo")
    save_ontology(folder / "o.json", ontology)
    terms = [f"FISH:{n:07}" for n in (2, 3, 4, 5, 58, 59, 90, 148, 900)]
    for name in NAMES:
        table = annotator(rng, terms)
        table.to_csv(folder / f"{name}.tsv", sep="\t", index=False)
        with pd.ExcelWriter(folder / f"{name}.xlsx") as workbook:
            table.to_excel(workbook, sheet_name="all", index=False)
            table[:99].to_excel(workbook, sheet_name="fewer", index=False)
        annotations = semgauge.read_annotations(folder / f"{name}.tsv")
        save_annotations(folder / f"{name}.json", annotations)
        mentions = "".join(f"{n}|t|fin\n{n}\t0\t3\tfin\tPart\t{terms[0]}\n" for n in (1, 2))
        relations = "".join(f"2\tnear\t{a}\t{b}\n" for a, b in rng.choice(terms, (3, 2)))
        (folder / f"{name}.pubtator").write_text(mentions + relations)
        annotations = semgauge.read_annotations(folder / f"{name}.pubtator")
        save_annotations(folder / f"{name}.pubtator.json", annotations)
    for n in range(2):
        vectors = rng.normal(size=(len(ontology.terms), 4))
        semgauge.Embedding(ontology.terms, vectors).write(folder / f"vectors{n}.txt")
    (folder / "texts.tsv").write_text("item\ttext\n" + f"1\t{'fin 1' * 20}\n")
    (folder / "items.txt").write_text("1\n2\n3\n")
    table[:3].to_csv(folder / "train.tsv", sep="\t", index=False)
    (folder / "second.yaml").write_text("columns: {term: second}\n")
    (folder / "weights.tsv").write_text("".join(f"{t}\t{n}\n" for n, t in enumerate(terms)))
    return folder


def files(options):
    kind = "xlsx" if "sheet" in options else "pubtator" if "statements" in options else "tsv"
    return {name: f"{name}.{kind}" for name in NAMES}


def stored(options, *names):
    return [f"{name}{'.pubtator' * ('statements' in options)}.json" for name in names]


def of_result(result):
    tables = result.tables()
    notices = tables.pop("notices")
    shown = [result.format(), *(table.to_csv() for table in tables.values())]
    return shown, notices.to_csv(index=False).splitlines(), result.provenance["methods"]


def evaluate(options, _log):
    systems = files(options)
    return of_result(semgauge.evaluate("o.obo", systems.pop("gold"), systems, **options))


def score(options, log):
    paths = files(options)
    table = semgauge.Evaluator("o.obo", paths["gold"], **options).score(paths["one"])
    return table.to_csv(), log.messages, ""


def agree(options, _log):
    return of_result(semgauge.agree("o.obo", files(options), **options))


def search(options, log):
    paths, own = files(options), {name: options[name] for name in options.keys() - {"top"}}
    table = semgauge.search("o.obo", paths["one"], paths["gold"], top=options.get("top"), **own)
    return table.to_csv(), log.messages, ""


def study_of(options):
    own = {name: value for name, value in options.items() if name in KEYS}
    own |= {"information": "gold"} if "ic_corpus" in options else {}
    own |= {"metrics": [options.get("metric", "jaccard")]}
    return Study(load_settings(ROOT, {"evaluation": own}))


def given_to(protocol):
    return [
        f"{'gold.json' if name == 'ic_corpus' else TRIALS[name][0]}" for name in protocol["files"]
    ]


def written(*paths):
    return [tsv(path).to_csv() if path.suffix == ".tsv" else path.read_text() for path in paths]


def rule(module, protocol, out, outputs, **arguments):
    """As a rule runs a step. The last of its outputs has the notices."""
    paths = {name: out / f"{name}.tsv" for name in outputs}
    for name in arguments.keys() & {"gold", "annotators", "curators", "given", "vectors"}:
        own = arguments[name]
        arguments[name] = Path(own) if isinstance(own, str) else list(map(Path, own))
    module.run(ontology=Path("o.json"), protocol=protocol, **paths, **arguments)
    *results, notices = written(*paths.values())
    return results, [line.partition(",")[2] for line in notices.splitlines()]


def systems(options, out, **also):
    study, methods, printed = study_of(options), out / "methods.txt", out / "printed.txt"
    protocol = study.whole(study.metrics, **also)
    gold, *annotators = stored(options, "gold", "one")
    results, notices = rule(
        *(evaluate_systems, protocol, out, ["systems", "breakdown", "matches", "notices"]),
        **{"gold": gold, "annotators": annotators, "names": ["one"], "curators": []},
        **{"formatted": [printed], "provenance": out / "p.json", "methods": methods},
        given=given_to(protocol),
        of_statements=bool(also),
    )
    return results + written(printed), notices, methods.read_text()


def statements(options, out):
    slots = {} if "statements" in options else {"slot": options.get("slot", ["term", "type"])}
    return systems({"metric": "wang"} | options, out, statements=True, **slots)


def rounds(options, out):
    study, printed = study_of(options), out / "printed.txt"
    protocol = study.whole(study.metrics)
    results, notices = rule(
        *(measure_agreement, protocol, out, [table.name for table in AGREEMENT_TABLES]),
        **{
            "annotators": stored(options, *NAMES[1:]),
            "names": NAMES[1:],
            "rounds": {"r": NAMES[1:]},
        },
        **{"formatted": [printed], "provenance": out / "p.json", "built": []},
        given=given_to(protocol),
    )
    return results + written(printed), notices, ""


def metric_test(name, module, outputs=("table",), **arguments):
    def consumer(options, out):
        study = study_of(options)
        protocol = study.honoured_by(METRIC_TESTS[name])
        if name == "stability":
            arguments["given"] = given_to(protocol)
        results, notices = rule(module, protocol, out, [*outputs, "notices"], **arguments)
        aside = [f"{setting} is not applied" for setting, _ in study.set_aside([name])[name]]
        return results, notices + aside, ""

    return consumer


CLASSICAL = {"lineup": {"metrics": ["jaccard"], "own": {}, "relations": ["is_a"], "embeddings": []}}
CLASSICAL |= {"vectors": [], "built": [], "resamples": 100, "seed": 1}
COMMANDS = {"evaluate": evaluate, "score": score, "agree": agree, "search": search}
RULES = {
    "systems": systems,
    "statements": statements,
    "rounds": rounds,
    "near_miss": metric_test(
        *("near_miss", measure_near_misses),
        **{"gold": "gold.json", "curators": ["one.json"], "names": ["one"], **CLASSICAL},
    ),
    "damage": metric_test(
        "damage", measure_damage, ["table", "curves"], gold="gold.json", replicates=2, **CLASSICAL
    ),
    "ratings": metric_test(
        "ratings", measure_ratings, ratings=EXAMPLE / "ratings.tsv", **CLASSICAL
    ),
    "stability": metric_test(
        *("stability", measure_stability),
        **{"gold": "gold.json", "annotators": ["one.json", "two.json"], "names": NAMES[1:]},
        lineup={"metrics": ["cosine"], "own": {}, "relations": ["is_a"], "embeddings": ["e"]},
        built=[],
        vectors=["vectors0.txt", "vectors1.txt"],
        resamples=100,
    ),
}
# These go by item or by statement whatever is asked, and ratings have no text and no doubts.
NOTHING_TO_DO = {("statements", "statements"), ("statements", "level"), ("near_miss", "level")}
NOTHING_TO_DO |= {("statements", "match_type")}  # the type is one of the slots here
NOTHING_TO_DO |= {("search", "level")}  # these files have no sentences to unite
NOTHING_TO_DO |= {("ratings", "doubts"), ("ratings", "no_text")}


@pytest.fixture(scope="module")
def plain():
    """Each consumer's outcomes without the option on trial, which most trials share."""
    return defaultdict(dict)


def judge(outcome, known, option, spelling):
    value, beside = TRIALS[option]
    try:
        if str(beside) not in known:
            known[str(beside)] = outcome(beside)
        before, old_notices, old_methods = known[str(beside)]
        after, notices, methods = outcome(beside | {option: value})
    except semgauge.InputError as error:
        flags = (DECLARED[name].flag for name in (option, *beside))
        assert any(flag in str(error) for flag in flags), error
        return "refused"
    if any(f"{spelling} is not applied" in line for line in notices):
        assert (after, methods) == (before, old_methods)
        return "named"
    if after == before and (option not in ONLY_IN_NOTICES or notices == old_notices):
        return "ignored"
    assert not (methods and DECLARED[option].option.says) or methods != old_methods
    return "honoured"


def test_every_option_has_a_trial():
    assert TRIALS.keys() == DECLARED.keys()


@pytest.mark.parametrize("option", DECLARED)
@pytest.mark.parametrize("consumer", COMMANDS)
def test_commands(folder, plain, monkeypatch, caplog, consumer, option):
    monkeypatch.chdir(folder)
    caplog.set_level(logging.WARNING)

    def outcome(options):
        caplog.clear()
        return COMMANDS[consumer](options, caplog)

    verdict = judge(outcome, plain[consumer], option, DECLARED[option].flag)
    if consumer == "evaluate":
        others = {"strict": "refused", "doubts": "refused", "encoder": "named"}
        assert verdict == others.get(option, "honoured")
    assert (verdict == "ignored") == ((consumer, option) in NOTHING_TO_DO)


@pytest.mark.parametrize("option", [*KEYS, "ic_corpus"])
@pytest.mark.parametrize("consumer", RULES)
def test_rules(folder, plain, monkeypatch, tmp_path, consumer, option):
    monkeypatch.chdir(folder)
    verdict = judge(
        lambda o: RULES[consumer](o, tmp_path), plain[consumer], option, DECLARED[option].setting
    )
    assert (verdict == "ignored") == ((consumer, option) in NOTHING_TO_DO)
    assert verdict != "refused" or option in ("strict", "doubts")


@pytest.mark.parametrize(
    ("consumer", "options"),
    [
        ("damage", {"statements": True, "type": ["near"]}),
        ("statements", {"statements": False, "type": ["Part"]}),
    ],
)
def test_a_filter_of_the_other_form_is_named(folder, monkeypatch, tmp_path, consumer, options):
    monkeypatch.chdir(folder)
    run = RULES[consumer]
    if consumer == "damage":
        own = {"gold": "gold.pubtator.json", "replicates": 2, **CLASSICAL}
        run = metric_test("damage", measure_damage, ["table", "curves"], **own)
    results, notices, _ = run(options, tmp_path)
    assert any("evaluation.type is not applied" in line for line in notices)
    assert results == run(options | {"type": []}, tmp_path)[0]


def test_ancestors_follow_the_studys_relations_under_any_metric():
    settings = {"relations": ["is_a", "part_of"], "evaluation": {"ancestors": True}}
    passed = Study(load_settings(ROOT, settings)).whole(["exact"])
    assert passed["options"]["relations"] == ["is_a", "part_of"]
