"""What the checks of all exercises share: running an answer, and giving feedback."""
