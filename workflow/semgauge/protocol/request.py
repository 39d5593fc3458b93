"""From a caller's keywords to checked options, as far as one consumer honours them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, get_args

from pydantic import BaseModel, ValidationError

from semgauge.errors import InputError, suggest
from semgauge.protocol.consumers import Consumer
from semgauge.protocol.extra_measures import IOU
from semgauge.protocol.options import DECLARED, Display, Options
from semgauge.protocol.presets import PRESETS


@dataclass(frozen=True)
class Request:
    asked: Options  # with its preset filled in
    display: Display
    consumer: Consumer
    chosen: Mapping[str, Any]  # what the user set to other than its default, and is honoured
    set_aside: tuple[tuple[str, str], ...]  # the rest, each with the reason

    @classmethod
    def of(cls, given: Mapping[str, Any], consumer: Consumer) -> "Request":
        chosen, set_aside = split(checked(given), consumer)
        shown = {name: value for name, value in chosen.items() if name in Display.model_fields}
        rules = {name: value for name, value in chosen.items() if name not in shown}
        asked = _with_preset(rules).model_copy(update={**consumer.defaults, **rules})
        default = "exact" if asked.ignore_terms or asked.ancestors else "jaccard"
        items = asked.items if isinstance(asked.items, str) else ""
        implied = {
            "metric": asked.metric or tuple(one.name for one in asked.own_metric) or (default,),
            "statements": asked.statements or bool(asked.slot),
            "counts_extra_units": asked.counts_extra_units and items != "gold",
            "counts_missing_units": asked.counts_missing_units and items != "predicted",
        }
        asked = asked.model_copy(update=implied)
        _check_together(asked)
        return cls(asked, Display(**shown), consumer, chosen, set_aside)

    def naming(self, names: Mapping[str, str]) -> "Request":
        """With these in place of the options that were files or their contents."""
        asked = self.asked.model_copy(update=names)
        return replace(self, asked=asked, chosen={**self.chosen, **names})


def checked(given: Mapping[str, Any]) -> dict[str, Any]:
    """Those that differ from their defaults, each in its one form. None or "" is the default."""
    if unknown := given.keys() - DECLARED.keys():
        raise TypeError(f"There is no option {min(unknown)!r}. {suggest(min(unknown), DECLARED)}")
    values: dict[str, Any] = {}
    for model in (Options, Display):
        own = {
            name: value.item() if getattr(value, "ndim", None) == 0 else value  # NumPy's scalars
            for name, value in given.items()
            if DECLARED[name].model is model and value is not None and not _is_blank(value)
        }
        valid = _validated(model, own)
        values |= {name: getattr(valid, name) for name in own}
    return {
        name: values[name]
        for name, declared in DECLARED.items()
        if name in values
        and (declared.option.is_source(values[name]) or values[name] != declared.default)
    }


def _is_blank(value: object) -> bool:
    return isinstance(value, str) and not value


def split(
    chosen: Mapping[str, Any], consumer: Consumer
) -> tuple[dict[str, Any], tuple[tuple[str, str], ...]]:
    """What the consumer honours; and the name of each other option, with the reason."""
    honoured, set_aside = {}, []
    for name, value in chosen.items():
        is_several = isinstance(value, tuple) and value and not DECLARED[name].option.is_file
        parts = value if is_several else (value,)
        objections = [consumer.objection(name, part) for part in parts]
        for reason, is_error in dict.fromkeys(filter(None, objections)):
            if is_error:
                with_value = f" {value}" if f"{name}={value}" in consumer.refuses else ""
                raise InputError(f"{consumer.spelling(name)}{with_value}: {reason}.")
            set_aside.append((name, reason))
        if not any(objections):
            honoured[name] = value
        elif not all(objections):
            honoured[name] = tuple(p for p, no in zip(parts, objections, strict=True) if not no)
    return honoured, tuple(set_aside)


def _validated(model: type[BaseModel], values: Mapping[str, Any]) -> BaseModel:
    try:
        return model.model_validate(values)
    except ValidationError as errors:
        error = errors.errors()[0]
        declared, value = DECLARED[str(error["loc"][0])], error["input"]
        cause = error.get("ctx", {}).get("error")
        if isinstance(cause, InputError):
            raise cause from None
        if error["type"] == "literal_error":
            advice = suggest(str(value), choices_of(declared.annotation))
            raise InputError(f"There is no {declared.name} {value!r}. {advice}") from None
        problem = cause or error["msg"].replace("Input", "it", 1)
        raise InputError(f"{declared.flag} is {value!r:.80}, but {problem}.") from None


def choices_of(annotation: Any) -> tuple[str, ...]:
    """The values of a Literal, which may be optional."""
    if isinstance(annotation, str):
        return (annotation,)
    return tuple(choice for part in get_args(annotation) for choice in choices_of(part))


def _with_preset(rules: Mapping[str, Any]) -> Options:
    preset = PRESETS.get(rules.get("preset", ""), Options())
    if clash := [
        name for name in preset.fixed if rules.get(name) not in (None, getattr(preset, name))
    ]:
        flags = " and ".join(DECLARED[name].flag for name in clash)
        raise InputError(f"The {preset.preset} preset fixes {flags}. Leave that out.")
    return preset


def _check_together(asked: Options) -> None:
    has_iou, form = IOU in asked.measure, "--statements" if asked.statements else "--ignore-terms"
    for option, is_given in (("--ancestors", asked.ancestors), ("--measure iou", has_iou)):
        if is_given and (asked.statements or asked.ignore_terms):
            raise InputError(f"{option} is of single terms, so it cannot go with {form}.")
    if asked.ignore_terms and asked.by_seen:
        raise InputError("--by seen goes by terms, so it cannot go with --ignore-terms.")
    if asked.ancestors and (asked.measure or asked.gold_ids == "any"):
        other = "--measure" if asked.measure else "--gold-ids any"
        raise InputError(
            f"--ancestors makes a set of each term, so it cannot go with {other}, which needs "
            "the terms as they were written."
        )
    for name in ("propagate", "weights"):
        if getattr(asked, name) is not None and asked.preset != "cafa":
            raise InputError(f"--{name} goes with --preset cafa.")
    if asked.tolerance and asked.spans != "strict":
        raise InputError("--tolerance goes with --spans strict.")
    if asked.ignore_terms and (asked.statements or asked.level == "document"):
        raise InputError(
            "--ignore-terms scores spans, so it cannot go with --statements or --level document."
        )
    if asked.statements and (asked.under or "branch" in asked.by):
        raise InputError(
            "A statement has several terms, so --under and --by branch do not apply to it."
        )
