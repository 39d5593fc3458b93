"""A digest of the source that a module runs, for rerun triggers and cache keys."""

import ast
import hashlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

_PACKAGE_PARENT = Path(__file__).parents[2]


@cache
def _files(module: str) -> list[Path]:
    """A module's file or, for a folder that is used whole, all of its files."""
    path = _PACKAGE_PARENT.joinpath(*module.split("."))
    if path.with_suffix(".py").is_file():
        return [path.with_suffix(".py")]
    return sorted(file for file in path.iterdir() if file.is_file()) if path.is_dir() else []


def _imports(node: ast.AST, package: list[str]) -> Iterator[str]:
    """What the statements may import when they run."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        base = package[: len(package) + 1 - node.level] if node.level else []
        parent = ".".join([*base, *filter(None, [node.module])])
        is_folder = _PACKAGE_PARENT.joinpath(*parent.split(".")).is_dir()
        yield from [f"{parent}.{alias.name}" for alias in node.names] if is_folder else [parent]
    is_for_types = isinstance(node, ast.If) and getattr(node.test, "id", "") == "TYPE_CHECKING"
    for block in ("body",) * (not is_for_types) + ("orelse", "handlers", "finalbody", "cases"):
        for statement in getattr(node, block, ()):
            yield from _imports(statement, package)


@cache
def _imported_by(module: str) -> set[str]:
    sources = (file.read_bytes() for file in _files(module) if file.suffix == ".py")
    names = {
        name for source in sources for name in _imports(ast.parse(source), module.split(".")[:-1])
    }
    return {name for name in names if name.startswith("semgauge.") and _files(name)}


def modules_used(*modules: str) -> list[str]:
    """These modules and all that they import from the package, directly or not."""
    used: set[str] = set()
    pending = list(modules)
    while pending:
        if (module := pending.pop()) not in used:
            used.add(module)
            pending += _imported_by(module)
    return sorted(used)


@cache
def code_digest(*modules: str) -> str:
    files = (file for module in modules_used(*modules) for file in _files(module))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:16]
