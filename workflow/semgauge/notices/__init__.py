"""What needed a decision on the way to a score, kept for the tables and said on the log."""
