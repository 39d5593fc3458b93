"""From a source to one table with its roles filled: flatten, assign, audit and cast."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import pandas as pd

from semgauge.annotations.audit.repeats import audit_files
from semgauge.annotations.audit.rest import audit
from semgauge.annotations.casting import cast, without_unseen
from semgauge.annotations.formats.flatten import plain
from semgauge.annotations.formats.folders import (
    account_for_the_rest,
    gather,
    layout_of_paths,
    name_by_paths,
)
from semgauge.annotations.formats.gathering import Gathering
from semgauge.annotations.formats.nested import INDEX, Document, has_records, read_frame
from semgauge.annotations.layout import layouts_for
from semgauge.annotations.raw import RawTable, merged
from semgauge.annotations.roles.assign import NoAnnotationsError, assign
from semgauge.annotations.roles.assignment import Assignment
from semgauge.annotations.roles.choices import Choices
from semgauge.annotations.roles.evidence import Evidence, Fit
from semgauge.annotations.roles.hints import Hint
from semgauge.annotations.tags.columns import assign_tags
from semgauge.annotations.tags.entities import cast_tags
from semgauge.annotations.tags.lists import as_lists, read_lists
from semgauge.annotations.tags.signs import are_tags, on_tags_read_as_terms
from semgauge.errors import InputError
from semgauge.io.bundles import Member
from semgauge.io.files import Content

_NO_LISTS = (pd.Series, pd.DataFrame, Mapping, bytes, os.PathLike)  # though they are iterable


class Reading(NamedTuple):
    raw: RawTable
    assignments: list[Assignment]  # one for each shape of file


def read_files(
    source: str, bundle: Content | list[Member], choices: Choices, evidence: Evidence
) -> Reading:
    in_folder = not isinstance(bundle, Content)
    members = [Member(bundle.name, 1, lambda: bundle)] if isinstance(bundle, Content) else bundle
    gathering = Gathering(choices, evidence, in_folder=in_folder)
    by_paths = layout_of_paths(members, gathering.layouts)
    wanted = [
        m
        for m in members
        if not (by_paths and in_folder and re.search(by_paths.skip_files or "^$", m.name))
    ]
    if by_paths:
        gathering.name_documents = re.compile(by_paths.files)
    gather(wanted, gathering) if in_folder else gathering.take(members[0].read())
    raws = [name_by_paths(raw, by_paths) if by_paths else raw for raw in gathering.raws()]
    if not raws:
        raise InputError(
            f"{source}: found no annotations. Expected a table with items and terms (name their "
            "columns with --item-column and --term-column, or --column), JSON or YAML records, "
            "standoff, Knowtator, PubTator or BioC."
        )
    reading = _interpreted(source, raws, choices, evidence, in_folder=in_folder)
    reading.raw.faults += gathering.faults
    reading.raw.notices += gathering.notices
    if in_folder:
        taken = {name for one in reading.assignments for name in one.raw.role("file").categories}
        account_for_the_rest(members, taken | gathering.own_files, reading.raw, evidence)
        reading.raw.notices += audit_files(source, reading.raw, choices, by_layout=bool(by_paths))
    return reading


def read_in_memory(name: str, source: object, choices: Choices, evidence: Evidence) -> Reading:
    if isinstance(source, Iterable) and not isinstance(source, _NO_LISTS):
        source = plain(list(source))
    tokens = read_lists(name, as_lists(source), expects_tags=evidence.expects_tags)
    if tokens and are_tags(tokens, choices, evidence):
        return _interpreted(name, [tokens], choices, evidence, in_folder=False, is_file=False)
    if isinstance(source, pd.Series):
        source = _by_index(source)
    elif isinstance(source, pd.DataFrame):
        is_named = any(n is not None and n not in source.columns for n in source.index.names)
        frame = source.reset_index() if is_named else source
        has_headings = all(isinstance(heading, str) for heading in frame.columns)
        if has_headings and frame.index.inferred_type == "string" and INDEX not in frame:
            frame = frame.assign(**{INDEX: frame.index})  # last, so that columns keep their numbers
        source = frame.to_dict("records") if has_records(frame) else frame
    elif isinstance(source, list):
        if source and set(map(type, source)) == {list}:
            source = pd.DataFrame(source)
    elif not isinstance(source, Mapping):
        raise InputError(
            f"{name}: give a path, a DataFrame, a dict or records, not {source!r:.60}."
        )
    if isinstance(source, pd.DataFrame):
        layouts = layouts_for(choices.layout)
        raws = [read_frame(name, source, layouts, is_given=bool(choices.layout))]
    else:
        gathering = Gathering(choices, evidence, in_folder=False)
        kind = "records" if isinstance(source, list) else "mapping"
        gathering.take_value(kind, Document(name, plain([source])[0]))
        raws = list(gathering.raws())
    return _interpreted(name, raws, choices, evidence, in_folder=False, is_file=False)


def _by_index(terms: pd.Series) -> dict[Any, list[object]]:
    """An item may stand in the index more than once."""
    found: dict[object, list[object]] = {}
    for item, term in terms.items():
        found.setdefault(item, []).extend(term if isinstance(term, list) else [term])
    return found


def _interpreted(
    source: str,
    raws: Sequence[RawTable],
    choices: Choices,
    evidence: Evidence,
    *,
    in_folder: bool,
    is_file: bool = True,
) -> Reading:
    assignments, refusals, tagged = [], [], []
    for raw in map(without_unseen, raws):
        assignment = Assignment(raw, choices, evidence, in_folder=in_folder, is_file=is_file)
        if are_tags(raw, choices, evidence):
            tagged.append(assignment)
            continue
        try:
            assign(source, assignment)
            assignments.append(assignment)
        except NoAnnotationsError as refusal:
            refusals.append(refusal)
    # Beside annotations of another kind, tags are taken for a copy made to train a tagger.
    if tagged and (evidence.expects_tags or not any(map(_is_sure, assignments))):
        assign_tags(source, tagged[0])
        return Reading(cast_tags(tagged[0]), tagged[:1])
    if not assignments:
        raise refusals[0]
    # Beside files that surely hold annotations, the others are about something else.
    assignments = [one for one in assignments if len(raws) == 1 or _is_sure(one)] or assignments
    for assignment in assignments:
        audit(assignment)
    whole = merged(list(map(cast, assignments)))
    whole.notices += on_tags_read_as_terms(whole)
    return Reading(whole, assignments)


def _is_sure(assignment: Assignment) -> bool:
    term, raw = assignment.of("term"), assignment.raw
    if term is None or raw.has_own_reader or raw.layout.title or assignment.is_settled("term"):
        return True
    fit = Fit.AKIN if assignment.evidence.knows_terms else Fit.SHAPED
    return term.hint("term") == Hint.CLEAR or term.holds(fit) or term.holds_names
