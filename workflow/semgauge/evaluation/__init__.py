"""Gold + systems + metrics -> matches, scores and intervals."""
