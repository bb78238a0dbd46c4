"""Five recorded runs that went wrong in different ways. Their names are model-labelled."""

from dataclasses import dataclass

from tripdesk.inspection.evaluation.recorded import recorded_runs
from tripdesk.inspection.evaluation.transcripts import transcript
from tripdesk.inspection.xray.run import Run


@dataclass(frozen=True)
class FailedRun:
    task_set: str
    design: str
    position: int
    name: str
    look_at: str

    @property
    def run(self) -> Run:
        return recorded_runs(self.task_set, self.design)[self.position]


FAILURES = {
    "A": FailedRun(
        "plans", "memory", 0, "ignored rule", "Compare its last line with the house rules."
    ),
    "B": FailedRun("questions", "split, lean", 9, "wrong tool", "Which tool opens a skill?"),
    "C": FailedRun(
        "plans", "memory, lean", 18, "invented figure", "Where does each price come from?"
    ),
    "D": FailedRun(
        "questions", "split, lean", 18, "false report", "Did any tool change an invoice?"
    ),
    "E": FailedRun("plans", "no rules", 0, "wrong argument", "Compare the search with the task."),
}


def five_failures() -> str:
    """Their transcripts, each under its letter."""
    return "\n\n".join(
        f"----- {letter} ({failure.design}) -----\n{transcript(failure.run)}"
        for letter, failure in FAILURES.items()
    )
