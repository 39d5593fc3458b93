"""The rules of a scoring: what can be asked for, who honours it, and what the files settle."""
