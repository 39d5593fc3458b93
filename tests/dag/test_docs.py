"""Every `semgauge` and `snakemake` command and every Python block in the manual, on the example."""

import re
import shlex
import shutil
from importlib.util import find_spec

import pytest

from helpers import DATA, ROOT, cli, run
from manual import FENCED, examples, misquoted

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# tests/real runs these, on real corpora.
ON_REAL_DATA = ("recipes.md", "tutorial.md")


def blocks(page, language):
    return [example for example in examples(page) if example.language == language]


COMMANDS = {
    re.sub(r"^[A-Z_]+=\S+ ", "", line): page.name
    for page in PAGES
    if page.name not in ON_REAL_DATA
    for block in blocks(page, "sh")
    for line in block.code.replace("\\\n", "").splitlines()
    if re.match(r"([A-Z_]+=\S+ )?(semgauge|snakemake) ", line)
}


@pytest.mark.parametrize(
    "command", COMMANDS, ids=lambda command: f"{COMMANDS[command]} {command[:40]}"
)
def test_command(among_examples, command):
    program, *words = shlex.split(command, comments=True)
    if "craft/" in command:
        if not DATA.is_dir():
            pytest.skip("the CRAFT corpus is not here")
        (among_examples / "craft").symlink_to(DATA / "craft")
    if "lsf" in words and not find_spec("snakemake_executor_plugin_lsf"):
        pytest.skip("the plugin is not installed")
    if program == "snakemake" or words[0] == "run":
        if "conda" in words and not shutil.which("conda"):
            pytest.skip("conda is not installed")
        arguments = words if program == "snakemake" else words[1:]
        assert "rule " in run(among_examples, *arguments, "--dry-run", example=False)
    else:
        done = cli(*words)
        assert done.exit_code == 0, done.stderr


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name
)
def test_python(among_examples, page, capsys):
    exec("\n".join(block.code for block in blocks(page, "python")), {})
    printed = capsys.readouterr().out
    assert printed
    for block in blocks(page, "python"):
        assert misquoted(block.quoted, printed) == []


@pytest.mark.parametrize(
    "block",
    [
        pytest.param(block, id=page.name)
        for page in PAGES
        if page.name not in ON_REAL_DATA
        for block in blocks(page, "sh")
        if block.quoted
    ],
)
def test_commands_print_what_is_quoted(among_examples, block):
    runs = [cli(*arguments) for arguments in block.arguments]
    assert misquoted(block.quoted, "".join(done.stdout + done.stderr for done in runs)) == []


def test_a_misquoted_figure_is_found():
    assert misquoted(["a   0.5 … c", "b 0.7 …"], "a 0.5 b 0.6\nc") == ["b 0.7"]


def test_the_tutorial_can_be_followed_on_the_example(among_examples):
    stand_ins = {
        "CTD_diseases.tsv.gz": "anatomy.obo",
        "CDR_sample.gold.PubTator": "gold.tsv",
        "CDR_sample.test.DNER.PubTator": "system_tagger.tsv",
        "MESH:D006323 MESH:D006331": "FISH:0000058 FISH:0000059",
        "--type Disease": "",
    }
    for block in blocks(ROOT / "docs/tutorial.md", "sh"):
        code = re.sub("|".join(stand_ins), lambda found: stand_ins[found[0]], block.code)
        for arguments in block._replace(code=code).arguments:
            done = cli(*arguments)
            assert done.exit_code == 0, done.stderr
    assert (among_examples / "scores.html").exists()


def prose(page):
    return FENCED.sub("", page.read_text())


def anchors(page):
    """Its headings, as GitHub names them in an address."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def broken_links(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)", prose(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield link


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    assert list(broken_links(page)) == []


def test_a_link_to_a_missing_page_or_heading_is_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "## Max-T, or `not`?\n```sh\n# comment\n```\n"
        "[a](#max-t-or-not) [b](page.md#max-t-or-not) [c](#comment) [d](page.md#no) [e](gone.md)"
    )
    assert list(broken_links(page)) == ["#comment", "page.md#no", "gone.md"]
