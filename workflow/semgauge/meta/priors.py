"""Priors on the heterogeneity tau and on the pooled effect mu."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from semgauge.arrays import Floats
from semgauge.errors import InputError, suggest

LARGEST = 1e30  # of any number given; its square must stay far from overflow
_LOG_ROOT_2_PI = math.log(2 * math.pi) / 2


class Family(NamedTuple):
    parameters: tuple[str, ...]
    log_density: Callable[..., Floats]  # of tau and then the parameters
    tail: Callable[..., float] = lambda *_: math.inf  # the density falls like tau ** -tail


def _half_normal(tau: Floats, scale: float) -> Floats:
    return math.log(2 / scale) - _LOG_ROOT_2_PI - (tau / scale) ** 2 / 2


def _half_cauchy(tau: Floats, scale: float) -> Floats:
    return math.log(2 / (math.pi * scale)) - np.log1p((tau / scale) ** 2)


def _log_normal(tau: Floats, meanlog: float, sdlog: float) -> Floats:
    score: Floats = (np.log(tau) - meanlog) / sdlog
    return -(score**2) / 2 - np.log(tau) - math.log(sdlog) - _LOG_ROOT_2_PI


def _sqrt_inverse_gamma(tau: Floats, shape: float, scale: float) -> Floats:
    constant = math.log(2) + shape * math.log(scale) - math.lgamma(shape)
    return constant - (2 * shape + 1) * np.log(tau) - scale / tau**2


TAU_FAMILIES = {
    "half_normal": Family(("scale",), _half_normal),
    "half_cauchy": Family(("scale",), _half_cauchy, lambda _: 2),
    "log_normal": Family(("meanlog", "sdlog"), _log_normal),
    "sqrt_inverse_gamma": Family(("shape", "scale"), _sqrt_inverse_gamma, lambda a, _: 2 * a + 1),
    "uniform": Family((), np.zeros_like, lambda: 0),
}
MU_FAMILIES = {"normal": ("mean", "sd"), "uniform": ()}

# Viswanathan and Sathya Priya's six. Their "Gamma" is an inverse gamma on tau squared.
PAPER_PRIORS = {
    "Half Normal (1.0)": "half_normal:1",
    "Half Normal (0.5)": "half_normal:0.5",
    "log Normal (1.0)": "log_normal:-1.0482,1.0464",
    "log Normal (0.5)": "log_normal:-1.7413,1.0464",
    "Gamma (1.0)": "sqrt_inverse_gamma:0.5,0.007553",
    "Gamma (0.5)": "sqrt_inverse_gamma:0.5,0.001889",
}


@dataclass(frozen=True)
class Prior:
    family: str
    parameters: dict[str, float]

    @property
    def is_proper(self) -> bool:
        return self.family != "uniform"

    def __str__(self) -> str:
        numbers = ",".join(f"{value:g}" for value in self.parameters.values())
        return f"{self.family}:{numbers}".removesuffix(":")


class TauPrior(Prior):
    def log_density(self, tau: Floats) -> Floats:
        with np.errstate(over="ignore"):  # far out in a tail, -inf is the right answer
            return TAU_FAMILIES[self.family].log_density(tau, *self.parameters.values())

    @property
    def tail(self) -> float:
        return TAU_FAMILIES[self.family].tail(*self.parameters.values())


def parse_tau_prior(text: str) -> TauPrior:
    """`family:numbers`, or the name of one of the paper's six."""
    named = {name.casefold().replace(" ", ""): meaning for name, meaning in PAPER_PRIORS.items()}
    families = {name: family.parameters for name, family in TAU_FAMILIES.items()}
    return TauPrior(*_parse(named.get(text.casefold().replace(" ", ""), text), "tau", families))


def parse_mu_prior(text: str) -> Prior:
    return Prior(*_parse(text, "mu", MU_FAMILIES))


def _parse(
    text: str, of: str, families: dict[str, tuple[str, ...]]
) -> tuple[str, dict[str, float]]:
    written, _, numbers = text.partition(":")
    family = written.strip().lower().replace("-", "_").replace("flat", "uniform")
    if family not in families:
        raise InputError(f"There is no prior {written!r} for {of}. {suggest(family, families)}")
    try:
        values = [float(number) for number in numbers.split(",") if numbers.strip()]
        parameters = dict(zip(families[family], values, strict=True))
    except ValueError:
        shape = f"{family}:{','.join(families[family]).upper()}".removesuffix(":")
        raise InputError(f"Cannot read the {of} prior {text!r}. Write it as {shape}.") from None
    for name, value in parameters.items():
        lowest = -LARGEST if name.startswith("mean") else 1 / LARGEST
        if not lowest <= value <= LARGEST:
            kind = "finite" if lowest < 0 else "finite and above 0"
            raise InputError(f"The {name} of the {of} prior {text!r} must be {kind}.")
    return family, parameters
