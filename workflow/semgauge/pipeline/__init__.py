"""What the Snakefile needs before any job starts: settings, sources and code digests."""
