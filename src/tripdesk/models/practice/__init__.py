"""The practice model: a small rule-based program that stands in for a language model.

It keeps no state and knows no lesson, city, price or bug. `grammar.yaml` holds every sentence that
it can read, and `model.py` says what it does with them. See `docs/practice-model.md`.
"""

from tripdesk.models.practice.model import PracticeModel
from tripdesk.models.practice.reading import Reading, read, readings

__all__ = ["PracticeModel", "Reading", "read", "readings"]
