"""A real agent whose model is a person."""
