"""Every `semgauge` and `snakemake` command and every Python block in the manual, on the example."""

import re
import shlex
import shutil
from importlib.util import find_spec

import pytest

from helpers import DATA, ROOT, cli, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


# tests/real runs the recipes.
COMMANDS = {
    re.sub(r"^[A-Z_]+=\S+ ", "", line): page.name
    for page in PAGES
    if page.name != "recipes.md"
    for block in blocks(page, "sh")
    for line in block.replace("\\\n", "").splitlines()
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
    exec("\n".join(blocks(page, "python")), {})
    assert capsys.readouterr().out


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)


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
