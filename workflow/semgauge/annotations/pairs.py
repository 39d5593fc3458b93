"""Tables of term pairs, with or without human ratings."""

import pandas as pd

from semgauge.io.files import PathLike
from semgauge.io.numbers import real_columns
from semgauge.io.tables import Layout, read_table, require_filled

_PAIR = {
    "term1": ("term1", "term a", "id1", "concept1", "subject id"),
    "term2": ("term2", "term b", "id2", "concept2", "object id"),
}
_RATING = ("rating", "mean rating", "score", "mean", "similarity", "relatedness")


def read_pairs(path: PathLike) -> pd.DataFrame:
    pairs = read_table(path, Layout(_PAIR))
    require_filled(path, pairs, *_PAIR)
    return pairs


def read_ratings(path: PathLike) -> pd.DataFrame:
    ratings = read_table(path, Layout({**_PAIR, "rating": _RATING}))
    require_filled(path, ratings, *_PAIR)
    return ratings.assign(rating=real_columns(path, ratings, "rating")[0])
