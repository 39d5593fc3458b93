"""Whether an id with no prefix and one with a prefix are the same id, or only the same number."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from semgauge.ontology.ids import is_bare_id, local_name, loose_key, prefix_of, shape_of
from semgauge.ontology.lexicon import lexicon_of
from semgauge.ontology.model import Ontology

# Words in the names of types and of prefixes, for things that are numbered apart.
_SUBJECTS = {
    "gene": "gene genes protein ggp ncbigene entrez entrezgene geneid hgnc",
    "taxon": "species taxon taxa taxonomy organism microorganism ncbitaxon",
    "disease": "disease disorder phenotype doid omim mim orpha orphanet ordo mondo hp",
    "chemical": "chemical drug chebi pubchem",
    "variant": "variant mutation snp dbsnp",
    "cell line": "cellline cvcl cellosaurus",
}
_MOST = 0.8  # of a type's matching ids; the rest may match by chance

SEVERAL = "ids with no prefix match those of several prefixes"
BY_CHANCE = "numbers with no prefix may match the ontology's by chance"
REMEDY = "give the bare ids a prefix with --prefix =TO, or drop one with --prefix FROM="


class Use(NamedTuple):
    spelling: str
    type: str = ""


class _Match(NamedTuple):
    use: Use
    bare: str
    prefix: str
    type: str  # of the side that has no prefix
    is_exact: bool = True  # otherwise the prefix only has ids of its shape


Apart = dict[Use, str]  # each with the reason to doubt it, if there is one


def kept_apart(
    ontology: Ontology, uses: Collection[Use], types: Mapping[str, str], *, is_complete: bool
) -> Apart:
    """Those of one file's ids that must not gain or lose a prefix to become a term.

    `types` has those that earlier files gave to ids with no prefix.
    """
    lexicon, own_types = lexicon_of(ontology), set[str]()
    bare, prefixed = dict[Use, list[_Match]](), list[_Match]()
    for use in uses:
        is_live = use.spelling in ontology.positions
        term, status = (use.spelling, "live") if is_live else ontology.resolve(use.spelling)
        if status != "unknown":
            own_types.add(use.type)
        elif is_bare_id(term):
            kind, exact = use.type or types.get(term, ""), lexicon.prefixes_with(term)
            fitting = sorted(exact or lexicon.prefixes_like(term))
            bare[use] = [_Match(use, term, prefix, kind, bool(exact)) for prefix in fitting]
            own_types |= {kind} if exact and not _is_number(term) else set()
        elif is_bare_id(local := local_name(term)) and local in ontology.positions:
            prefixed.append(_Match(use, local, prefix_of(term), types.get(local, "")))

    clashing = [use for use, own in bare.items() if own and all(map(_clash, own))]
    clashing += [match.use for match in prefixed if _clash(match)]
    if is_complete:
        apart = _by_chance(lexicon.shares, bare, own_types)
    else:
        apart = _outvoted(match for own in bare.values() for match in own if match.is_exact)
    return apart | _outvoted(prefixed) | dict.fromkeys(clashing, "")


def _is_number(bare: str) -> bool:
    """Zeros in front are an ontology's, and no gene's."""
    return bare.isdigit() and not bare.startswith("0")


@cache
def _subjects(name: str) -> frozenset[str]:
    words = {word.casefold() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)}
    words.add(re.sub(r"[\W_]", "", name.casefold()))
    return frozenset(s for s, known in _SUBJECTS.items() if words.intersection(known.split()))


def _clash(match: _Match) -> bool:
    return _is_number(match.bare) and _are_unlike(match.type, match.prefix)


def _are_unlike(one: str, other: str) -> bool:
    """Types or prefixes, of things that are known to be numbered apart."""
    return bool(_subjects(one) and _subjects(other)) and not _subjects(one) & _subjects(other)


def _by_chance(
    shares: Mapping[str, float], bare: Mapping[Use, list[_Match]], own_types: Collection[str]
) -> Apart:
    """Some of any numbers are among an ontology's lesser namespaces, as OMIM's are in MEDIC.

    `own_types` are those that have ids which are surely the ontology's.
    """
    numbers = defaultdict[str, list[list[_Match]]](list)
    for use, own in bare.items():
        if _is_number(use.spelling):
            numbers[own[0].type if own else use.type].append(own)
    apart: Apart = {}
    for kind, group in numbers.items():
        are_few = 2 * sum(own[0].is_exact for own in group if own) < len(group)
        is_foreign = bool(kind and own_types) and kind not in own_types
        for match in (match for own in group for match in own):
            share = shares.get(match.prefix, 0)
            is_named = bool(_subjects(kind) & _subjects(match.prefix))
            if not is_named and ((are_few and share < 0.5) or (is_foreign and not share)):
                apart[match.use] = BY_CHANCE * match.is_exact
    return apart


def _outvoted(matches: Iterable[_Match]) -> Apart:
    """Bare ids of one type and shape are of one namespace: that of their type, or of most."""
    groups = defaultdict[tuple[str, str], list[_Match]](list)
    for match in matches:
        groups[match.type, "" if match.bare.isdigit() else shape_of(match.bare)].append(match)
    apart: Apart = {}
    for group in groups.values():
        owners = set(_owners(group))
        # One that fits several prefixes is refused later, if it is not kept apart here.
        fitting = {match.use for match in group if loose_key(match.prefix) in owners}
        apart |= {match.use: SEVERAL for match in group if match.use not in fitting}
    return apart


def _owners(group: list[_Match]) -> Iterator[str]:
    ids = defaultdict[str, set[str]](set)
    for match in group:
        ids[loose_key(match.prefix)].add(match.bare)
    named = {loose_key(m.prefix) for m in group if _subjects(m.type) & _subjects(m.prefix)}
    if len(named) == 1:
        yield from named
    else:
        total = sum(map(len, ids.values()))
        yield from (prefix for prefix, own in ids.items() if len(own) >= _MOST * total)


def numbers_of_two_types(uses: Collection[Use], types: Mapping[str, str]) -> tuple[str, ...]:
    """Such as 10090, which is a gene and the mouse. `types` has each number's usual one."""
    unlike = {term for term, kind in uses if _are_unlike(kind, types.get(term, ""))}
    return tuple(sorted(filter(_is_number, unlike)))
