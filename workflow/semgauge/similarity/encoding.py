"""Terms' names through a sentence encoder."""

import os
from collections.abc import Callable, Sequence

import numpy as np

from semgauge.arrays import Floats
from semgauge.embedding.vectors import unit_rows
from semgauge.errors import InputError
from semgauge.io.cache import Arrays
from semgauge.io.progress import progress
from semgauge.similarity.context import Context
from semgauge.similarity.encoder_files import Model

_MAX_TOKENS, _BATCH = 64, 128
# From texts by tokens by dimensions, under sentence-transformers' names.
_POOLINGS: dict[str, Callable[[Floats], Floats]] = {
    "cls": lambda states: states[:, 0],
    "lasttoken": lambda states: states[:, -1],
    "max": lambda states: states.max(axis=1),
    "mean": lambda states: states.mean(axis=1),
    "mean_sqrt_len_tokens": lambda states: states.sum(axis=1) / states.shape[1] ** 0.5,
    "weightedmean": lambda states: np.average(
        states, 1, np.arange(1, states.shape[1] + 1, dtype=states.dtype)
    ),
}


def encoder(context: Context) -> Arrays:
    ontology, model = context.ontology, context.built.model
    vectors, warnings = encode(model, [ontology.labels.get(term, "") for term in ontology.terms])
    origins = {key: np.array(origin) for key, origin in model.origins.items()}
    return {"vectors": vectors, "warnings": np.array(warnings, dtype=str), **origins}


def encode(model: Model, texts: Sequence[str]) -> tuple[Floats, list[str]]:
    """Each text's vector at unit length, and any warnings. No text gives a zero vector."""
    # On by default in onnxruntime's own builds, and this is read once, as it starts.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime
    from tokenizers import Tokenizer, Truncation

    onnxruntime.disable_telemetry_events()  # in case the caller had imported it already
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # jobs give the parallelism
    try:
        network = onnxruntime.InferenceSession(model.network, options, ["CPUExecutionProvider"])
        described = Tokenizer.from_file(model.tokenizer)
        described.padding, described.truncation = None, Truncation(_MAX_TOKENS)
        tokenizer = described.compile()
    except Exception as error:  # onnxruntime's errors have no narrower common class
        raise InputError(f"{model.name} cannot be loaded: {error}") from error
    distinct = {text: row for row, text in enumerate(dict.fromkeys(texts))}
    tokens = [tokenizer.encode(text).ids for text in distinct]
    lengths = np.array(list(map(len, tokens)))
    # Texts of one length need no padding, so no vector depends on its batch.
    batches = [
        rows[start : start + _BATCH]
        for rows in (np.flatnonzero(lengths == length) for length in np.unique(lengths))
        for start in range(0, len(rows), _BATCH)
    ]
    pooled = []
    for rows in progress("encoding", batches):
        ids = np.array([tokens[row] for row in rows], dtype=np.int64)
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
        states = network.run(None, {one.name: given[one.name] for one in network.get_inputs()})[0]
        if is_by_token := states.ndim == 3:
            states = np.hstack([_POOLINGS[mode](states) for mode in model.pooling or ["mean"]])
        pooled.append(states)
    vectors = unit_rows(np.vstack(pooled))[np.argsort(np.concatenate(batches))]
    if "" in distinct:
        vectors[distinct[""]] = 0
    return vectors[[distinct[text] for text in texts]], _warnings(model) if is_by_token else []


def _warnings(model: Model) -> list[str]:
    warnings = []
    if not model.pooling:
        warnings.append(
            f"{model.name} does not say how its tokens are pooled, so their mean is taken. If it "
            "wants its first token, as SapBERT does, save it in a folder with a file "
            '1_Pooling/config.json that holds {"pooling_mode": "cls"}'
        )
    if model.later_layers:
        warnings.append(
            f"{model.name} has layers after its pooling that are not applied: "
            f"{', '.join(model.later_layers)}. Export the whole model to ONNX"
        )
    return warnings
