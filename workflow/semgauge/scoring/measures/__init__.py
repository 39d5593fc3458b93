"""One measure to a file. Every table and the page take it from there."""
