"""Each stage beside its peer. Run with `make benchmark`; docs/performance.md has the method."""
