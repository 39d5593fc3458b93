"""Warnings where the defaults, which are the ConceptNet paper's, do not suit the data."""

import logging

import numpy as np
from scipy.special import softmax

from semgauge.arrays import Floats
from semgauge.meta.classical import cochran_q, reml
from semgauge.meta.priors import TauPrior

log = logging.getLogger(__name__)

_FAR = 20  # times the prior's scale, or the data's


def check_tau_prior(prior: TauPrior, y: Floats, sigma: Floats) -> None:
    """A prior on the wrong scale decides tau, and with it the width of every interval."""
    if not prior.is_proper or len(y) < 2:
        return
    log_tau = np.linspace(-80, 80, 16_001)
    below = np.cumsum(softmax(prior.log_density(np.exp(log_tau)) + log_tau))
    median, highest = np.exp(np.interp([0.5, 0.999], below, log_tau))
    tau, error = reml(y, sigma).tau, float(np.median(sigma))
    if tau > highest and cochran_q(y, sigma)["p"] < 0.05:
        problem = f"The data's tau, about {tau:.2g}, is far outside the prior {prior}"
    elif sigma.min() > _FAR * highest / 4 or median > _FAR * np.hypot(y.std(), error):
        problem = (
            f"The tau prior {prior} is far off the scale of the data, whose standard errors are "
            f"about {error:.2g} and whose tau is about {tau:.2g}"
        )
    else:
        return
    scale = float(f"{max(tau, error):.1g}")
    log.warning("%s. Try a scale to match, such as --tau-prior half_normal:%g", problem, scale)
