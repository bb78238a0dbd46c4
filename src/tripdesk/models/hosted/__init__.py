"""Language models that run on a server."""
