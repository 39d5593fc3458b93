"""The options of a scoring as settings: their schema, and what each rule passes on."""

from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import TypeAdapter

from semgauge.pipeline.metrics import own_among
from semgauge.pipeline.schema import Settings
from semgauge.protocol.consumers import METRIC_TESTS, SYSTEMS, Consumer
from semgauge.protocol.options import DECLARED, Declared, Options
from semgauge.protocol.request import Request, checked, split
from semgauge.similarity.registry import readers_of

# Those that are simply keys under `evaluation`.
KEYS = {name: declared for name, declared in DECLARED.items() if declared.option.setting is None}
# Those that shape the whole study, and so stand at the top level under this key.
OF_THE_STUDY = {
    name: declared.setting for name, declared in DECLARED.items() if "." not in declared.setting
}


def files_among(evaluation: Settings) -> dict[str, Any]:
    """Those of these settings that name a source."""
    own = {name: evaluation.get(name) for name in KEYS}
    return {name: value for name, value in own.items() if KEYS[name].option.is_source(value)}


def schema_of(declared: Declared) -> Settings:
    if declared.option.is_file:
        return {"$ref": "#/$defs/optional_source", "default": declared.default}
    field = declared.model.model_fields[declared.name]
    schema = TypeAdapter(field.rebuild_annotation()).json_schema()
    if "anyOf" in schema:  # optional; as one list of types, so that text can be converted
        (schema, _) = schema["anyOf"]
        schema["type"] = [schema["type"], "null"]
    if "enum" in schema:
        schema = {"enum": schema["enum"] + ([None] if declared.default is None else [])}
    empty: Settings = {"array": [], "object": {}}
    return schema | {"default": empty.get(str(schema.get("type")), declared.default)}


class Study:
    """The one protocol of a run. Each method gives what a rule passes to its step."""

    def __init__(self, settings: Settings) -> None:
        self._settings, own = settings, settings["evaluation"]
        # A file's option stands here under its setting's name, and the step puts the path in.
        self._own = {name: own[name] for name in KEYS}
        self._own |= {name: DECLARED[name].setting for name in files_among(own)}
        self._own |= {"ic_corpus": "gold"} if own["information"] == "gold" else {}
        asked = self.asked(SYSTEMS)  # which refuses settings that cannot go together
        self.metrics: list[str] = list(asked.metric if asked.fixes_metric else own["metrics"])

    def asked(self, consumer: Consumer, **also: Any) -> Options:
        return Request.of(self._own | also, consumer).asked

    def whole(self, metrics: Iterable[str], **also: Any) -> dict[str, Any]:
        """For a step that names by itself what it cannot honour."""
        return self._passed(self._own | self._shared(list(metrics)) | also)

    def honoured_by(self, consumer: Consumer) -> dict[str, Any]:
        """For a test, which no other setting should rerun. `set_aside` names the others."""
        options = self._own | self._shared([])
        return self._passed({name: options[name] for name in split(checked(options), consumer)[0]})

    def set_aside(self, tests: Iterable[str]) -> dict[str, list[tuple[str, str]]]:
        found = {test: split(checked(self._own), METRIC_TESTS[test])[1] for test in tests}
        return {
            test: [(DECLARED[name].setting, reason) for name, reason in reasons]
            for test, reasons in found.items()
        }

    def _shared(self, metrics: list[str]) -> dict[str, Any]:
        """From the top level; but not what these metrics never read, lest it rerun them."""
        options = {name: self._settings[key] for name, key in OF_THE_STUDY.items()}
        has_branches = self._own["under"] or (metrics and "branch" in self._own["by"])
        is_classical = readers_of("relations", metrics)
        if not (
            is_classical
            or (metrics and self._own["ancestors"])
            or (has_branches and not self.asked(SYSTEMS).fixes_metric)
        ):
            del options["relations"]
        if not readers_of("encoder", metrics):
            del options["encoder"]
        return options | {
            "metric": metrics or None,
            "own_metric": own_among(self._settings, metrics),
        }

    @staticmethod
    def _passed(options: Mapping[str, Any]) -> dict[str, Any]:
        files = [name for name in options if DECLARED[name].option.is_source(options[name])]
        return {"options": {k: v for k, v in options.items() if k not in files}, "files": files}
