"""The learner's own agent, as a project in ordinary files."""
