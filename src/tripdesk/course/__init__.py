"""What the course consists of: its outline, and its notebook files."""
