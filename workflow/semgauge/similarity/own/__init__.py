"""Users' own metrics: a Python function, or a table of scored pairs."""
