"""Tests of the metrics themselves, on one corpus or pooled over many."""
