"""Rank targets for queries, where each is a set of terms."""
