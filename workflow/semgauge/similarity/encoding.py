"""Terms' names through a sentence encoder."""

from collections.abc import Sequence

import numpy as np
from tqdm import tqdm

from semgauge.arrays import Floats
from semgauge.embedding.vectors import unit_rows
from semgauge.errors import InputError
from semgauge.io.cache import Arrays
from semgauge.similarity.context import Context
from semgauge.similarity.encoder_files import Model, find_model

_MAX_TOKENS, _BATCH = 64, 128


def encoder(context: Context) -> Arrays:
    ontology, model = context.ontology, find_model(context.encoder)
    labels = [ontology.labels.get(term, "") for term in ontology.terms]
    return {"vectors": encode(model, labels), "model": np.array(model.origin)}


def encode(model: Model, texts: Sequence[str]) -> Floats:
    """The mean of each text's token vectors, at unit length. No text gives a zero vector."""
    import onnxruntime
    from tokenizers import Tokenizer, Truncation

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # jobs give the parallelism
    try:
        network = onnxruntime.InferenceSession(model.network, options, ["CPUExecutionProvider"])
        described = Tokenizer.from_file(model.tokenizer)
        described.padding, described.truncation = None, Truncation(_MAX_TOKENS)
        tokenizer = described.compile()
    except Exception as error:  # onnxruntime's errors have no narrower common class
        raise InputError(f"{model.origin.file} cannot be loaded: {error}") from error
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
    for rows in tqdm(batches, desc="encoding", disable=None, leave=False):
        ids = np.array([tokens[row] for row in rows], dtype=np.int64)
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
        states = network.run(None, {one.name: given[one.name] for one in network.get_inputs()})[0]
        pooled.append(states.mean(axis=1) if states.ndim == 3 else states)
    vectors = unit_rows(np.vstack(pooled))[np.argsort(np.concatenate(batches))]
    if "" in distinct:
        vectors[distinct[""]] = 0
    return vectors[[distinct[text] for text in texts]]
