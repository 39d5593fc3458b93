"""Simulated annotators, each of which damages the cases' terms by its own mixture of errors."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer

from semgauge.arrays import Floats, Ints
from semgauge.embedding.graph import adjacency
from semgauge.metric_tests.relatives import draw_relatives, pick
from semgauge.metric_tests.uses.cases import Cases
from semgauge.ontology.model import IS_A, Ontology
from semgauge.retrieval.term_sets import TermSets, information_in, owners_of, sizes_of, term_sets
from semgauge.similarity.context import Context


class Error(NamedTuple):
    highest_rate: float  # per term of a case; an annotator's is uniform up to this
    kinds: tuple[str, ...]


# Fixed before any confirm case was scored.
ERRORS = {
    "drop": Error(0.5, ("any", "rare", "common")),
    "replace": Error(0.7, ("parent", "ancestor", "child", "sibling", "word", "random")),
    "add": Error(1.0, ("random", "common", "parent", "sibling")),
}
_EVENNESS = 0.5  # of the Dirichlet over an error's kinds: below 1, an annotator has favourites
_FAR = 3  # steps up to an `ancestor`
_TERMS_AT_ONCE = 300_000


def mixtures(count: int, rng: np.random.Generator) -> pd.DataFrame:
    """A row per annotator: the rate of each kind of each error."""
    rates: dict[str, Floats] = {}
    for error, (highest, kinds) in ERRORS.items():
        shares = rng.dirichlet([_EVENNESS] * len(kinds), count)
        own = rng.uniform(0, highest, (count, 1)) * shares
        rates |= {f"{error}_{kind}": own[:, n] for n, kind in enumerate(kinds)}
    return pd.DataFrame(rates, index=[f"simulated {n + 1}" for n in range(count)])


def simulate(
    context: Context, cases: Cases, rates: pd.DataFrame, rng: np.random.Generator
) -> Iterator[TermSets]:
    """Some annotators at a time: a row for each case of the first, and then of the next."""
    step = max(1, _TERMS_AT_ONCE // cases.terms.nnz)
    for first in range(0, len(rates), step):
        yield _damaged(context, cases, rates[first : first + step], rng)


def _damaged(
    context: Context, cases: Cases, rates: pd.DataFrame, rng: np.random.Generator
) -> TermSets:
    count, size = len(rates), len(cases.names)
    terms = np.tile(cases.terms.indices.astype(np.int64), count)
    annotator = np.arange(count).repeat(cases.terms.nnz)
    rows = annotator * size + np.tile(owners_of(cases.terms), count)
    others = _stand_ins(context.ontology, terms, cases.targets, rng)

    def rates_of(error: str) -> Floats:
        columns = [f"{error}_{kind}" for kind in ERRORS[error].kinds]
        own: Floats = rates[columns].to_numpy()[annotator]
        return own

    def drawn(error: str) -> Ints:
        """Per term, another of some kind; or -1."""
        kind = (rng.random((len(terms), 1)) >= rates_of(error).cumsum(axis=1)).sum(axis=1)
        choices = [*(others[name] for name in ERRORS[error].kinds), np.full(len(terms), -1)]
        found: Ints = np.choose(kind, choices)
        return found

    information = information_in(cases.targets, context.ancestry)[terms]
    rarity = (pd.Series(information).rank().to_numpy() - 0.5) / len(terms)
    leanings = np.column_stack([np.ones(len(terms)), 2 * rarity, 2 - 2 * rarity])
    kept = rng.random(len(terms)) >= (rates_of("drop") * leanings).sum(axis=1)
    replaced, added = drawn("replace"), drawn("add")
    written = np.append(np.where(kept, np.where(replaced < 0, terms, replaced), -1), added)
    is_term = written >= 0
    return term_sets(np.tile(rows, 2)[is_term], written[is_term], (count * size, context.size))


def _stand_ins(
    ontology: Ontology, terms: Ints, targets: TermSets, rng: np.random.Generator
) -> dict[str, Ints]:
    """Per kind, one for each term. A term that has none of a kind stands for itself."""
    parents, far = adjacency(ontology, [IS_A], directed=True), terms
    for _ in range(_FAR):
        far = pick(parents, far, rng)
    return draw_relatives(ontology, terms, rng) | {
        "ancestor": far,
        "word": _sharing_a_word(ontology, terms, rng),
        "common": rng.choice(targets.indices, len(terms)),
    }


def _sharing_a_word(ontology: Ontology, terms: Ints, rng: np.random.Generator) -> Ints:
    labels = [ontology.labels.get(term, "") for term in ontology.terms]
    try:
        words = CountVectorizer(stop_words="english", min_df=2).fit_transform(labels)
    except ValueError:  # no two labels share a word
        return terms
    words, others = sparse.csr_array(words), terms.copy()
    has_word = sizes_of(words)[terms] > 0
    word, by_word = pick(words, terms, rng), words.T.tocsr()
    while len(redraw := np.flatnonzero(has_word & (others == terms))):
        others[redraw] = pick(by_word, word[redraw], rng)
    return others
