"""One folder for each lesson, with its exercises and its quiz."""
