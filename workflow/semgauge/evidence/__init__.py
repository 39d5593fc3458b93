"""Tests of the metrics on many ontologies, pooled by meta-analysis."""
