"""The ConceptNet study's free choices, from the settings to the page."""

import json
import re

import pytest
import yaml
from scipy.spatial.distance import cosine

from helpers import EXAMPLE, ROOT, run, tsv
from semgauge import InputError
from semgauge.pipeline.conceptnet import model_of, settle_conceptnet
from semgauge.pipeline.settings import load_settings

WORDS = EXAMPLE / "words"
# A Devanagari syllable, with its combining vowel sign, for each Latin letter.
SYLLABLES = {ord("a") + n: chr(0x915 + n) + "\u093f" for n in range(26)}


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda text: load_settings(ROOT, {"conceptnet": yaml.safe_load(text)})["conceptnet"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("scored_by: [glove, numberbach]", "scored_by: there is no 'numberbach'"),
        ("{scored_by: [glove, fasttext], vectors: {fasttext: null}}", "vectors.fasttext is null"),
        ("{scored_by: [glove, root], vectors: {root: v.txt}}", "already has a column 'root'"),
        ("cutoff: {glove: 0.5, word2vec: 0.5}", "cutoff: 'word2vec' does not score"),
        ("cutoff: {glove: 0.5}", "cutoff: 'numberbatch' scores, and has no cut-off"),
        ("{counts: both, compared_cutoffs: [{glove: 0.5}]}", "compared_cutoffs: 'numberbatch'"),
        ("compared_cutoffs: [0.3]", "compared_cutoffs: the published counts"),
        ("language: de", r"English only: conceptnet.text, .*fasttext.*glove.*batch.*word2vec\."),
    ],
)
def test_bad_settings_are_named(load, text, message):
    with pytest.raises(InputError, match=message):
        load(text)


def test_a_list_under_cutoff_points_to_compared_cutoffs(load):
    with pytest.raises(InputError, match=r"goes under conceptnet\.compared_cutoffs"):
        settle_conceptnet(load("{}") | {"cutoff": [0.3, 0.5]})


@pytest.mark.parametrize(
    ("text", "published", "corpus"),
    [
        ("{}", ["bootstrap", "paper"], ["exact", None]),
        ("effect: delta", ["delta", "paper"], ["delta", None]),
        ("zero_cells: add_one", ["bootstrap", "add_one"], ["exact", "add_one"]),
    ],
)
def test_a_written_rule_applies_to_both_kinds_of_counts(load, text, published, corpus):
    models = (model_of(load(text), origin) for origin in ("published", "corpus"))
    assert [[model["effect"], model["zero_cells"]] for model in models] == [published, corpus]


def hindi(text):
    return text.lower().translate(SYLLABLES)


def translate_the_example(write):
    """Word for word, with the English kept beside it. Gives the words of the texts."""
    text = " ".join(path.read_text() for path in (WORDS / "abstracts").iterdir())
    write("text.txt", hindi(text))
    edges = (WORDS / "assertions.csv").read_text()
    write("edges.csv", edges + re.sub(r"/c/en/(\w+)", lambda m: f"/c/hi/{hindi(m[1])}", edges))
    for name in ("glove", "numberbatch"):
        lines = (
            f"/c/hi/{hindi(word)} {numbers}\n/c/en/{word} {numbers}\n"
            for word, numbers in vectors_of(name).items()
        )
        write(f"{name}.txt", "".join(lines))
    return set(re.findall(r"\w+", text.lower()))


def vectors_of(name):
    lines = (WORDS / f"{name}.txt").read_text().splitlines()
    return dict(line.split(" ", 1) for line in lines if line.count(" ") > 1)


def cosines_by_hand(roots):
    """Of each edge from either end, since every word is among a root's 100 neighbours."""
    sets = [vectors_of(name) for name in ("numberbatch", "glove")]
    edge = r"\t/r/(\w+)\t/c/en/(\w+)\S*\t/c/en/(\w+)"
    return {
        (hindi(root), hindi(other), relation): [
            1 - cosine(*(list(map(float, own[word].split())) for word in ends)) for own in sets
        ]
        for relation, *ends in re.findall(edge, (WORDS / "assertions.csv").read_text())
        for root, other in (ends, ends[::-1])
        if root in roots - {other} and all(own.keys() >= set(ends) for own in sets)
    }


def test_a_study_in_another_language_with_vectors_and_cutoffs_of_its_own(write, tmp_path):
    words = translate_the_example(write)
    assert "disease" in words
    write("stop.txt", hindi("disease"))
    own = {"graph": 0.45, "text": 0.3}
    settings = {
        "counts": "corpus",
        "language": "hi",
        "text": "text.txt",
        "assertions": "edges.csv",
        "stop_words": "stop.txt",
        "vectors": {"text": "glove.txt", "graph": "numberbatch.txt"},
        "neighbours_from": ["text"],
        "shards": 1,
        "scored_by": ["graph", "text"],
        "cutoff": own,
        "compared_cutoffs": [-0.99, own],
        "compared_priors": ["half_normal:1"],
    }

    def configure(**changes):
        write("config.yaml", yaml.safe_dump({"conceptnet": settings | changes}))

    configure()
    said = run(tmp_path, "conceptnet", example=False)
    folder = tmp_path / "results/conceptnet"
    pairs = tsv(folder / "corpus/pairs.tsv")
    found = pairs.set_index(["root", "neighbour", "relation"]).T.loc[["graph", "text"]]
    assert found.to_dict("list") == {
        link: pytest.approx(cosines, abs=1e-5)
        for link, cosines in cosines_by_hand(words - {"disease"}).items()
    }
    counts = tsv(folder / "corpus/counts.tsv").set_index("relation")
    counted = pairs[pairs["relation"].isin(counts.index)]
    assert counts["n2"].sum() == len(counted.query("graph >= 0.45 and text < 0.3"))
    assert counts["n3"].sum() == len(counted.query("graph < 0.45 and text >= 0.3"))

    analysis = json.loads((folder / "analysis.json").read_text())
    assert (analysis["effect"], analysis["zero_cells"]) == ("exact", None)
    relations = tsv(folder / "relations.tsv")
    assert list(relations)[-3:] == ["counts", "weight", "note"]
    empty = relations.query("n1 + n2 == 0 or n3 + n4 == 0 or n1 + n3 == 0 or n2 + n4 == 0")
    assert analysis["not_estimable"] == empty["relation"].tolist() != []
    cutoffs = tsv(folder / "corpus/cutoffs.tsv")
    assert cutoffs["relations"].tolist() == [0, analysis["k"]]
    assert cutoffs["mu"][1] == pytest.approx(analysis["mu"]["median"])
    assert "The cut-off -0.99 is not estimable" in said
    page = (folder / "report.html").read_text()
    for words in ("graph and text agree", "The posterior at each cut-off", "Not estimable for"):
        assert words in page
    assert "stop.txt" in (folder / "provenance.json").read_text()

    configure(compared_cutoffs=[0.3])
    planned = re.findall(r"rule (\w+):", run(tmp_path, "conceptnet", "--dry-run", example=False))
    assert set(planned) == {
        *("compare_cutoffs", "draw_cutoffs", "record_provenance", "write_report", "conceptnet")
    }
    configure(language="de")
    said = run(tmp_path, "results/conceptnet/corpus/edges.tsv", example=False, expect=1)
    assert re.search(r"language 'de'.* en \(\d+\)", said)
