"""Measuring how often a language model does what it was told."""
