"""Ontology -> walks -> vectors."""
