"""Building the notebooks that learners open."""
