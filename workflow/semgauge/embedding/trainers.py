"""The registered trainers. Each module has a `train` function and is imported on use."""

from collections.abc import Mapping
from typing import Any

TRAINERS = {
    "skipgram": "semgauge.embedding.skipgram",
    "adam": "semgauge.embedding.adam",
}
_OWN_SETTINGS = {"skipgram": ("window", "negatives"), "adam": ("batch_size", "learning_rate")}


def settings_read_by(embedding: Mapping[str, Any]) -> dict[str, Any]:
    """Without another trainer's settings, so that changing those reruns nothing."""
    shared = ("trainer", "dimensions", "epochs", "unit_length")
    return {key: embedding[key] for key in (*shared, *_OWN_SETTINGS[embedding["trainer"]])}
