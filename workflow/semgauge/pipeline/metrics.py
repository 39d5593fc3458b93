"""The metrics that the settings name, and what rules must know of them."""

from collections.abc import Iterable

from semgauge.errors import InputError
from semgauge.pipeline.schema import Settings
from semgauge.similarity.own.definition import own_metrics
from semgauge.similarity.registry import METRICS, check_metrics, entry_of, metrics_of, parts_of

_WITHOUT_EXTRAS = [name for name, entry in METRICS.items() if not entry.needs_encoder]


def settle_metrics(settings: Settings) -> None:
    """Give each name its one spelling. `all` takes in the user's own, where they have a meaning."""
    key = "own_metrics"
    try:
        own = own_metrics(settings[key])
        if remote := [one for one in own if one.source.startswith(("http://", "https://"))]:
            raise InputError(f"{remote[0].name} must be a file here, not an address.")
        names = [one.name for one in own]
        settings[key] = dict(zip(names, settings[key].values(), strict=True))
        for section in ("forest", "tests", "evaluation", "statements", "evidence"):
            key, every = f"{section}.metrics", _WITHOUT_EXTRAS + names * (section != "evidence")
            listed = settings[section]["metrics"]
            metrics = [one for name in listed for one in (every if name == "all" else [name])]
            settings[section]["metrics"] = check_metrics(metrics, names)
        key = "sweep_metric"
        settings[key] = check_metrics([settings[key]], names)[0]
    except InputError as error:
        raise InputError(f"{key}: {error}") from error
    if not set(settings["evidence"]["metrics"]) & set(metrics_of("classical")):
        raise InputError("evidence.metrics: leads need a classical metric as their rival. Add one.")


def own_among(settings: Settings, metrics: Iterable[str]) -> dict[str, str]:
    """Only those that these metrics use, so that another reruns nothing."""
    own = settings["own_metrics"]
    return {name: own[name] for name in parts_of(metrics) if name in own}


def modules_of(metrics: Iterable[str]) -> list[str]:
    """Steps import these by name, so their digests must be told of them."""
    return sorted({entry_of(name).module for name in parts_of(metrics)})
