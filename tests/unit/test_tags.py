"""Token tags: each way to give them, what is refused, and what is never taken for them."""

import json
import re
import shlex
import zipfile
from random import Random

import numpy as np
import pandas as pd
import pytest
from seqeval import scheme
from seqeval.metrics import classification_report, f1_score, precision_score, recall_score

import semgauge
from helpers import ROOT, TREE, cli, ontology_of, tsv
from semgauge import read_annotations
from semgauge.annotations.annotators import by_run
from semgauge.annotations.store import load_annotations, save_annotations
from semgauge.errors import InputError
from semgauge.scoring.units import Units

TOKENS = [["#", "Heart", "failure", '"'], ["No", "sign", ","], ["I", "O", "aspirin"]]
TAGS = [["O", "B-Disease", "I-Disease", "O"], ["O", "O", "O"], ["B-Gene", "O", "B-Drug"]]
GUESSED = [["O", "B-Disease", "O", "O"], ["O", "O", "O"], ["B-Gene", "O", "B-Drug"]]
ENTITIES = [(0, 1, 3, "Disease"), (2, 0, 1, "Gene"), (2, 2, 3, "Drug")]
FRAME = pd.DataFrame(
    [(f"s{n}", *pair) for n in range(3) for pair in zip(TOKENS[n], TAGS[n], strict=True)],
    columns=["sentence_id", "token", "tag"],
)
RECORDS = [{"id": str(n), "tokens": TOKENS[n], "ner_tags": TAGS[n]} for n in range(3)]


def conll(line="{} {}", tags=TAGS, tokens=TOKENS, between="\n"):
    return between.join(
        "".join(line.format(*pair) + "\n" for pair in zip(*sentence, strict=True))
        for sentence in zip(tokens, tags, strict=True)
    )


def written(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text.encode())
    return path


def entities(annotations):
    return list(annotations.rows[["unit", "start", "end", "term"]].itertuples(False, None))


def doubts(annotations):
    return [notice.code.name for notice in annotations.notices if notice.is_doubt]


def scored(gold, system, **options):
    return semgauge.Evaluator(None, gold, "exact", spans="strict", **options).score(system).iloc[0]


def random_tags(seed, prefixes, suffixes):
    """Gold and predicted, in any order, and so mostly ill-formed."""
    random = Random(seed)
    tags = [prefix + suffix for prefix in prefixes for suffix in suffixes]
    tags += ["O"] * (len(tags) // 2)
    gold = [random.choices(tags, k=random.randint(0, 12)) for _ in range(40)]
    return gold, [[t if random.random() < 0.8 else random.choice(tags) for t in s] for s in gold]


@pytest.mark.parametrize("prefixes", ["BI", "BIES"])
@pytest.mark.parametrize(
    "suffixes", [[""], ["-PER", "-LOC", ""], ["-Gene_or_gene_product", "-cell-type", "-NA", "--"]]
)
def test_the_figures_are_seqevals(prefixes, suffixes):
    for seed in range(4):
        gold, system = random_tags(seed, prefixes, suffixes)
        expected = [measure(gold, system) for measure in (precision_score, recall_score, f1_score)]
        row = scored(gold, system)
        assert list(row[["precision", "recall", "f1"]]) == pytest.approx(expected)
        assert row["doubts"] == 0
    lenient = semgauge.Evaluator(None, gold, "exact").score(system).iloc[0]
    assert lenient["exact_f1"] == pytest.approx(expected[2])
    assert lenient["f1"] > lenient["exact_f1"]


def test_each_type_has_seqevals_row():
    gold, system = random_tags(0, "BI", ["-Gene_or_gene_product", "-cell-type", "-NA", ""])
    report = classification_report(gold, system, output_dict=True)
    found = semgauge.evaluate(None, gold, {"s": system}, "exact", spans="strict", by="type")
    rows = found.breakdown.set_index("value")[["precision", "recall", "f1", "gold"]]
    assert {kind: list(row) for kind, row in rows.iterrows()} == {
        kind: pytest.approx(list(row.values())) for kind, row in report.items() if "avg" not in kind
    }


def test_bilou_is_bioes_by_other_letters():
    gold = [["U-X", "U-X", "B-X", "L-X", "B-X", "I-X", "L-X", "O"]]
    system = [["U-X", "O", "B-X", "L-X", "B-X", "L-X", "O", "O"]]
    expected = f1_score(gold, system, mode="strict", scheme=scheme.BILOU)
    assert scored(gold, system)["f1"] == pytest.approx(expected) == 4 / 7


def test_entities_that_begin_with_no_b_are_counted():
    (notice,) = read_annotations([["O", "O"], ["I-X", "I-Y", "B-Y", "E-Y", "E-Y", "O"]]).notices
    assert (notice.code.name, notice.annotations) == ("TAGS_OUT_OF_ORDER", 3)
    assert notice.worded()[1].endswith("sentence 2")


@pytest.mark.parametrize("suffix", ["WORK_OF_ART", "NA", "-1", "a|b", "NOT T:B", "T:B,T:C", "none"])
def test_a_suffix_is_one_term_as_written(suffix):
    annotations = read_annotations([["O", f"B-{suffix}"]])
    assert annotations.frame["term"].tolist() == annotations.rows["type"].tolist() == [suffix]
    assert not annotations.has_polarity


def test_a_suffix_that_is_an_id_earns_partial_credit():
    evaluator = semgauge.Evaluator(TREE, [["B-T:B", "I-T:B", "O"]], "jaccard")
    row = evaluator.score([["B-T:C", "I-T:C", "O"]]).iloc[0]
    assert (row["f1"], row["exact_f1"]) == (0.5, 0)


FILES = {
    "spaces.txt": conll(),
    "tabs.tsv": conll("{}\t{}", between="\t\n\n"),
    "windows.conll": "\ufeff" + conll("{}\t{} ").replace("\n", "\r\n"),
    "2003.txt": "-DOCSTART- -X- -X- O\n\n" + conll("{} NN B-NP {}"),
    "aligned.txt": conll("{:>9}   {}"),
    "comments.iob2": "# a corpus\n" + conll("7\t{}\t{}\t-", between="\n# text = vitamin B\n"),
    "remarks.txt": conll(between="\n# on vitamin B\n"),
    "headed.tsv": "Our corpus\nword\tlabel\n" + conll("{}\t{}"),
    "ids.tsv": conll("{}\t{}\tMESH:D003866"),
    "pandas.csv": FRAME.to_csv(),
    "spaced.csv": FRAME.to_csv(index=False).replace(",O", ", O").replace(",B-", ", B-"),
    "fenced.txt": f"```\n{conll()}```",
    "quoted.tsv": FRAME.to_csv(sep="\t", index=False, quoting=1),
    "unheaded.tsv": FRAME.to_csv(sep="\t", index=False, header=False),
    "first only.csv": FRAME.mask(FRAME.eq(FRAME.shift()) & [True, False, False]).to_csv(),
    "rows.json": FRAME.to_json(orient="records"),
    "records.jsonl": "\n".join(
        json.dumps(one | {"url": "https://example.org/1"}) for one in RECORDS
    ),
    "wrapped.json": json.dumps({"data": RECORDS}),
    "lists.json": json.dumps(TAGS),
    "seq.out": "\n".join(map(" ".join, TAGS)),
}


@pytest.mark.parametrize("name", FILES)
def test_files_as_people_have_them(tmp_path, name):
    annotations = read_annotations(written(tmp_path / name, FILES[name]))
    assert (entities(annotations), doubts(annotations)) == (ENTITIES, [])
    if name not in ("lists.json", "seq.out"):
        assert annotations.rows["text"].tolist() == ["Heart failure", "I", "aspirin"]
    assert scored(annotations, GUESSED)["f1"] == pytest.approx(2 / 3)


IN_MEMORY = {
    "lists": TAGS,
    "tuples": tuple(map(tuple, TAGS)),
    "generator": (list(tags) for tags in TAGS),
    "arrays": [np.array(tags) for tags in TAGS],
    "ragged array": np.array(TAGS, dtype=object),
    "dict": dict(zip("cab", TAGS, strict=True)),
    "series": pd.Series(TAGS),
    "joined series": pd.concat([pd.Series(TAGS[:2]), pd.Series(TAGS[2:])]),
    "series by sentence": FRAME.set_index("sentence_id")["tag"],
    "frame": FRAME,
    "rows": FRAME.to_numpy().tolist(),
    "records": RECORDS,
    "frame of lists": pd.DataFrame(RECORDS),
    "columns": {"tokens": TOKENS, "ner_tags": TAGS},
    "pairs": [list(zip(*one, strict=True)) for one in zip(TOKENS, TAGS, strict=True)],
}


@pytest.mark.parametrize("name", IN_MEMORY)
def test_what_python_holds_them_in(name):
    annotations = read_annotations(IN_MEMORY[name])
    assert (entities(annotations), doubts(annotations)) == (ENTITIES, [])
    assert scored(annotations, GUESSED)["f1"] == scored(GUESSED, annotations)["f1"] == 2 / 3


@pytest.mark.parametrize("kind", [list, np.array, pd.Series, lambda tags: np.array([tags])])
def test_lists_that_mark_different_tokens_score_0(kind):
    assert scored(kind(["B-X", "O", "O"]), kind(["O", "O", "B-X"]))["f1"] == 0


def test_tags_need_no_o_among_them():
    assert scored({"a": ["B-X", "B-Y"]}, {"a": ["B-Y", "B-X"]})["f1"] == 0


def test_a_token_may_hold_a_space_or_be_one(tmp_path):
    text = "New York B-City\nvitamin B O\n  O\nRome B-City\n\nend O\nof O\nit O\n"
    found = read_annotations(written(tmp_path / "a.txt", text))
    assert entities(found) == [(0, 0, 1, "City"), (0, 3, 4, "City")]


def test_each_file_of_a_folder_or_archive_is_a_document(tmp_path):
    for n in range(3):
        written(tmp_path / f"gold/d{n}.conll", conll(tags=[TAGS[n]], tokens=[TOKENS[n]]))
    written(tmp_path / "gold/metrics.json", '{"f1": 0.5}')
    with zipfile.ZipFile(tmp_path / "system.zip", "w") as archive:
        for n in (2, 0, 1):
            archive.writestr(f"d{n}.txt", conll(tags=[GUESSED[n]], tokens=[TOKENS[n]]))
    for system in (tmp_path / "system.zip", GUESSED):
        assert list(scored(tmp_path / "gold", system)[["f1", "doubts"]]) == [2 / 3, 0]
    by_characters = pd.DataFrame({"item": ["d0"], "term": "Disease", "start": 2, "end": 15})
    assert scored(tmp_path / "gold", by_characters, level="document")["recall"] == 1 / 3


def test_docstart_groups_the_sentences(tmp_path):
    text = "-DOCSTART- O\n\n" + conll() + "\n-DOCSTART- O\n\n" + conll()
    groups = read_annotations(written(tmp_path / "a.txt", text)).groups
    assert list(groups.values()) == ["document 1"] * 3 + ["document 2"] * 3


def test_conllevals_file_is_both_gold_and_system(tmp_path):
    both = [list(map(" ".join, zip(*one, strict=True))) for one in zip(TAGS, GUESSED, strict=True)]
    path = written(tmp_path / "output.txt", conll("{} NN {}", both))
    named = scored(path, path, column=["gold:term=3", "system:term=4"])
    assert list(named[["f1", "doubts"]]) == [2 / 3, 0]
    assert list(scored(path, path)[["f1", "doubts"]]) == [2 / 3, 2]
    cli("inspect", path, "--column", "term=3", "--save-layout", tmp_path / "saved.yaml")
    again = read_annotations(path, layout=tmp_path / "saved.yaml")
    assert (entities(again), doubts(again)) == (ENTITIES, [])


def test_runs_in_one_table_each_have_every_sentence():
    table = pd.concat([FRAME.assign(seed=1), FRAME.assign(seed=2, tag="O")])
    runs = by_run(read_annotations(table, column="run=seed"), table)
    assert [scored(TAGS, run)["f1"] for run in runs.values()] == [1, 0]
    with pytest.raises(InputError, match=r"row 11: sentence s0 stands a second time.*run="):
        read_annotations(table)


def test_a_system_that_tags_nothing_scores_0(tmp_path):
    nothing = [["O"] * len(tags) for tags in TAGS]
    for system in (nothing, written(tmp_path / "a.txt", conll(tags=nothing))):
        assert list(scored(TAGS, system)[["f1", "predicted", "doubts"]]) == [0, 0, 0]
    found = semgauge.evaluate(None, TAGS, {"s": nothing}, "exact")
    assert found.matches["kind"].tolist() == ["missed"] * 3


def test_an_entity_that_is_a_token_too_long_is_only_a_mistake(tmp_path):
    tokens = [["a", "b", "c"]] * 8
    short, long = (
        written(tmp_path / f"{last}.txt", conll(tags=[["B-X", last, "O"]] * 8, tokens=tokens))
        for last in ("O", "I-X")
    )
    for gold, system in ((short, long), (long, short)):
        found = semgauge.evaluate(None, gold, {"s": system}, "exact", text={"1": "other words"})
        assert found.systems["exact_f1"].item() == 0
        assert found.notices.empty
    assert semgauge.agree(None, {"a": short, "b": long}, "exact").notices.empty


@pytest.mark.parametrize(
    ("system", "message"),
    [
        ([TAGS[0], ["O", "O"], TAGS[2]], r"sentence 2 has 2 tags, and in (the gold .*|a) it has 3"),
        (TAGS[:2], r"has 2 sentences, and (the gold standard|a) 3\. It lacks sentence 3"),
        ([*TAGS, ["O"]], r"has 4 sentences, and (the gold standard|a) 3\. Sentence 4 is not"),
        (TAGS[1:], r"sentence 1 has 3 tags, .* it has 4\. Also, .* has 2 sentences"),
        ([{"item": "1", "term": "Disease", "start": 2, "end": 15}], "count tokens.*--level doc"),
        ([[0, 1, 2, 0], [0, 0, 0], [3, 0, 5]], "are numbers, such as 0. Map them to their names"),
        ([["O", "PER", "O", "O"], *TAGS[1:]], "sentence 1: 'PER' is no tag"),
    ],
)
def test_what_cannot_be_compared_is_refused(system, message):
    for score in (
        lambda: scored(TAGS, system),
        lambda: semgauge.evaluate(None, TAGS, {"b": system}, "exact"),
        lambda: semgauge.agree(None, {"a": TAGS, "b": system}, "exact"),
    ):
        with pytest.raises(InputError, match=message):
            score()


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.jsonl", '{"tokens": ["a", "b"], "ner_tags": [1, 2]}', "numbers.*Map them"),
        ("a.jsonl", '{"tokens": ["a"], "ner_tags": ["O", "B-X"]}', "1 under 'tokens' and 2 under"),
        ("a.jsonl", '["B-X", "O"]\n["O",]\n["O"]', "line 2: not valid JSON"),
        ("a.txt", conll().replace("sign O", "sign"), "line 7: a token has no tag"),
        ("a.txt", conll().replace("B-Gene", "B_Gene"), "line 10: 'B_Gene' is no tag"),
    ],
)
def test_a_faulty_file_is_refused_by_its_line(tmp_path, name, text, message):
    with pytest.raises(InputError, match=message):
        read_annotations(written(tmp_path / name, text))


def test_a_system_may_be_let_stop_early():
    units = Units(read_annotations(TAGS * 4).units, whole_documents=False)
    numbers, names = units.align("s", read_annotations(TAGS), [], may_stop_early=True)
    assert names[numbers].tolist() == ["1", "2", "3"]
    with pytest.raises(InputError, match="sentence 1 has 3 tags"):
        units.align("s", read_annotations(TAGS[1:]), [], may_stop_early=True)


def test_sentences_are_paired_by_name_where_both_have_names():
    gold = {"a": ["B-X", "O"], "b": ["O", "B-X"]}
    assert scored(gold, dict(reversed(gold.items())))["f1"] == 1
    assert scored(gold, list(gold.values())[::-1])["f1"] == 0
    numbered = scored(list(gold.values()), {1: gold["b"], 0: gold["a"]})
    assert list(numbered[["f1", "doubts"]]) == [1, 1]


def test_other_tokens_are_a_doubt_and_other_spellings_are_not(caplog):
    def record(text):
        return [{"tokens": text.split(), "tags": ["B-X", "O", "O", "O", "O", "O"]}]

    gold = record("Müller saw ( 12 Washingtonians today")
    assert scored(gold, record("muller [UNK] -LRB- 00 wash TODAY"))["doubts"] == 0
    moved = record("Dr Müller saw ( 12 Washingtonians")
    assert scored(gold, moved, no_text=True)["doubts"] == 1
    assert "sentence 1" in caplog.text and "Müller" not in caplog.text
    assert scored(gold, moved, column="text=none")["doubts"] == 0


def test_no_text_lets_no_token_out(tmp_path):
    gold = written(tmp_path / "gold.txt", conll())
    system = written(tmp_path / "s.txt", conll(tags=GUESSED).replace("B-Gene", "I-Gene"))
    options = "--metric", "exact", "--no-text", "--by", "type", "--output", tmp_path / "out"
    done = cli("evaluate", "--gold", gold, "--system", system, *options)
    said = done.output + "".join(path.read_text() for path in (tmp_path / "out").glob("*.*"))
    assert "Disease" in said and not re.search("Heart|aspirin", said)


def test_tags_are_stored_between_the_workflows_steps(tmp_path):
    save_annotations(tmp_path / "gold.json", read_annotations(RECORDS))
    gold = load_annotations(tmp_path / "gold.json")
    assert gold.counts_tokens and scored(gold, GUESSED)["f1"] == 2 / 3


@pytest.mark.parametrize(
    "source",
    [
        "item,term\na,L-DOPA\na,E-cadherin\nb,B-cell\n",
        "item,term\na,O\nb,B\nc,A\nd,O\ne,O\n",
        "item,term\na,O\nb,B\nc,O\n",
        "item,term,bio\na,T:B,B-X\na,T:C,I-X\nb,T:B,O\n",
        "a\tT:B\tO\nb\tT:C\tO\n",
        {"p1": ["I-10", "E-11"], "p2": ["B-20"]},
        {"p1": ["B-cell"], "p2": ["S-phase", "L-DOPA"]},
        {"p1": [0, 7], "p2": [3]},
        {"p1": "L-DOPA", "p2": "O"},
        [{"id": "a", "tokens": ["x", "y"], "tags": ["B-X", "O"], "terms": ["T:B"]}],
    ],
)
def test_codes_and_names_are_not_taken_for_tags(tmp_path, source):
    found = read_annotations(
        written(tmp_path / "a.txt", source) if isinstance(source, str) else source
    )
    assert not found.counts_tokens and len(found.frame)
    assert "TAGS_DOUBTED" not in doubts(found)


def test_codes_in_a_named_column_are_not_taken_for_tags(tmp_path):
    path = written(tmp_path / "a.txt", "p1\tB20\np2\tI-10\n\np3\tE-11\np3\tI-10\n")
    for source in (path, [["S-1", "I-10"], ["S-2", "E-11"]], [[1, 7157], [2, 672]]):
        found = read_annotations(source, item_column="1", term_column="2")
        assert not found.counts_tokens and len(found.frame) > 1


def test_tags_in_a_form_that_is_not_known_are_a_doubt():
    table = pd.DataFrame({"item": ["a", "b"], "term": ["O B-X I-X", "['B-X', 'O']"]})
    assert "TAGS_DOUBTED" in doubts(read_annotations(table))


def test_the_manuals_recipes(tmp_path, monkeypatch, capsys):
    page = (ROOT / "docs/tags.md").read_text()
    blocks = dict(reversed(re.findall(r"^```(\w+)\n(.*?)^```", page, re.MULTILINE | re.DOTALL)))
    monkeypatch.chdir(tmp_path)
    written(tmp_path / "output.txt", blocks["conll"])
    command = shlex.split(blocks["console"].replace("\\\n", ""))
    assert cli(*command[1:], "--output", "out").exit_code == 0
    names = {}
    exec(blocks["python"], names)
    gold, predicted = names["gold"], names["predicted"]
    assert [line.split()[2:] for line in blocks["conll"].splitlines() if line] == [
        list(pair) for one in zip(gold, predicted, strict=True) for pair in zip(*one, strict=True)
    ]

    def row(figures):
        return " | ".join(f"{figure:.3f}" for figure in figures)

    measures = precision_score, recall_score, f1_score
    ours = row(tsv(tmp_path / "out/systems.tsv").loc[0, ["precision", "recall", "f1"]])
    assert ours == row(measure(gold, predicted) for measure in measures)
    assert page.count(ours) == 2 and ours[-5:] in capsys.readouterr().out
    assert row(m(gold, predicted, mode="strict", scheme=scheme.IOB2) for m in measures) in page


def test_an_items_labels_are_not_taken_for_tags_in_silence():
    leukaemias = {"a": ["B-ALL"], "b": ["B-CLL", "B-NHL"]}
    assert doubts(read_annotations(leukaemias)) == ["TAGS_OR_TERMS"]
    known = ontology_of([(term, "root") for term in ("B-ALL", "B-CLL", "B-NHL")])
    swapped = leukaemias | {"b": ["B-NHL", "B-CLL"]}
    assert semgauge.Evaluator(known, leukaemias, "exact").score(swapped)["f1"][0] == 1
    letters = {"a": ["B", "E"], "b": ["S", "L"], "c": ["I"]}
    assert scored(letters, letters | {"a": ["E", "B"]})["f1"] == 1


@pytest.mark.parametrize("tags", [["b-per", "o", "o"], ["B_PER", "I_PER", "O"]])
def test_tags_in_another_spelling_are_a_doubt(tags):
    assert "TAGS_DOUBTED" in doubts(read_annotations({"s": tags}))
