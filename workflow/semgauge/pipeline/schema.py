"""Read YAML settings, and hold them to the schema with messages that name the key."""

import math
import os
from collections.abc import Iterator
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any

import yaml
from jsonschema import Draft202012Validator, ValidationError, validators

from semgauge.errors import InputError, suggest

Settings = dict[str, Any]

_MAX_DEPTH = 20
_MAX_VALUES = 100_000  # YAML aliases can make a small file enormous


class _Loader(yaml.SafeLoader):  # type: ignore[misc]
    """Keeps keys as they are written, and refuses a repeated one instead of losing it."""

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode) and key.value != "<<":
                if key.value in seen:
                    raise yaml.MarkedYAMLError(
                        None, None, f"{key.value!r} is repeated", key.start_mark
                    )
                seen.add(key.value)
                key.tag = "tag:yaml.org,2002:str"
        return super().construct_mapping(node, deep)


def read_yaml(path: Path) -> Settings:
    try:
        with path.open("rb") as stream:
            content = yaml.load(stream, _Loader) or {}
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(f"{path}: not valid YAML: {' '.join(str(error).split())}") from error
    if not isinstance(content, dict):
        raise InputError(
            f"{path}: expected lines like 'seed: 1'. `semgauge init` writes an example."
        )
    return content


def canonical(settings: Settings) -> Settings:
    """A copy in which equal settings look alike, so that 2 for 2.0 reruns nothing."""
    budget = iter(range(_MAX_VALUES))

    def copy(value: object, depth: int) -> Any:
        if depth > _MAX_DEPTH or next(budget, None) is None:
            raise InputError(f"The settings pass {_MAX_DEPTH} levels or {_MAX_VALUES:,} values.")
        if isinstance(value, dict):
            return {str(key): copy(inner, depth + 1) for key, inner in value.items()}
        if isinstance(value, str | os.PathLike):  # a parent workflow may give a rule's output
            value = str(value)
        if isinstance(value, list | tuple):
            return [copy(inner, depth + 1) for inner in value]
        if isinstance(value, float):
            return (
                int(value) if value.is_integer() else value if math.isfinite(value) else str(value)
            )
        return None if value in ("null", "None") else value

    copied: Settings = copy(settings, 0)
    return copied


def with_defaults(settings: Settings, schema: Settings) -> Settings:
    """The schema has a default for each key that a config.yaml of format 1 lacks."""
    for key, rules in schema.get("properties", {}).items():
        if "default" in rules and settings.get(key) is None:
            settings[key] = canonical({key: rules["default"]})[key]
        if isinstance(settings.get(key), dict):
            with_defaults(settings[key], rules)
    return settings


def _all_properties(validator: Any, properties: Any, instance: Any, schema: Any) -> Iterator[Any]:
    if isinstance(instance, dict) and schema.get("type") == "object":
        for missing in sorted(properties.keys() - instance.keys()):
            yield ValidationError(f"the key {missing!r} is missing")
    yield from Draft202012Validator.VALIDATORS["properties"](
        validator, properties, instance, schema
    )


def validate(settings: Settings, schema: Settings) -> Settings:
    """Also converts what arrives as text: nested --config values, and YAML's 1e-3."""
    validator = validators.extend(Draft202012Validator, {"properties": _all_properties})(schema)
    for _ in range(2):  # text may become a list, whose items then become numbers
        for error in list(validator.iter_errors(settings)):
            if error.validator == "type" and error.path:
                *parents, key = error.path
                reduce(getitem, parents, settings)[key] = _convert(
                    error.instance, error.validator_value
                )
    settings = canonical(settings)
    if problems := sorted(set(map(_describe, validator.iter_errors(settings)))):
        raise InputError("\n  ".join(["The settings are not valid:", *problems[:10]]))
    return settings


def _convert(value: object, wanted: str | list[str]) -> object:
    if not isinstance(value, str):
        return value
    if "array" in wanted:
        return [part.strip() for part in value.split(",")]
    if "object" in wanted and "=" in value:
        return dict([value.split("=", 1)])
    if wanted == "boolean":
        return {"true": True, "false": False}.get(value.lower(), value)
    try:
        return float(value)
    except ValueError:
        return value


def _describe(error: Any) -> str:
    path = [str(part) for part in error.path]
    if error.validator == "additionalProperties":
        known = error.schema["properties"]
        unknown = min(error.instance.keys() - known.keys())
        return f"{'.'.join([*path, unknown])}: there is no such key. {suggest(unknown, known)}"
    return f"{'.'.join(path) or 'config.yaml'}: {error.message[:300]}"
