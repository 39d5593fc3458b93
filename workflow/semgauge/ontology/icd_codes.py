"""The codes of ICD-9-CM and ICD-10-CM: their shapes, their dots and their parents."""

import re
from typing import NamedTuple

_WITH_EXTENSION = 7  # characters of an ICD-10-CM code


class Classification(NamedTuple):
    """Its methods take codes in upper case and without the dot, unless they say otherwise."""

    root: str
    prefix: str  # of its terms, beside the other revision
    names: str  # that its codes may be written after
    shape: str
    category: int  # the characters before the dot
    column: int  # where CMS begins the description
    file_name: str

    def category_of(self, code: str) -> str:
        is_external_cause = self is DIAGNOSES_9 and code.startswith("E")
        return code[: self.category + is_external_cause]

    def dotted(self, code: str) -> str:
        category = self.category_of(code)
        return f"{category}.{code.removeprefix(category)}".removesuffix(".")

    def fits(self, written: str) -> bool:
        """With its dot in the right place, or with none."""
        code = written.replace(".", "")
        return bool(re.fullmatch(self.shape, code)) and written in (code, self.dotted(code))

    def parent(self, code: str) -> str | None:
        """None for a category. The X's that pad a code to its seventh character are no level."""
        category = self.category_of(code)
        if code == category:
            return None
        rest = code[len(category) : -1]
        return category + (rest.rstrip("X") if len(code) == _WITH_EXTENSION else rest)


DIAGNOSES_9 = Classification(
    root="ICD-9-CM",
    prefix="ICD9CM:",
    names="ICD9CM ICD9 purl.bioontology.org/ontology/ICD9CM",
    shape=r"\d{3,5}|V\d{2,4}|E[089]\d{2,3}",
    category=3,
    column=6,
    file_name=r"_dx|diag",
)
PROCEDURES_9 = Classification(
    root="ICD-9-CM-procedures",
    prefix="ICD9CM:",
    names="ICD9CM ICD9 ICD9Proc purl.bioontology.org/ontology/ICD9CM",
    shape=r"\d{2,4}",
    category=2,
    column=5,
    file_name=r"_sg|proc",
)
DIAGNOSES_10 = Classification(
    root="ICD-10-CM",
    prefix="ICD10CM:",
    names="ICD10CM ICD10 CIE10 purl.bioontology.org/ontology/ICD10CM",
    shape=r"(?:[A-Z]\d[\dA-Z]|QA\d)[\dA-Z]{0,4}",
    category=3,
    column=8,
    file_name=r"icd.?10",
)
CLASSIFICATIONS = (DIAGNOSES_10, DIAGNOSES_9, PROCEDURES_9)
