"""`--output` deletes only what it can prove to be its own."""

import pytest

from helpers import cli


@pytest.fixture
def save(write, tmp_path):
    gold = write("gold.tsv", "item\tterm\ttype\nx\tT:B\tbone\n")

    def save_with(*options):
        words = ["evaluate", "--gold", gold, "--system", gold, "--metric", "exact", *options]
        assert cli(*words, "--output", tmp_path / "out").exit_code == 0
        return {path.name: path.read_text() for path in (tmp_path / "out").iterdir()}

    return save_with


def test_files_that_only_look_like_ours_are_left_or_kept(save, write):
    systems, left_out = (
        "system\tmetric\tprecision\trecall\tf1\tmine\n",
        "label\ttau\ttau_lower\tx\n",
    )
    write("out/systems.tsv", systems)
    write("out/leave_one_out.tsv", left_out)
    write("out/provenance.json", '{"versions": {"semgauge": "0"}, "outputs": {}}')
    files = save()
    assert (files["systems.tsv.1.bak"], files["leave_one_out.tsv"]) == (systems, left_out)
    assert '"0"' in files["provenance.json.1.bak"]


def test_an_untouched_run_is_replaced_whole(save):
    assert save("--by", "type").keys() - save().keys() == {"breakdown.tsv"}
    assert not [name for name in save() if name.endswith(".bak")]


@pytest.mark.parametrize("name", ["systems.tsv", "provenance.json"])
def test_an_edited_file_of_ours_is_kept(save, write, name):
    edited = save("--by", "type")[name].replace("exact", "EXACT")
    write(f"out/{name}", edited)
    assert {key: text for key, text in save().items() if ".bak" in key} == {f"{name}.1.bak": edited}


def test_an_edited_file_whose_name_is_not_needed_is_left(save, write):
    edited = save("--by", "type")["breakdown.tsv"] + "mine\n"
    write("out/breakdown.tsv", edited)
    assert save()["breakdown.tsv"] == edited
