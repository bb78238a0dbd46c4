"""The web edition: a static site that Sphinx builds from the lessons and the docs."""
