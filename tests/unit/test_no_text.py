"""Under --no-text a marker word, in every kind of cell of every format, comes out nowhere."""

import json

import pandas as pd
import pytest

from helpers import cli, tsv

WORD = "zebrafinch"
TEXT = f"{WORD} has a {WORD} fin"
# Where an id should be: a phrase, a word, words beside an id, and what only looks like an id.
TERMS = ["T:C", f"the {WORD}", WORD, f"T:B {WORD}", f"{WORD}:7", f"T:{WORD}", f"{WORD}_1"]
TERMS += [f"{WORD} or not | a {WORD}", ""]
ROWS = [
    {"document": "d", "start": 10 * n, "end": 10 * n + 10, "term": term}
    | dict.fromkeys(("label", "text", "context", "negated", "score", "comment"), WORD)
    for n, term in enumerate(TERMS)
]
TABLE = pd.DataFrame(ROWS).assign(either=TERMS[-2])


def pubtator():
    lines = [f"d\t0\t10\t{WORD}\tPart\t{term}\t{WORD}" for term in TERMS]
    return "\n".join([f"d|t|{TEXT}", f"d|a|{TEXT}", *lines, f"d\t{WORD}", f"d\tx\t9\t{WORD}\ty\tz"])


def brat():
    lines = [f"#1\tAnnotatorNotes T0\t{WORD}", f"A1\tNegation T0 {WORD}", f"{WORD} {WORD}"]
    for n, term in enumerate(TERMS[:-1]):
        lines += [f"T{n}\tPart 0 10\t{WORD}", f"N{n}\tReference T{n} {term}\t{WORD}"]
    return "\n".join(lines)


def bioc():
    annotations = [
        {"id": WORD, "text": WORD, "locations": [{"offset": 0, "length": 10}]}
        | {"infons": {"identifier": term, "type": "Part", "note": WORD}}
        for term in TERMS
    ]
    passages = [{"offset": 0, "text": TEXT, "annotations": annotations}]
    return json.dumps({"source": WORD, "documents": [{"id": "d", "passages": passages}]})


def knowtator():
    mentions = "".join(
        f'<annotation><mention id="m{n}"/><span start="0" end="10"/>'
        f"<spannedText>{WORD}</spannedText></annotation>"
        f'<classMention id="m{n}"><mentionClass id="{term}">{WORD}</mentionClass></classMention>'
        for n, term in enumerate(TERMS[:-1])
    )
    return f'<annotations textSource="d.txt">{mentions}</annotations>'


def phenopacket():
    features = [{"type": {"id": term, "label": WORD}, "description": WORD} for term in TERMS[:-1]]
    return json.dumps({"id": "d", "subject": {"id": WORD}, "phenotypicFeatures": features})


FILES = {
    "spans.tsv": TABLE.to_csv(sep="\t", index=False),
    "items.csv": TABLE.drop(columns=["start", "end"]).to_csv(index=False),
    "ranked.csv": TABLE.assign(score=0.5, rank=WORD).to_csv(index=False),
    "records.jsonl": TABLE.to_json(orient="records", lines=True),
    "d.pubtator": pubtator(),
    "d.ann": brat(),
    "d.bioc.json": bioc(),
    "d.knowtator.xml": knowtator(),
    "d.json": phenopacket(),
}


def everything_said(folder, *words):
    done = cli(*words, "--format", "text", "--output", folder, "--report", folder / "page.html")
    assert done.exit_code == 0, done.stderr
    saved = {path.name: path.read_bytes().lower() for path in folder.iterdir()}
    printed = {"printed": (done.stdout + done.stderr).lower().encode()}
    return [name for name, said in (saved | printed).items() if WORD.encode() in said]


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("role", ["system", "gold", "annotator"])
def test_the_marker_comes_out_only_without_it(write, toy_file, tmp_path, name, role):
    marked = write(name, FILES[name])
    plain = write("plain.tsv", "document\tstart\tend\tterm\nd\t0\t9\tT:B\nd\t200\t205\tT:D\n")
    words = {
        "system": ["evaluate", "--gold", plain, "--system", marked, "--by", "branch"],
        "gold": ["evaluate", "--gold", marked, "--system", plain],
        "annotator": ["agree", "--annotator", plain, "--annotator", marked],
    }[role] + ["--ontology", toy_file, "--text", write("texts/d.txt", TEXT * 9).parent]
    assert "page.html" in everything_said(tmp_path / "open", *words)
    assert everything_said(tmp_path / "private", *words, "--no-text") == []


@pytest.mark.parametrize(
    "options",
    [
        ["--metric", "exact"],
        ["--ignore-terms"],
        ["--metric", "exact", "--slot", "term", "--slot", "either"],
        ["--metric", "exact", "--slot", "term", "--slot", "label"],
    ],
    ids=["no ontology", "spans alone", "two phrases in a slot", "statements"],
)
def test_without_an_ontology_the_gold_standards_phrases_are_no_ids(write, tmp_path, options):
    phrases = TABLE[~TABLE["term"].str.contains(r"\d")]  # a word and a number would be an id here
    gold = write("gold.tsv", phrases.to_csv(sep="\t", index=False))
    system = write("s.tsv", TABLE[1:].assign(end=TABLE["end"] - 3).to_csv(sep="\t", index=False))
    words = ["evaluate", "--gold", gold, "--system", system, *options]
    assert everything_said(tmp_path / "open", *words)
    assert everything_said(tmp_path / "private", *words, "--no-text") == []


def test_what_is_safe_stays_and_no_score_moves(write, toy_file, tmp_path):
    gold = write("gold.tsv", "item\tterm\tward\nnote 1\tT:B\teast\n")
    system = write("s.tsv", f"item\tterm\nnote 1\tT:C\nnote 1\tT:404\nnote 1\t{WORD}\n")
    words = ["evaluate", "--ontology", toy_file, "--gold", gold, "--system", system, "--by", "ward"]
    assert cli(*words, "--no-text", "--output", tmp_path / "out").stdout == cli(*words).stdout
    matches = tsv(tmp_path / "out/matches.tsv")
    assert set(matches["predicted_term"]) == {"T:C", "T:404", "(withheld)"}
    assert {"note 1", "sea"} <= set(matches.to_numpy().ravel())
    assert tsv(tmp_path / "out/breakdown.tsv")["value"][0] == "east"
