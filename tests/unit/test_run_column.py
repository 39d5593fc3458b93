"""One source that holds several runs, as one Annotations each."""

import pytest

from semgauge import read_annotations
from semgauge.annotations.annotators import by_run
from semgauge.errors import InputError

RUNS = "item,term,seed\na,T:B,1\nb,T:C,1\nc,,1\na,T:D,2\nb,T:C,2\n"


def written(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    return path


def split(source, **options):
    annotations = read_annotations(source, **options)
    assert not doubts(annotations)
    return {
        name: (sorted(run.units["item"]), list(run.frame["item"] + "=" + run.frame["term"]))
        for name, run in by_run(annotations, source).items()
    }


def doubts(annotations):
    return [notice.code.name for notice in annotations.notices if notice.is_doubt]


def test_each_run_has_its_own_rows_and_units(tmp_path):
    path = written(tmp_path / "runs.csv", RUNS)
    expected = {"1": (["a", "b", "c"], ["a=T:B", "b=T:C"]), "2": (["a", "b"], ["a=T:D", "b=T:C"])}
    assert split(path, column="run=seed") == expected
    assert split(path, layout=written(tmp_path / "l.yaml", "columns: {run: seed}")) == expected


def test_a_document_with_no_row_is_every_runs(tmp_path):
    text = "1|t|bee\n1\t0\t3\tbee\tX\tT:B\tone\n1\t0\t3\tbee\tX\tT:C\ttwo\n\n2|t|nothing\n"
    assert split(written(tmp_path / "runs.pubtator", text), column="run=column 7") == {
        "one": (["1", "2"], ["1=T:B"]),
        "two": (["1", "2"], ["1=T:C"]),
    }


@pytest.mark.parametrize(("path", "run"), [("s/{}.csv", "(file)"), ("{}/out.csv", "(folder)")])
def test_files_or_folders_may_be_the_runs(tmp_path, path, run):
    for name, term in (("one", "T:B"), ("two", "T:C")):
        written(tmp_path / path.format(name), f"item,term\na,{term}\n")
    assert split(tmp_path, column={"run": run}) == {
        "one": (["a"], ["a=T:B"]),
        "two": (["a"], ["a=T:C"]),
    }


def test_an_empty_run_cell_is_refused_by_its_line(tmp_path):
    with pytest.raises(InputError, match="line 7: the run cell is empty"):
        split(written(tmp_path / "runs.csv", RUNS + "c,T:B,\n"), column="run=seed")


def test_only_a_label_that_parts_a_named_run_further_is_a_doubt():
    rows = [
        {"item": item, "term": "T:B", "seed": seed, "checkpoint": f"c{seed}", "model": model}
        for model in "xy"
        for seed in (1, 2)
        for item in "abc"
    ]
    assert doubts(read_annotations(rows, column="run=seed")) == ["REPEATED_ITEMS"]
    assert not doubts(read_annotations(rows[:6], column="run=seed"))


def test_runs_under_the_heading_group_are_a_doubt(tmp_path):
    hidden = written(tmp_path / "hidden.csv", RUNS.replace("seed", "group"))
    assert doubts(read_annotations(hidden)) == ["REPEATED_ITEMS"]
    sound = "item,term,group\na,T:B,1\na,T:C,1\nb,T:C,2\nc,T:B,2\n"
    assert not doubts(read_annotations(written(tmp_path / "sound.csv", sound)))
