"""What a schema cannot say of the settings under `conceptnet`, and what its nulls stand for."""

from collections.abc import Sequence

from semgauge.errors import InputError
from semgauge.meta.priors import parse_mu_prior, parse_tau_prior
from semgauge.pipeline.checks import among, parsed
from semgauge.pipeline.schema import Settings

_RULES: dict[str, Settings] = {
    "published": {"effect": "bootstrap", "zero_cells": "paper"},
    "corpus": {"effect": "exact", "zero_cells": None},
}
# Parts of the addresses of the default text and vectors.
_ENGLISH_ONLY = (
    *("/sumpubmed/", "/glove.840B.", "/numberbatch-en-"),
    *("/word2vec-google-news-", "/vectors-english/"),
)
_COLUMNS_OF_PAIRS = ("root", "neighbour", "relation", "forward", "backward")


def settle_conceptnet(conceptnet: Settings) -> None:
    among("conceptnet.neighbours_from", conceptnet["neighbours_from"], conceptnet["vectors"])
    if not searched_vectors(conceptnet):
        raise InputError("conceptnet.neighbours_from: all of these vectors are null. Name others.")
    parsed("conceptnet.tau_prior", parse_tau_prior, [conceptnet["tau_prior"]])
    parsed("conceptnet.mu_prior", parse_mu_prior, [conceptnet["mu_prior"]])
    parsed("conceptnet.compared_priors", parse_tau_prior, conceptnet["compared_priors"])
    _check_scoring_vectors(conceptnet)
    _check_cutoff("conceptnet.cutoff", conceptnet["cutoff"], conceptnet["scored_by"])
    for cutoff in conceptnet["compared_cutoffs"]:
        _check_cutoff("conceptnet.compared_cutoffs", cutoff, conceptnet["scored_by"])
    if conceptnet["compared_cutoffs"] and conceptnet["counts"] == "published":
        raise InputError(
            "conceptnet.compared_cutoffs: the published counts were cut once, at 0.5. "
            "Set conceptnet.counts to corpus or both."
        )
    conceptnet["language"] = conceptnet["language"].lower()
    if conceptnet["language"] != "en":
        _refuse_english_sources(conceptnet)


def searched_vectors(conceptnet: Settings) -> list[str]:
    return [name for name in conceptnet["neighbours_from"] if conceptnet["vectors"][name]]


def used_vectors(conceptnet: Settings) -> list[str]:
    return sorted({*searched_vectors(conceptnet), *conceptnet["scored_by"]})


def tokens_of(conceptnet: Settings) -> str:
    return conceptnet["tokens"] or ("letters" if conceptnet["language"] == "en" else "words")


def model_of(conceptnet: Settings, origin: str) -> Settings:
    """The arguments of `meta_analyse`, for published counts or for a corpus's."""
    rules = {key: conceptnet[key] or default for key, default in _RULES[origin].items()}
    return rules | {key: conceptnet[key] for key in ("tau_prior", "mu_prior")}


def _check_scoring_vectors(conceptnet: Settings) -> None:
    among("conceptnet.scored_by", conceptnet["scored_by"], conceptnet["vectors"])
    for name in conceptnet["scored_by"]:
        if not conceptnet["vectors"][name]:
            raise InputError(
                f"conceptnet.scored_by: conceptnet.vectors.{name} is null. "
                "Give it a source, or score by another set."
            )
        if name in _COLUMNS_OF_PAIRS:
            raise InputError(
                f"conceptnet.scored_by: pairs.tsv already has a column {name!r}. Rename that set."
            )


def _check_cutoff(key: str, cutoff: object, scored_by: Sequence[str]) -> None:
    if isinstance(cutoff, list):
        raise InputError(
            f"{key}: give one number, or one for each set of vectors by its name. "
            "A list of cut-offs goes under conceptnet.compared_cutoffs."
        )
    if not isinstance(cutoff, dict):
        return
    if unused := cutoff.keys() - set(scored_by):
        raise InputError(
            f"{key}: {min(unused)!r} does not score. conceptnet.scored_by has "
            f"{' and '.join(scored_by)}."
        )
    if missing := set(scored_by) - cutoff.keys():
        raise InputError(f"{key}: {min(missing)!r} scores, and has no cut-off. Give it one.")


def _refuse_english_sources(conceptnet: Settings) -> None:
    used = {f"vectors.{name}": conceptnet["vectors"][name] for name in used_vectors(conceptnet)}
    english = [
        f"conceptnet.{key}"
        for key, source in {"text": conceptnet["text"], **used}.items()
        if isinstance(source, dict) and any(part in source.get("url", "") for part in _ENGLISH_ONLY)
    ]
    if english:
        raise InputError(
            f"conceptnet.language is {conceptnet['language']!r}, but these sources are English "
            f"only: {', '.join(english)}. Replace them, or take such vectors out of "
            "conceptnet.neighbours_from and conceptnet.scored_by."
        )
