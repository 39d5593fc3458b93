"""Files -> item or span annotations."""
