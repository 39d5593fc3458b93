"""The way in for rules: one module per rule, each with a `run` function."""
