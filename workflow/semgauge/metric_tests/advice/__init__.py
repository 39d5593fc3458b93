"""Which metric to report, from the results of the target `evidence`."""
