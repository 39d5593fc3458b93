"""A digest of the source that a module runs, for rerun triggers and cache keys."""

import hashlib
import re
from functools import cache
from pathlib import Path

_PACKAGE_PARENT = Path(__file__).parents[2]
# The package imports itself in this one form; a test holds it to that.
_IMPORT = re.compile(rb"^\s*from (semgauge[\w.]+) import", re.MULTILINE)


@cache
def _source(module: str) -> bytes:
    return (_PACKAGE_PARENT / f"{module.replace('.', '/')}.py").read_bytes()


def modules_used(*modules: str) -> list[str]:
    """These modules and all that they import from the package, directly or not."""
    used: set[str] = set()
    pending = list(modules)
    while pending:
        if (module := pending.pop()) not in used:
            used.add(module)
            pending += [name.decode() for name in _IMPORT.findall(_source(module))]
    return sorted(used)


@cache
def code_digest(*modules: str) -> str:
    return hashlib.sha256(b"".join(map(_source, modules_used(*modules)))).hexdigest()[:16]
