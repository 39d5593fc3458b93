"""Tables of term pairs, with or without ratings or scores."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from semgauge.errors import InputError, some
from semgauge.io.files import PathLike, read_content
from semgauge.io.grid import find_table
from semgauge.io.numbers import NO_NUMBER, real_columns
from semgauge.io.tables import Headings, collect, heading_key, read_table, require_filled

_PAIR = {
    "term1": ("term1", "term a", "id1", "concept1", "subject id"),
    "term2": ("term2", "term b", "id2", "concept2", "object id"),
}
RATING = ("rating", "mean rating", "score", "mean", "similarity", "relatedness")
_SCORE = ("score", "credit", "similarity", "sim", "value", "similarity score")
_DISTANCE = re.compile(r"distance|dissimilar|(?<![a-z])dist(?![a-z])", re.IGNORECASE)


def read_pairs(path: PathLike) -> pd.DataFrame:
    pairs = read_table(path, Headings(_PAIR))
    require_filled(path, pairs, *_PAIR)
    return pairs


def read_ratings(path: PathLike) -> pd.DataFrame:
    """A cell may list a word's senses, like A|B. Then `word1` and `word2` may give the words."""
    required = {name: (*known, f"senses{name[-1]}") for name, known in _PAIR.items()}
    words = {name: [name] for name in ("word1", "word2")}
    ratings = read_table(path, Headings({**required, "rating": RATING}, words))
    require_filled(path, ratings, *_PAIR)
    return ratings.assign(rating=real_columns(path, ratings, "rating")[0])


def read_scored_pairs(source: PathLike | pd.DataFrame, metric: str) -> pd.DataFrame:
    """`term1`, `term2` and `score`, which is NaN where the table gives none."""
    if isinstance(source, pd.DataFrame):
        place, header = f"The metric {metric}", list(map(str, source.columns))
        if not (positions := _with_scores(place, header, metric).locate(header)):
            raise InputError(f"{place}: the table needs the columns term1, term2 and score.")
        table = source.iloc[:, list(positions.values())].set_axis(list(positions), axis=1)
        table = table.astype(object).fillna("").astype(str).astype(object)
    else:
        place, found = str(source), find_table(read_content(source), Headings(_PAIR).locate)
        if found is None:
            raise InputError(f"{place}: found no header with the columns term1, term2 and score.")
        table = collect(place, found, _with_scores(place, found.first, metric))
    require_filled(place, table, *_PAIR)
    is_scored = ~table["score"].str.casefold().isin(NO_NUMBER).to_numpy()
    scores = np.full(len(table), np.nan)
    scores[is_scored] = real_columns(place, table[is_scored], "score")[0]
    return table.assign(score=scores)


def _with_scores(place: str, header: Sequence[str], metric: str) -> Headings:
    """The metric's own name wins. Otherwise the scores' column must be beyond doubt."""
    taken = (Headings(_PAIR).locate(header) or {}).values()
    others = [cell for n, cell in enumerate(header) if cell and n not in taken]
    for known in ([metric], _SCORE, others):
        keys = set(map(heading_key, known))
        if fitting := [cell for cell in others if heading_key(cell) in keys]:
            break
    if len(fitting) != 1:
        problem = f"any of {some(fitting)} could hold" if fitting else "no column holds"
        raise InputError(f"{place}: {problem} the scores. Head one column {metric!r}.")
    if _DISTANCE.search(fitting[0]):
        raise InputError(
            f"{place}: {fitting[0]!r} sounds like a distance, but credit must grow as terms get "
            "closer. Convert it if it is one, and head the column 'score'."
        )
    return Headings({**_PAIR, "score": fitting})


def read_opposites(path: PathLike, use: str) -> pd.DataFrame:
    """If the table has a column `use`, only its rows of this use."""
    pairs = read_table(path, Headings(_PAIR, {"use": ["use"]}))
    require_filled(path, pairs, *_PAIR)
    return pairs[pairs["use"].str.casefold() == use] if "use" in pairs else pairs
