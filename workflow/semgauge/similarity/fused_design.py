"""The constants of `fused`. benchmarks/fused_ablation.py measures what each one earns."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Design:
    """Chosen on the Entity ID column of the gold standard's odd-numbered characters only."""

    names: float = 1.0  # weights of the two kinds of feature
    ancestors: float = 0.5
    dimensions: int = 384
    steps: int = 4  # of mixing with neighbours
    decay: float = 0.8  # per step
    hub_damping: float = 0.5  # a neighbour weighs degree ** -hub_damping
    contrast: float = 0.5  # the share of their credit that opposites keep
    chance: float = 0.05  # the mean credit of random pairs
