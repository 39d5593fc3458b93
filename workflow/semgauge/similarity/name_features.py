"""Sparse features of terms' names and definitions."""

import re

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, TfidfVectorizer

from semgauge.io.cache import Arrays
from semgauge.io.progress import progress
from semgauge.ontology.model import Ontology
from semgauge.similarity.context import Context
from semgauge.similarity.sparse_rows import as_arrays


def names(context: Context) -> Arrays:
    return as_arrays("grams", grams(context.ontology))


def grams(ontology: Ontology) -> sparse.csr_array:
    """TF-IDF of the character 4-grams of the label and of every synonym."""
    vectorizer = TfidfVectorizer(analyzer="char_wb", ngram_range=(4, 4), sublinear_tf=True)
    texts = [_words(_names(ontology, term)) for term in ontology.terms]
    return _fitted(vectorizer, texts, "reading names")


def words(ontology: Ontology) -> sparse.csr_array:
    """TF-IDF of the words of the names and of the definition."""
    texts = [
        _words(f"{_names(ontology, term)} {ontology.definitions.get(term, '')}", shortest=2)
        for term in ontology.terms
    ]
    vectorizer = TfidfVectorizer(analyzer=str.split, sublinear_tf=True, dtype=np.float32)
    return _fitted(vectorizer, texts, "reading words")


def _names(ontology: Ontology, term: str) -> str:
    synonyms = (*ontology.synonyms.get(term, ()), *ontology.related_synonyms.get(term, ()))
    return " ".join((ontology.labels.get(term, ""), *synonyms))


def _words(text: str, shortest: int = 1) -> str:
    found = re.findall(rf"[^\W_]{{{shortest},}}", text.casefold())
    return " ".join(word for word in found if word not in ENGLISH_STOP_WORDS)


def _fitted(vectorizer: TfidfVectorizer, texts: list[str], task: str) -> sparse.csr_array:
    if not any(texts):
        return sparse.csr_array((len(texts), 1))
    return sparse.csr_array(vectorizer.fit_transform(progress(task, texts)))
