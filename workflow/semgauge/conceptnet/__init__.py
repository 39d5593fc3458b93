"""Corpus -> neighbours -> relations -> 2x2 counts."""
