"""Quiz questions: their format, their marking and their widget."""
