"""The look that all views share."""
