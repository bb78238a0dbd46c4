"""Comparing the split of a long prompt with the prompt itself."""
