"""Settings of an embedding. The defaults are the paper's."""

from dataclasses import dataclass


@dataclass(frozen=True)
class WalkSettings:
    p: float = 0.5
    q: float = 2.0
    walks_per_term: int = 100
    walk_length: int = 5  # in terms, the first included
    relations: tuple[str, ...] = ("is_a",)
    directed: bool = False


@dataclass(frozen=True)
class TrainingSettings:
    trainer: str = "skipgram"
    dimensions: int = 128
    epochs: int = 2
    unit_length: bool = False
    window: int = 5  # skipgram
    negatives: int = 5  # skipgram
    batch_size: int = 50  # adam
    learning_rate: float = 1e-3  # adam
