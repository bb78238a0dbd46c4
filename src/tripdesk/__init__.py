"""Trip Desk: a course on where a Deep Agent keeps what it knows.

Each public name is imported on first use, so that a command pays only for what it needs.
"""

from importlib import import_module
from typing import Any

_HOMES = {
    "get_model": "models.choose",
    "PracticeModel": "models.practice",
    "ScriptedModel": "models.scripted",
    "lean": "models.lean",
    "create_small_agent": "models.lean",
    "xray": "inspection.xray.view",
    "axray": "inspection.xray.view",
    "compare": "inspection.xray.compare",
    "load_run": "inspection.xray.saved_runs",
    "load_runs": "inspection.xray.saved_runs",
    "evaluate": "inspection.evaluation.view",
    "recorded_runs": "inspection.evaluation.recorded",
    "check": "grading.feedback",
    "hint": "grading.hints",
    "quiz": "quizzes.view",
    "progress": "workspace.progress_view",
    "doctor": "inspection.doctor.view",
    "frontmatter_editor": "inspection.doctor.editor",
    "verdicts": "inspection.doctor.editor",
    "triggers": "inspection.triggers.view",
    "audit": "inspection.audit.view",
    "cost_chart": "inspection.costs.chart",
    "play_the_model": "inspection.game.view",
    "go_live": "models.hosted.view",
    "meter": "models.hosted.meter_view",
    "scorecard": "inspection.scorecard.view",
    "my_planner": "project.planner_view",
    "fetch_planner": "project.planner_view",
    "add_tests": "project.view",
    "export_project": "project.view",
    "my_split": "lessons.capstone.passed_answers",
    "TripDeskError": "errors",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'tripdesk' has no attribute {name!r}")
    return getattr(import_module(f"tripdesk.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
