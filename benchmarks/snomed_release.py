"""A generated RF2 release with the shape of SNOMED CT, and annotations of its concepts."""

import random
from collections.abc import Iterator
from itertools import accumulate, count
from pathlib import Path

ROOT = "138875005"
_BRANCHES, _WORDS = 19, 90_000
_MODULE, _DATE = "900000000000207008", "20250101"
_FULL_NAME, _SYNONYM = "900000000000003001", "900000000000013009"
_IS_A, _FINDING_SITE, _INFERRED = "116680003", "363698007", "900000000000011006"
_ASSOCIATIONS = "900000000000527005", "900000000000526001", "900000000000523009"
_COMMON = "id effectiveTime active moduleId"
_FILES = {
    "Terminology/sct2_Concept_Snapshot": "definitionStatusId",
    "Terminology/sct2_Description_Snapshot-en": "conceptId languageCode typeId term "
    "caseSignificanceId",
    "Terminology/sct2_Relationship_Snapshot": "sourceId destinationId relationshipGroup typeId "
    "characteristicTypeId modifierId",
    "Refset/Content/der2_cRefset_AssociationSnapshot": "refsetId referencedComponentId "
    "targetComponentId",
}


class Release:
    """Concepts are numbered so that parents come first. Two in five again are retired."""

    def __init__(self, concepts: int) -> None:
        self._rng = rng = random.Random(0)
        self.retired = concepts * 2 // 5
        numbers = rng.sample(range(10**4, 10**8), concepts + self.retired)
        self.ids = [ROOT, *(f"{number}00{number % 10}" for number in numbers[1:])]
        syllables = [
            c + v + end for c in "bcdfghlmnprstv" for v in "aeiouy" for end in ("", *"lnrs")
        ]
        self._words = ["".join(rng.choices(syllables, k=rng.randint(2, 4))) for _ in range(_WORDS)]
        self._frequencies = list(accumulate(1 / rank for rank in range(5, _WORDS + 5)))
        self.parents: list[list[int]] = [[]]
        self._names, self._tags = [["concept"]], [""]
        children: list[list[int]] = [[] for _ in range(concepts)]
        for concept in range(1, concepts):
            first = 0 if concept <= _BRANCHES else rng.randint(1, max(_BRANCHES, concept * 3 // 4))
            parents = {first}
            while first > _BRANCHES and rng.random() < 0.42:  # a cousin of the first
                above = rng.choice(self.parents[first])
                uncle = rng.choice(children[rng.choice(self.parents[above]) or above])
                parents.add(rng.choice(children[uncle] or [uncle]))
            for parent in parents:
                children[parent].append(concept)
            self.parents.append(sorted(parents))
            self._names.append(self._drawn(rng.randint(1, 2)) + self._names[first][:3])
            self._tags.append(self._tags[first] or self._drawn(1)[0])

    def _drawn(self, words: int) -> list[str]:
        return self._rng.choices(self._words, cum_weights=self._frequencies, k=words)

    def write(self, folder: Path) -> Path:
        tables = self._concepts(), self._descriptions(), self._relationships(), self._history()
        for (name, columns), rows in zip(_FILES.items(), tables, strict=True):
            path = folder / f"Snapshot/{name}_INT_{_DATE}.txt"
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("w", newline="\r\n") as stream:
                stream.write("\t".join(f"{_COMMON} {columns}".split()) + "\n")
                for number, (active, *cells) in zip(count(10**8), rows, strict=False):
                    own = cells.pop(0) if name.endswith("Concept_Snapshot") else str(number)
                    stream.write("\t".join([own, _DATE, active, _MODULE, *cells]) + "\n")
        return folder

    def _concepts(self) -> Iterator[tuple[str, ...]]:
        for number, concept in enumerate(self.ids):
            yield str(int(number < len(self.parents))), concept, "900000000000074008"

    def _descriptions(self) -> Iterator[tuple[str, ...]]:
        rng = self._rng
        for number, concept in enumerate(self.ids):
            words, tag = (own[number % len(own)] for own in (self._names, self._tags))
            texts = [
                ("1", _FULL_NAME, f"{' '.join(words)} ({tag})"),
                ("1", _SYNONYM, " ".join(words)),
            ]
            while rng.random() < 0.55:
                other = [*rng.sample(words, len(words) - 1), *self._drawn(1)]
                texts.append((rng.choice("110"), _SYNONYM, " ".join(other)))
            for active, kind, text in texts:
                yield active, concept, "en", kind, text.capitalize(), "900000000000448009"

    def _relationships(self) -> Iterator[tuple[str, ...]]:
        rng, live = self._rng, len(self.parents)
        for number, concept in enumerate(self.ids):
            rows = [("0", kind, rng.randrange(live)) for kind in (_IS_A, _FINDING_SITE) * 2]
            if number < live:
                rows += [("1", _IS_A, parent) for parent in self.parents[number]]
                rows += [("1", _FINDING_SITE, rng.randrange(live)) for _ in range(2)]
            for active, kind, target in rows:
                yield active, concept, self.ids[target], "0", kind, _INFERRED, "900000000000451002"

    def _history(self) -> Iterator[tuple[str, ...]]:
        live = len(self.parents)
        for concept in self.ids[live:]:
            yield "1", self._rng.choice(_ASSOCIATIONS), concept, self.ids[self._rng.randrange(live)]

    def write_annotations(self, gold: Path, system: Path, annotations: int) -> None:
        """The system gives the concept, a parent, any id, an invented one, or a name."""
        rng = random.Random(1)
        truths, answers = ["item\tterm"], ["item\tterm"]
        for number in range(annotations):
            concept = rng.randrange(1, len(self.parents))
            choices = {
                self.ids[self.parents[concept][0]]: 20,
                rng.choice(self.ids): 10,
                str(rng.randrange(10**8, 10**9)): 2,
                " ".join(self._names[concept]): 1,
                self.ids[concept]: 67,
            }
            truths.append(f"note{number // 4}\t{self.ids[concept]}")
            answers.append(f"note{number // 4}\t{rng.choices([*choices], [*choices.values()])[0]}")
        gold.write_text("\n".join(truths) + "\n")
        system.write_text("\n".join(answers) + "\n")
