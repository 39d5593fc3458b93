"""The result tables. Each is the attribute of its name of a tabulation, and from here becomes an
attribute of the result, a file of `--output` and a rule's output."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from semgauge.protocol.options import Options


class Table(NamedTuple):
    name: str
    when: Callable[[Options], object] | None = None  # None for always
    if_filled: bool = False  # `--output` omits it if it is empty. A rule cannot know that ahead
    attribute: str | None = None  # in Python, if that is not its name


def _of_statements(asked: Options) -> bool:
    return asked.statements


def _with_parts(asked: Options) -> bool:
    return bool(asked.by)


# The first of each is the one that is printed.
EVALUATION_TABLES = (
    Table("systems"),
    Table("differences"),
    Table("agreement"),
    Table("notices"),
    Table("matches"),
    Table("confusions"),
    Table("baselines"),
    Table("measures"),
    Table("measure_differences"),
    Table("breakdown", _with_parts),
    Table("curves", if_filled=True),
    Table("runs", if_filled=True),
    Table("items"),
    Table("name_checks", if_filled=True),
    Table("slots", _of_statements),
    Table("statement_items", _of_statements),
)
AGREEMENT_TABLES = (
    Table("reliability"),
    Table("annotator_pairs", attribute="pairs"),
    Table("disputed_items", attribute="items"),
    Table("disputed_terms", attribute="terms"),
    Table("notices"),
)
SEARCH_TABLES = (Table("hits"), Table("notices"))


def wanted(tables: Iterable[Table], asked: Options) -> list[Table]:
    return [table for table in tables if table.when is None or table.when(asked)]
