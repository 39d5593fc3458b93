"""The paper's trainer: sigmoid of a dot product, binary cross-entropy, Adam on touched rows."""

import numpy as np

from semgauge.arrays import Floats, Ints
from semgauge.embedding.settings import TrainingSettings
from semgauge.io.progress import progress
from semgauge.jit import compiled_fast

BETA1, BETA2, EPSILON = 0.9, 0.999, 1e-7  # Keras's defaults
WEIGHT, MEAN, SQUARE = range(3)
_WALKS_AT_ONCE = 50_000


def train(walks: Ints, degrees: Ints, settings: TrainingSettings, seed: int) -> Floats:
    rng = np.random.default_rng(seed)
    terms, dimensions = len(degrees), settings.dimensions
    # Rows of targets, then rows of contexts; each holds its weights and Adam's two moments.
    state = np.zeros((2 * terms, 3, dimensions), dtype=np.float32)
    state[:terms, WEIGHT] = rng.uniform(-1, 1, (terms, dimensions))
    state[terms:, WEIGHT] = rng.normal(0, dimensions**-0.5, (terms, dimensions))
    noise = degrees**0.75 / np.sum(degrees**0.75)

    step = 0
    starts = list(range(0, len(walks), _WALKS_AT_ONCE)) * settings.epochs
    for start in progress("training vectors", starts):
        targets, contexts, labels = labelled_pairs(walks[start:][:_WALKS_AT_ONCE], noise, rng)
        step = descend(
            state,
            targets,
            contexts + terms,
            labels,
            settings.batch_size,
            settings.learning_rate,
            step,
        )
    vectors = np.zeros((terms, dimensions), dtype=np.float32)
    trained = np.unique(walks[:, 0])  # only a walk's first term is ever a target
    vectors[trained] = state[trained, WEIGHT]
    return vectors


def labelled_pairs(
    walks: Ints, noise: Floats, rng: np.random.Generator
) -> tuple[Ints, Ints, Floats]:
    """A walk's first term with each later one (label 1) and with as many drawn terms (label 0)."""
    rows, columns = np.nonzero(walks[:, 1:] >= 0)
    drawn = np.repeat(np.arange(len(noise)), rng.multinomial(len(rows), noise))
    targets = np.tile(walks[rows, 0], 2).astype(np.int64)
    contexts = np.concatenate([walks[rows, columns + 1], rng.permutation(drawn)])
    order = rng.permutation(len(targets))
    return targets[order], contexts[order], (order < len(rows)).astype(np.float32)


@compiled_fast
def descend(
    state: Floats,
    targets: Ints,
    contexts: Ints,
    labels: Floats,
    batch_size: int,
    learning_rate: float,
    step: int,
) -> int:
    """One Adam step per batch, in place. Returns the count of steps so far."""
    dimensions = state.shape[2]
    gradients = np.zeros((2 * batch_size, dimensions), dtype=np.float32)
    dots = np.empty(batch_size, dtype=np.float32)
    slot_of = np.full(len(state), -1)
    touched = np.empty(2 * batch_size, dtype=np.int64)
    beta1, beta2, epsilon = np.float32(BETA1), np.float32(BETA2), np.float32(EPSILON)
    rest1, rest2 = np.float32(1 - BETA1), np.float32(1 - BETA2)
    for start in range(0, len(labels), batch_size):
        stop = min(start + batch_size, len(labels))
        used = 0
        for pair in range(start, stop):
            for row in (targets[pair], contexts[pair]):
                if slot_of[row] < 0:
                    slot_of[row], touched[used] = used, row
                    used += 1
        # A pass of its own lets the processor fetch many rows from memory at once.
        for pair in range(start, stop):
            u, v, dot = targets[pair], contexts[pair], np.float32(0)
            for d in range(dimensions):
                dot += state[u, WEIGHT, d] * state[v, WEIGHT, d]
            dots[pair - start] = dot
        for pair in range(start, stop):
            sigmoid = 1 / (1 + np.exp(-min(max(float(dots[pair - start]), -30.0), 30.0)))
            error = np.float32((sigmoid - labels[pair]) / (stop - start))
            for row, other in ((targets[pair], contexts[pair]), (contexts[pair], targets[pair])):
                slot = slot_of[row]
                for d in range(dimensions):
                    gradients[slot, d] += error * state[other, WEIGHT, d]
        step += 1
        rate = np.float32(learning_rate * np.sqrt(1 - BETA2**step) / (1 - BETA1**step))
        for slot in range(used):
            row = touched[slot]
            for d in range(dimensions):
                gradient = gradients[slot, d]
                mean = beta1 * state[row, MEAN, d] + rest1 * gradient
                square = beta2 * state[row, SQUARE, d] + rest2 * gradient * gradient
                state[row, MEAN, d], state[row, SQUARE, d] = mean, square
                state[row, WEIGHT, d] -= rate * mean / (np.sqrt(square) + epsilon)
                gradients[slot, d] = 0
            slot_of[row] = -1
    return step
