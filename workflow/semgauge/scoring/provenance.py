"""What a scoring was made from, and under which rules."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from semgauge.annotations.model import Annotations
from semgauge.annotations.read import origin_of
from semgauge.io.provenance import versions
from semgauge.protocol.applied import Facts, idle_options, methods
from semgauge.protocol.options import Options
from semgauge.scoring.codebook import Codebook
from semgauge.scoring.setup import Setup

_RECORDED_OTHERWISE = {"corpus", "encoder", "item_column", "term_column", "described", "fixed"}


def provenance(
    setup: Setup,
    codebook: Codebook,
    facts: Facts,
    sources: Mapping[tuple[str, str], Annotations],
    caveats: Sequence[str] = (),
) -> dict[str, Any]:
    """`sources` go by their role and name."""
    ontology, context, asked = codebook.ontology, codebook.context, setup.asked
    origins = [("ontology", "", origin) for origin in ontology.origins]
    origins += [(role, name, origin_of(one)) for (role, name), one in sources.items()]
    origins += [(name, "", origin) for name, origin in setup.origins.items()]
    origins += [("layout", "", origin) for origin in setup.layout_origins]
    origins += [("metric", name, origin) for name, origin in setup.own_origins.items()]
    origins += [("encoder", "", origin) for origin in context.built.origins]
    names = [name for name in Options.model_fields if name not in _RECORDED_OTHERWISE]
    rules = {
        "metrics": list(asked.metric),
        **{name: facts.protocol.in_force(name) for name in names},
        "no_text": setup.request.display.no_text,
        "metric": asked.metric[0] if asked.fixes_metric else None,
        "own_metric": {one.name: str(one) for one in asked.own_in_use},
        "relations": list(context.relations),
        "prefix": dict(ontology.rewrites),
        "column": dict(setup.choices.named)
        | {f"{n}:{r}": h for n, own in setup.choices.by_file.items() for r, h in own.items()},
        "layout": {name: Path(given).name for name, given in setup.choices.layouts.items()},
        "information": "intrinsic" if context.corpus is None else "corpus",
    }
    return {
        "versions": versions(),
        "inputs": [
            {"role": role, "name": name, **origin._asdict()} for role, name, origin in origins
        ],
        "ontology_releases": list(ontology.releases),
        "protocol": rules,
        "not_applied": dict(idle_options(facts)),
        "methods": methods(facts),
        "caveats": list(caveats),
    }
