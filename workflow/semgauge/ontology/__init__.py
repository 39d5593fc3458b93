"""Files -> one Ontology."""
