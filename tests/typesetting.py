"""LaTeX through pdflatex, and the text of a PDF."""

import re
import shutil
import subprocess

import pytest

# The last is a column of the ACL's proceedings.
LAYOUTS = {
    "one column": r"\documentclass{article}",
    "two columns": r"\documentclass[twocolumn]{article}",
    "7.7 cm": r"\documentclass[11pt]{article}\setlength{\textwidth}{7.7cm}\parindent=1em",
}


def _program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


def pdf_text(path):
    """Pages end in form feeds."""
    command = [_program("pdftotext"), "-layout", path, "-"]
    return subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout


def typeset(body, folder, layout="one column"):
    """The text of a document with no package. Fails if anything is lost or juts out."""
    source = LAYOUTS[layout] + "\\pagestyle{empty}\\begin{document}\n" + body + "\\end{document}\n"
    (folder / "paper.tex").write_text(source, encoding="ascii")
    command = [_program("pdflatex"), "-halt-on-error", "-no-shell-escape", "paper.tex"]
    done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True)
    log = (folder / "paper.log").read_text(errors="replace")
    assert done.returncode == 0, log[-2000:]
    faults = re.findall(r"(?:Overfull|Missing character|Float too large).*\n.*", log)
    assert not faults, faults[:5]
    return pdf_text(folder / "paper.pdf")
