"""Figures judged in words: a reproduction, a lead, and the controls of the forest test."""

from typing import NamedTuple

import pandas as pd


class Verdict(NamedTuple):
    subject: str  # as in the middle of a sentence
    figures: int  # that both we and the paper have
    largest_gap: float
    tolerance: float

    @property
    def title(self) -> str:
        return self.subject[0].upper() + self.subject[1:]

    @property
    def reproduces(self) -> bool:
        return self.largest_gap <= self.tolerance

    @property
    def outcome(self) -> str:
        return "reproduces" if self.reproduces else "does not reproduce"

    def __str__(self) -> str:
        return (
            f"{self.title} {self.outcome}: over its {self.figures} figures, the largest gap from "
            f"ours is {self.largest_gap:.4f}, and the tolerance is {self.tolerance:g}."
        )


def verdicts_on(subject: str, gaps: pd.DataFrame | pd.Series, tolerance: float) -> list[Verdict]:
    """One verdict, or none if we and the paper have no figure in common."""
    sizes = pd.Series(gaps.to_numpy(dtype=float).ravel()).abs().dropna()
    return [Verdict(subject, len(sizes), float(sizes.max()), tolerance)] if len(sizes) else []


def standing(low: float, high: float) -> str:
    """By the limits of a lead over a rival."""
    if low > 0:
        return "is ahead"
    return "is behind" if high < 0 else "cannot be told from that rival"


def forest_control_sentence(table: pd.DataFrame) -> str:
    """What the controls beside Table 1 mean."""
    compared = table.dropna(subset="accuracy_random_vectors")
    why = (
        "Each similarity is computed from the answer, so the test rewards telling pairs of terms "
        "apart, and not meaning."
    )
    if compared.empty:
        return why
    best = compared.loc[compared["accuracy"].idxmax()]
    random = compared["accuracy_random_vectors"].max()
    learned = f"learned ones ({best['accuracy']:.2f})"
    if random >= best["accuracy"] - best["accuracy_sd"]:
        finding = f"do as well as {learned}, allowing one SD over folds"
    else:
        finding = f"fall short of {learned}, by more than one SD over folds"
    return f"Random vectors ({random:.2f}) {finding}. {why}"
