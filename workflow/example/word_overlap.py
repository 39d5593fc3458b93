"""A metric of one's own: the share of words that two terms' labels have in common."""

from semgauge import Ontology


def similarity(term1: str, term2: str, ontology: Ontology) -> float:
    one, other = (set(ontology.labels.get(term, term).split()) for term in (term1, term2))
    return len(one & other) / len(one | other)
