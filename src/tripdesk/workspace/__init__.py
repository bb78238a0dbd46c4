"""The learner's folder: progress, export and import."""
