"""Tests of whether a metric serves what annotations are used for: finding things."""
