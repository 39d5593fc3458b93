"""How well annotators agree with each other, where none of them is the gold standard."""
