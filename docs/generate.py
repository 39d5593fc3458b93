"""Rewrite what comes from the declarations: options.md, the advice, and parts of other files."""

import json
import re
import textwrap
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import get_origin

from semgauge.annotations.layout import known_layouts
from semgauge.metric_tests.advice.rule import RULE, TITLES, advice, headline, shipped
from semgauge.notices.codes import Code
from semgauge.pipeline.protocol import KEYS, schema_of
from semgauge.protocol import consumers
from semgauge.protocol.options import DECLARED, Declared
from semgauge.protocol.request import choices_of
from semgauge.report.sections.advice import grounds_table
from semgauge.scoring.measure_list import columns
from semgauge.similarity.registry import METRICS

ROOT = Path(__file__).parents[1]
PARTS = {
    "`Evaluator.score`": consumers.SCORE,
    "`agree`, and the workflow's rounds": consumers.AGREE,
    "`search`": consumers.SEARCH,
    "The workflow's whole statements": consumers.STATEMENTS,
    "The near-miss test": consumers.NEAR_MISSES,
    "The known-damage test": consumers.DAMAGE,
    "The ratings test": consumers.RATINGS,
    "The stability test": consumers.STABILITY,
    "The paper's forests": consumers.FORESTS,
}
WITH_ADVICE = ("README.md", "docs/metrics.md", "docs/tutorial.md")
PAGE = """\
<!-- Written by `make manual`, from the declarations. -->
# Options, measures and notices

[Scoring your own system](scoring.md) explains these with examples.

## Options

`evaluate` and `agree` take each as a flag. In Python it is a keyword, with underscores for dashes;
one that repeats is a list, and `A=B` may be a dict. In the workflow it is a setting.

{options}

## Where an option has no meaning

It is then named in the notice `not_applied`, and is left out of the methods. So is one that finds
nothing to act on, such as `--spans` where there are no spans.

{parts}

`agree` refuses those that need a gold standard. In the workflow they are only a notice.

## Measures

A row has those that its files allow. `measures.tsv` gives their intervals, and
`measure_differences.tsv` their paired tests.

{measures}

## Notices

A program should go by the `code` and `level` in `notices.tsv`, since the wording may change.
`--doubts error` refuses those of the level `doubt`, and `--strict` those that are serious.
A few are serious only sometimes, as `unknown_polarity` is in a column that is headed as a negation;
`notices.tsv` says which were.

{notices}
"""


def table(headings: str, rows: Iterable[Sequence[str]]) -> str:
    header, *body = (
        f"| {' | '.join(cell.replace('|', chr(92) + '|') for cell in row)} |"
        for row in (headings.split(", "), *rows)
    )
    return "\n".join([header, "|---" * len(headings.split(", ")) + "|", *body])


def option_row(declared: Declared) -> tuple[str, str, str]:
    value = declared.option.metavar or "|".join(choices_of(declared.annotation))
    default = (
        ",".join(declared.default) if isinstance(declared.default, tuple) else declared.default
    )
    meaning = declared.option.help + (f" The default is {default}." if default else "")
    meaning += " Repeatable." * (get_origin(declared.annotation) is tuple)
    return f"`{f'{declared.flag} {value}'.strip()}`", f"`{declared.setting}`", meaning


def part_rows(name: str, consumer: consumers.Consumer) -> list[tuple[str, str, str]]:
    reasons: dict[str, list[str]] = {}
    # The workflow's other settings, such as `resamples`, are not about the scoring alone.
    for option in [*KEYS, "ic_corpus"] if consumer.in_workflow else DECLARED:
        if objection := consumer.objection(option, None):
            reasons.setdefault(objection[0], []).append(option)
    for key, reason in consumer.exceptions.items():
        if "=" in key:
            reasons.setdefault(reason, []).append(key)
    return [
        (name * (n == 0), ", ".join(f"`{key}`" for key in keys), why[0].upper() + why[1:])
        for n, (why, keys) in enumerate(reasons.items())
    ]


def notice_row(code: Code) -> tuple[str, ...]:
    wording = code.value
    problem, action = (
        re.sub(r"\{(\w+)[^}:]*(?::([a-z ]+))?[^}]*\}", _placeholder, text)
        for text in (wording.problem, wording.action)
    )
    return f"`{code.name.lower()}`", wording.level, "yes" * wording.serious, problem, action


def _placeholder(field: re.Match[str]) -> str:
    if field[1] == "flag":
        return "--column NAME:"
    return f"N {field[2]}s" if field[2] else field[1].upper()


def page() -> str:
    return PAGE.format(
        options=table("Flag, Setting, Meaning", map(option_row, DECLARED.values())),
        parts=table(
            "Part, Does not apply, Why", (row for p in PARTS.items() for row in part_rows(*p))
        ),
        measures=table("Column, Meaning", ((f"`{n}`", c.described) for n, c in columns().items())),
        notices=table("Code, Level, Serious, Problem, What is done", map(notice_row, Code)),
    )


def with_layouts(page: str) -> str:
    """All that follows the marker, up to an empty line."""
    marker = "<!-- `make manual` writes this table, from the layouts' own files. -->\n"
    rows = [
        (f"`{name}`" * (n == 0), f"[{form.title}]({form.documented})", form.about)
        for name, forms in known_layouts().items()
        for n, form in enumerate(forms)
    ]
    before, _, rest = page.partition(marker)
    return before + marker + table("Name, Format, What is read", rows) + rest[rest.index("\n\n") :]


def with_settings(config: str) -> str:
    """All that follows the marker, up to an empty line."""
    marker, lines = "  # `make manual` writes the rest of this section.\n", []
    for name, declared in KEYS.items():
        choices = choices_of(declared.annotation)
        about = declared.option.help + (f" One of {', '.join(choices)}." if choices else "")
        if declared.option.is_file:
            words = ", ".join(declared.option.words)
            about += f" One of {words}, or a source." if words else " A source."
        lines += textwrap.wrap(about, 100, initial_indent="  # ", subsequent_indent="  # ")
        lines.append(f"  {name}: {json.dumps(schema_of(declared)['default']).strip(chr(34))}")
    before, _, rest = config.partition(marker)
    return before + marker + "\n".join(lines) + rest[rest.index("\n\n") :]


def with_advice(page: str) -> str:
    """All that stands between a pair of markers."""
    grounds = shipped()
    first, *others = advice(grounds)
    shown = grounds_table(grounds).set_index("metric")
    sets = grounds.drop_duplicates("test").set_index("test")["sets"]
    rows = [(title, str(sets[test]), *shown[title]) for test, title in TITLES.items()]
    parts = {
        "headline": headline(grounds),
        "advice": "\n".join([first, "", *(f"- {sentence}" for sentence in others)]),
        "rule": f"{RULE}\n\n{table(', '.join(['Lead on, Sets', *shown.index]), rows)}",
    }
    # Three of the metrics' names are plain words too.
    names = "|".join([*METRICS.keys() - {"exact", "names", "encoder"}, "(?<!an )encoder"])
    names += r"|(?<=\| )exact(?= \|)"
    for part, text in parts.items():
        coded = re.sub(rf"--[\w -]+(?=\))|--\w+|\b({names})(@all)?\b", r"`\g<0>`", text)
        opening = f"<!-- `make manual` writes the {part}, from the evidence. -->\n"
        before, is_here, rest = page.partition(opening)
        if is_here:
            page = f"{before}{opening}{coded}\n{rest[rest.index('<!-- end -->') :]}"
    return page


def generated() -> dict[Path, str]:
    config, layouts = ROOT / "config.yaml", ROOT / "docs/layouts.md"
    return {
        ROOT / "docs/options.md": page(),
        layouts: with_layouts(layouts.read_text()),
        config: with_settings(config.read_text()),
        **{ROOT / name: with_advice((ROOT / name).read_text()) for name in WITH_ADVICE},
    }


if __name__ == "__main__":
    for path, text in generated().items():
        path.write_text(text)
