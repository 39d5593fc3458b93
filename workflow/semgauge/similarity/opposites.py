"""Pairs of terms that say opposite things, by the ontology's axioms or by their names."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import product

import numpy as np

from semgauge.arrays import Ints
from semgauge.io.progress import progress
from semgauge.ontology.model import Ontology

# One axis a line: the words of one pole, and of the other. A word with a dash is a prefix.
_AXES = """
    increased increase elevated raised high enhanced excess excessive hyper- over- up- | decreased decrease reduced lowered low diminished deficiency deficient insufficient hypo- under- down-
    large enlarged big giant hyperplasia hyperplastic hypertrophy overgrowth macro- mega- megalo- | small hypoplasia hypoplastic underdeveloped micro-
    long elongated tall dolicho- | short shortened brachy-
    wide broad widened dilated dilatation | narrow narrowed slender stenosis
    thick thickened broad | thin thinned slender
    prominent protruding bulging convex | flat flattened depressed receding concave
    deep | shallow
    many supernumerary poly- | few missing oligo-
    dense thick | sparse
    early premature precocious accelerated advanced | late delayed
    fast rapid tachy- | slow brady-
    strong | weak
    dark | light pale
    heavy | light
    hot warm heat | cold cool
    wet moist | dry
    rough coarse | smooth fine
    open opening | closed closing
    present presence | absent absence
    positive | negative
    gain | loss
    dominant | recessive
    acute | chronic
    benign | malignant
    upturned upslanted upward | downturned downslanted downward
    valgus valga valgum | varus vara varum
    activation activator agonist | inhibition inhibitor antagonist
"""  # noqa: E501
_FILLERS = frozenset(("a", "an", "the", "of", "in", "to", "level", "levels", "concentration"))
_MAX_PAIRS_OF_A_PATTERN = 400  # beyond that the names say too little to pair anything

Pole = tuple[int, bool]
_POLES: defaultdict[str, list[Pole]] = defaultdict(list)
for _axis, _line in enumerate(_AXES.strip().splitlines()):
    for _end, _words in enumerate(_line.split("|")):
        for _word in _words.split():
            _POLES[_word].append((_axis, bool(_end)))
_PREFIX = re.compile(
    "|".join(sorted((w[:-1] for w in _POLES if w[-1] == "-"), key=len, reverse=True))
)


def opposite_pairs(ontology: Ontology) -> Ints:
    """Sorted keys, a * terms + b, in both orders.

    Two terms are opposites if a name or exact synonym of each is the same but for the pole of one
    word, in any order of words.
    """
    ends: defaultdict[object, tuple[set[int], set[int]]] = defaultdict(lambda: (set(), set()))
    for position, term in enumerate(progress("finding opposites", ontology.terms)):
        for name in (ontology.labels.get(term, ""), *ontology.synonyms.get(term, ())):
            for pattern, end in _patterns(name):
                ends[pattern][end].add(position)
    pairs = {
        pair
        for one, other in ends.values()
        if len(one) * len(other) <= _MAX_PAIRS_OF_A_PATTERN
        for pair in product(one - other, other - one)
    }
    pairs |= {(ontology.positions[a], ontology.positions[b]) for a, b in ontology.opposites}
    a, b = np.array(list(pairs), dtype=np.int64).reshape(-1, 2).T
    return np.union1d(a * len(ontology.terms) + b, b * len(ontology.terms) + a)


def _patterns(name: str) -> Iterator[tuple[tuple[int, str], bool]]:
    """For each word with a pole: its axis with the rest of the name, and which pole it is."""
    words = [word for word in re.findall(r"[^\W_]+", name.casefold()) if word not in _FILLERS]
    for position, word in enumerate(words):
        found = [(pole, "") for pole in _POLES.get(word, ())]
        if prefix := _PREFIX.match(word):
            found += [(pole, word[prefix.end() :]) for pole in _POLES[f"{prefix[0]}-"]]
        for (axis, end), stem in found:
            rest = [*words[:position], *words[position + 1 :], *filter(None, [stem])]
            yield (axis, " ".join(sorted(rest))), end
