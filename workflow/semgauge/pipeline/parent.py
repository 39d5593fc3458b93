"""What lets the rules stand inside a user's own workflow."""

from collections.abc import Callable
from typing import Any

from snakemake.io import local

IsMade = Callable[[str], bool]  # whether some rule has this path as an output


def by_no_rule(_path: str) -> bool:
    return False


def by_a_rule_of(workflow: Any) -> IsMade:
    """Ask it only from an input or params function: before that, later rules are not known."""
    return lambda path: any(rule.is_producer(path) for rule in workflow.rules)


def as_written(path: str) -> str:
    """A user's path is relative to where they run, so a module's `prefix` must leave it alone."""
    flagged: str = local(path)
    return flagged
