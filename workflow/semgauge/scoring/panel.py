"""Several annotators on common units, where none of them need be the gold standard."""

from collections.abc import Mapping

import numpy as np

from semgauge.annotations.model import Annotations
from semgauge.arrays import Bools, Ints
from semgauge.errors import InputError
from semgauge.io.columns import counted
from semgauge.io.progress import stage
from semgauge.protocol.applied import Facts
from semgauge.protocol.settled import settle
from semgauge.scoring.alike import repaired_alike
from semgauge.scoring.offset_doubts import offsets_between
from semgauge.scoring.setup import Setup
from semgauge.scoring.side import Side
from semgauge.scoring.units import Units


class Panel:
    """Ids, items and filters are as in `evaluate`. No cut applies to the one that `gold` names."""

    @stage("looking up the terms")
    def __init__(
        self, setup: Setup, annotators: Mapping[str, Annotations], gold: str | None = None
    ) -> None:
        self.annotators, asked = annotators, setup.asked
        others = {name: one for name, one in annotators.items() if name != gold}
        for name, one in others.items():
            if "run" in one.rows and len(counted(one.rows["run"])) > 1:
                raise InputError(
                    f"{name} has several runs, which only `evaluate` averages. To compare them, "
                    "name their column with --column annotator=HEADING."
                )
        truth = None if gold is None else annotators[gold]
        self.protocol, self.notices = settle(asked, others, truth)
        codebook = setup.codebook(annotators.values())
        texts = next(iter(annotators.values())).texts
        self.resolver = setup.resolver(codebook, self.protocol, texts)
        self.units = Units.of_all(annotators, whole_documents=asked.level == "document")
        self.sides: dict[str, Side] = {}
        self.numbers: dict[str, Ints] = {}  # of each of its own units among the common ones
        self.emptied: dict[str, Bools] = {}
        uncut, files, names = {}, [], {}
        for name, own in annotators.items():
            self.numbers[name], names[name] = self.units.align(name, own, self.notices)
            files.append(self.resolver.placed(name, own, self.numbers[name], names[name]))
        files = repaired_alike(files, self.protocol)
        for name, file in zip(annotators, files, strict=True):
            side, self.emptied[name], notices, _ = self.resolver.resolve(
                file, names[name], is_gold=name == gold
            )
            self.sides[name] = side.first_few(asked.top).above(asked.threshold)
            self.notices += notices
            if name != gold:
                uncut[name] = side
        if self.protocol.by_span and asked.checks_offsets:
            first, *rest = ((file, self.sides[file.source]) for file in files)
            self.notices += [doubt for other in rest for doubt in offsets_between(*first, *other)]
        self.facts: Facts = setup.facts(self.resolver, list(annotators.values()), uncut)
        self.notices += self.facts.ontology.notices
        # Of these, `agree --strict` has only ever refused a --column or --where that fits no file.
        named = {*dict(asked.where), *(h for one in self.facts.files for h in one.asked)} - {"type"}
        self.notices += [
            notice._replace(serious=notice.serious and dict(notice.fields).get("named") in named)
            for notice in setup.option_notices(self.facts, self.units.names)
        ]

    def listed_by(self, name: str) -> Bools:
        return np.bincount(self.numbers[name], minlength=len(self.units.names)) > 0
