"""Sums per unit -> intervals and paired tests. Knows nothing of ontologies or annotations."""
