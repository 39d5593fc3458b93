"""Statements with slots, each of which may hold a class expression, and their similarity."""
