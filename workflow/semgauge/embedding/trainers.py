"""The registered trainers. Each module has a `train` function and is imported on use."""

TRAINERS = {
    "skipgram": "semgauge.embedding.skipgram",
    "adam": "semgauge.embedding.adam",
}
