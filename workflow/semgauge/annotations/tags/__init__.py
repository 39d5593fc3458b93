"""Token tags, as CoNLL files and sequence taggers have them."""
