"""One function per figure: tables in, a matplotlib Figure out."""
