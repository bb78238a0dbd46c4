"""Trigger tests: does each prompt open the skill that it should, and no other?"""

from tripdesk.inspection.triggers.runner import run_triggers

__all__ = ["run_triggers"]
