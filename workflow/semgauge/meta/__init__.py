"""Counts -> effects -> posterior. Knows nothing of words or ontologies."""
