"""From a row for each token to a row for each entity, whose offsets count tokens."""

from dataclasses import replace

import numpy as np
import pandas as pd

from semgauge.annotations.raw import RawTable
from semgauge.annotations.roles.assignment import Assignment
from semgauge.annotations.tags.scheme import entities_in, is_class_number, is_tag, type_of
from semgauge.annotations.tags.sentences import VERSIONS, Sentences
from semgauge.annotations.tags.tokens import FORMAT
from semgauge.arrays import Ints
from semgauge.errors import InputError
from semgauge.io.columns import coded, column_of, recode, where
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice


def cast_tags(assignment: Assignment) -> RawTable:
    tokens, heading = assignment.raw, assignment.roles["term"][0]
    tags = assignment.column(heading).cells
    _require_tags(tokens, heading, tags)
    sentences = Sentences(assignment)
    firsts, lasts, lacks_opening = entities_in(tags[sentences.order], sentences.opens)
    notices = [*tokens.notices, *assignment.notices]
    if len(unopened := sentences.order[firsts[lacks_opening]]):
        notices.append(_on_unopened(tokens.place(unopened[0]), len(unopened)))

    # A run or an annotator has seen a sentence only if some row says so.
    versions = {role: column for role in VERSIONS if (column := assignment.of(role))}
    bare = np.delete(sentences.firsts, sentences.of_token[firsts]) if versions else firsts[:0]
    places = np.append(firsts, bare)
    rows, owners = sentences.order[places], sentences.of_token[places]
    origins, blanks = sentences.firsts[owners[: len(firsts)]], np.full(len(bare), -1)
    raw = tokens.at(rows)
    raw.columns[heading] = types = recode(tags[rows], type_of)
    roles = {
        "file": raw.roles["file"],
        "item": coded(owners, sentences.table["item"]),
        "term": types,
        "type": types,
        "start": _written(np.append(firsts - origins, blanks)),
        "end": _written(np.append(lasts + 1 - origins, blanks)),
        **{role: column.cells[rows] for role, column in versions.items()},
    }
    if (words := sentences.tokens) is not None:
        bounds = zip(firsts.tolist(), lasts.tolist(), strict=True)
        roles["text"] = column_of(
            [" ".join(words[a : b + 1]) for a, b in bounds] + [""] * len(bare)
        )
    return replace(
        raw,
        format=FORMAT,
        roles=roles,
        taken={role: names[0] for role, names in assignment.roles.items()},
        notices=notices,
        sentences=sentences.table.drop_duplicates("item", ignore_index=True).astype(object),
    )


def _written(offsets: Ints) -> pd.Categorical:
    """Empty for -1."""
    return coded(offsets, [*map(str, range(offsets.max(initial=0) + 1)), ""])


def _require_tags(tokens: RawTable, heading: str, tags: pd.Categorical) -> None:
    """Leaving a token out would move every entity after it, so no fault is passed over."""
    if tokens.faults:
        raise InputError(tokens.faults[0])
    for row in np.flatnonzero(~where(tags, is_tag))[:1]:
        cell, place = tags[row], tokens.place(row)
        if is_class_number(cell):
            raise InputError(
                f"{place}: the tags under {heading!r} are numbers, such as {cell}. Map them to "
                "their names, such as O and B-Disease, and leave out the tokens that have -100."
            )
        problem = f"{cell[:60]!r} is no tag" if cell else f"a token has no tag under {heading!r}"
        raise InputError(
            f"{place}: {problem}. Write O, or one of B, I, E, S, L and U, alone or as in B-Disease."
        )


def _on_unopened(place: str, count: int) -> Notice:
    return Notice.of(
        Code.TAGS_OUT_OF_ORDER,
        "",
        count,
        pattern="entities that begin with no B",
        place=place,
        outcome="each counts, as in IOB1, conlleval and seqeval's default mode",
    )
