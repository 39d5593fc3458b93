"""A paragraph for a manuscript's methods, from an evaluation's or an agreement's provenance."""

from collections.abc import Mapping
from typing import Any


def methods_paragraph(provenance: Mapping[str, Any]) -> str:
    versions = provenance["versions"]
    files = [entry["file"] for entry in provenance["inputs"] if entry["role"] == "ontology"]
    release = " and ".join(provenance["ontology_releases"]) or "not stated in the file"
    ontology = f", on the ontology {' and '.join(files)} (release {release})" if files else ""
    libraries = ", ".join(f"{name} {versions[name]}" for name in ("python", "numpy", "scipy"))
    opening = (
        f"Annotations were scored with semgauge {versions['semgauge']} ({libraries}){ontology}."
    )
    return " ".join([opening, provenance["methods"], *provenance["caveats"]])
