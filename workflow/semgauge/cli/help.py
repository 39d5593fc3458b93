"""A long --help, in groups by what the options are for, with an example."""

import textwrap

import click

from semgauge.protocol.declaration import Stage
from semgauge.protocol.options import DECLARED

_INPUTS = "What to compare"
_READING = "How the files are read"
_COUNTED = "Which annotations count"
_CREDIT = "What a pair of annotations earns"
_SCORES = "From pairs to scores"
_CHECKS = "Checks and tests"
_OUTPUT = "What is printed and saved"
_IN_ORDER = (_INPUTS, _READING, _COUNTED, _CREDIT, _SCORES, _CHECKS, _OUTPUT)

_BY_STAGE = {
    Stage.PRESET: _INPUTS,
    Stage.EVERYWHERE: _READING,
    Stage.FORM: _COUNTED,
    Stage.FILTER: _COUNTED,
    Stage.CUT: _COUNTED,
    Stage.AGAINST_GOLD: _COUNTED,
    Stage.CREDIT: _CREDIT,
    Stage.BOUNDARIES: _CREDIT,
    Stage.PAIRING: _SCORES,
    Stage.BREAKDOWN: _SCORES,
    Stage.INFERENCE: _CHECKS,
    Stage.PRINTING: _OUTPUT,
}
# Where an option acts is not always what it is for. A flag that is neither declared nor here is
# one of the command's own inputs.
_BY_NAME = {
    "text": _READING,
    **dict.fromkeys(("relations", "genus", "tolerance", "match_type"), _CREDIT),
    **dict.fromkeys(("measure", "propagate", "weights"), _SCORES),
    **dict.fromkeys(("seed", "strict", "doubts"), _CHECKS),
    **dict.fromkeys(
        ("no_text", "output", "report", "describe", "quiet", "verbose", "help"), _OUTPUT
    ),
}


def _group_of(flag: click.Parameter) -> str:
    name = max(flag.opts, key=len).lstrip("-").replace("-", "_")
    if name in _BY_NAME:
        return _BY_NAME[name]
    return _BY_STAGE[DECLARED[name].option.stage] if name in DECLARED else _INPUTS


class GroupedCommand(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        groups: dict[str, list[tuple[str, str]]] = {title: [] for title in _IN_ORDER}
        for flag in self.get_params(ctx):
            if record := flag.get_help_record(ctx):
                groups[_group_of(flag)].append(record)
        for title, records in groups.items():
            if records:
                with formatter.section(title):
                    formatter.write_dl(records, col_max=24)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """The epilog is an example. It comes last, where the screen stops, and is not wrapped."""
        with formatter.section("Example, which runs in the repository's folder workflow/example"):
            formatter.write(textwrap.indent(f"{self.epilog}\n", "  "))
