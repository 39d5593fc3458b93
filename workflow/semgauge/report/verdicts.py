"""Sentences that both a figure and the page carry."""

import pandas as pd


def forest_control_sentence(table: pd.DataFrame) -> str:
    """What the controls beside Table 1 mean."""
    compared = table.dropna(subset="accuracy_random_vectors")
    why = (
        "scores are computed from the answer, so the test rewards telling pairs apart, not meaning."
    )
    if compared.empty:
        return f"Read these beside the controls: {why}"
    best = compared.loc[compared["accuracy"].idxmax()]
    random = compared["accuracy_random_vectors"].max()
    as_well = random >= best["accuracy"] - best["accuracy_sd"]
    verdict = "do as well as" if as_well else "fall short of"
    return (
        f"Random vectors ({random:.2f}) {verdict} learned ones ({best['accuracy']:.2f})"
        f"{':' if as_well else ', but'} {why}"
    )
