"""What a schema cannot say of the settings under `conceptnet`."""

from semgauge.errors import InputError
from semgauge.meta.priors import parse_mu_prior, parse_tau_prior
from semgauge.pipeline.checks import among, parsed
from semgauge.pipeline.schema import Settings


def settle_conceptnet(conceptnet: Settings) -> None:
    among("conceptnet.neighbours_from", conceptnet["neighbours_from"], conceptnet["vectors"])
    if not any(conceptnet["vectors"][name] for name in conceptnet["neighbours_from"]):
        raise InputError("conceptnet.neighbours_from: all of these vectors are null. Name others.")
    parsed("conceptnet.tau_prior", parse_tau_prior, [conceptnet["tau_prior"]])
    parsed("conceptnet.mu_prior", parse_mu_prior, [conceptnet["mu_prior"]])
    parsed("conceptnet.compared_priors", parse_tau_prior, conceptnet["compared_priors"])
