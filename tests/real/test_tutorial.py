"""docs/tutorial.md, on the files that it has the reader download."""

import html
import re
import shutil

import pytest

from helpers import DATA, ROOT, cli, needs_data, tsv
from manual import examples, misquoted

pytestmark = needs_data

PAGE = ROOT / "docs/tutorial.md"
FILES = ("CTD_diseases.tsv.gz", "CDR_sample.gold.PubTator", "CDR_sample.test.DNER.PubTator")


def test_the_tutorial_prints_what_it_quotes(tmp_path, monkeypatch):
    for name in FILES:
        shutil.copy(DATA / "corpora/bc5cdr" / name, tmp_path)
    monkeypatch.chdir(tmp_path)
    for example in examples(PAGE):
        for arguments in example.arguments:
            done = cli(*arguments)
            assert done.exit_code == 0, done.stderr
            assert misquoted(example.quoted, done.stdout + done.stderr) == []

    # The task's own scorer counts 149 right, 57 spurious and 65 missed.
    assert tsv(tmp_path / "scores/systems.tsv")["exact_f1"][0] == pytest.approx(298 / (298 + 122))
    methods = re.findall(r"^> (.+)", PAGE.read_text(), re.MULTILINE)
    labels = re.findall(r"\*\*(.+?)\*\*", PAGE.read_text())
    assert methods
    assert misquoted(methods + labels, html.unescape((tmp_path / "scores.html").read_text())) == []
