"""The manual's fenced blocks. One marked `text output` quotes what the code above prints."""

import re
import shlex
from typing import NamedTuple

FENCED = re.compile(r"^```([^\n]*)\n(.*?)^```", re.MULTILINE | re.DOTALL)


class Example(NamedTuple):
    language: str
    code: str
    quoted: list[str]

    @property
    def arguments(self):
        """Those of each `semgauge` command."""
        lines = self.code.replace("\\\n", "").splitlines()
        return [shlex.split(line)[1:] for line in lines if line.startswith("semgauge ")]


def examples(page):
    found = []
    for language, text in FENCED.findall(page.read_text()):
        if language in ("sh", "python"):
            found.append(Example(language, text, []))
        elif language == "text output":
            found[-1].quoted.extend(text.splitlines())
    return found


def misquoted(lines, printed):
    """The parts that were not printed. An ellipsis stands for anything, and spacing is free."""
    parts = (" ".join(part.split()) for line in lines for part in line.split("…"))
    return [part for part in parts if part not in " ".join(printed.split())]
