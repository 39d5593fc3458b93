"""What a tag is, and the entities that a sequence of tags marks."""

import re
from typing import NamedTuple

import numpy as np
import pandas as pd

from semgauge.arrays import Bools, Ints
from semgauge.io.columns import recode, where

OUTSIDE = "O"
UNTYPED = "_"  # the type of a bare B or I, as seqeval names it
TAG = r"O|[BIESLU](?:-\S.*)?"  # BILOU's L and U are BIOES's E and S

is_tag = re.compile(TAG).fullmatch
# Such as a model gives, with -100 for what it is to pass over.
is_class_number = re.compile(r"\d{1,3}|-100").fullmatch


class Marked(NamedTuple):
    """Entities, by the places of their tokens among all tokens."""

    firsts: Ints
    lasts: Ints
    lacks_opening: Bools  # it begins with I, E or L


def type_of(tag: str) -> str:
    return "" if tag == OUTSIDE else tag[2:] or UNTYPED


def entities_in(tags: pd.Categorical, opens_sentence: Bools) -> Marked:
    """By conlleval's rule: an I or E goes on from a B or I of its type, or else begins anew."""
    types = recode(tags, type_of).codes
    may_follow = where(tags, lambda tag: tag.startswith(("I", "E", "L")))
    may_go_on = where(tags, lambda tag: tag.startswith(("B", "I")))
    continues = may_follow & ~opens_sentence
    continues[1:] &= may_go_on[:-1] & (types[1:] == types[:-1])
    is_tagged = where(tags, OUTSIDE.__ne__)
    firsts = np.flatnonzero(is_tagged & ~continues)
    lasts = np.flatnonzero(is_tagged & ~np.append(continues[1:], False))
    return Marked(firsts, lasts, may_follow[firsts])
