"""What runbooks cost in the system prompt, and as skills."""
