"""What the check of a Build step is written with: the learner's project, audited and run."""

import contextlib
import io
import os
import runpy
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from langchain_core.language_models import BaseChatModel

from tripdesk.errors import DownloadFailed, TripDeskError
from tripdesk.grading.answers import NotStarted, Requirement, build, describe, fail
from tripdesk.grading.crashes import diagnose
from tripdesk.grading.requirements import attempt
from tripdesk.inspection.audit.loading import describe_error, load_build
from tripdesk.inspection.audit.seeding import starting_files
from tripdesk.inspection.audit.view import Audit, audit
from tripdesk.inspection.probes import ask
from tripdesk.inspection.xray.record import recording
from tripdesk.inspection.xray.run import Run
from tripdesk.models.practice import PracticeModel
from tripdesk.project.planner import is_blank

PARIS = "Plan two days in Paris"


@dataclass(frozen=True)
class Project:
    """The learner's planner. If their code raises an error, each method here calls `fail`."""

    folder: Path
    build: Callable[..., Any]

    @cached_property
    def audit(self) -> Audit:
        with _explained("I audited your agent"):
            return audit(str(self.folder / "agent.py"), show=False)

    def seed(self) -> dict[str, Any]:
        """What the learner's `seed()` returns, or no files if there is no `seed`."""
        with _explained("I called `seed()`"):
            return starting_files(self.build)

    def agent(self, model: BaseChatModel | None = None) -> Any:
        with _explained("I called `build(model)`"):
            return build(self.build, model=model or PracticeModel())

    def ask(self, task: str, model: BaseChatModel | None = None, files: Any = None) -> Run:
        """Run a new agent on the files from `seed()`, with any more `files` on top of them."""
        agent, seeded = self.agent(model), self.seed() | (files or {})
        with _explained(f'I asked "{task}"'):
            return ask(agent, task, {"configurable": {"thread_id": "check"}}, files=seeded)

    def script(self, task: str) -> tuple[Run, str]:
        """Do what `python agent.py TASK` does, in this process. Return the run and its output."""
        arguments, sys.argv = sys.argv, ["agent.py", task]
        try:
            with (
                _explained(f'I ran `python agent.py "{task}"`'),
                contextlib.redirect_stdout(io.StringIO()) as printed,
                recording() as run,
            ):
                try:
                    runpy.run_path(str(self.folder / "agent.py"), run_name="__main__")
                except SystemExit as stopped:
                    if stopped.code:
                        raise
        finally:
            sys.argv = arguments
        return run, printed.getvalue()

    def runs_from_terminal(self, task: str = PARIS) -> Requirement:
        """The script must send its argument to the agent, with `seed()`, and print the reply."""
        return attempt(f'`python agent.py "{task}"` prints the reply.', lambda: self._prints(task))

    def _prints(self, task: str) -> str:
        run, printed = self.script(task)
        if not run.turns:
            cause = 'Invoke the agent under `if __name__ == "__main__":`.'
            fail("script_idle", "The script ended without calling a model.", cause=cause)
        if task not in run.task:
            cause = "The text after `python agent.py` is in `sys.argv[1]`."
            fail("script_other_task", f'The script asked "{run.task}" instead.', cause=cause)
        if missing := sorted(self.seed().keys() - (run.turns[0].state.get("files") or {}).keys()):
            seen = f"The script's run had no `{missing[0]}`, although `seed()` returns it."
            fail("script_unseeded", seen, cause='Pass `"files": seed()` beside `"messages"`.')
        if not run.reply or run.reply not in printed:
            seen = "The agent ran, but the script did not print the text of its reply."
            cause = 'The reply is `result["messages"][-1].text`.'
            fail("script_silent", seen, printed[:200], cause=cause)
        return f"Its reply ends: {run.reply.splitlines()[-1]}"


@contextlib.contextmanager
def opened(answer: object, *new_files: str) -> Iterator[Project]:
    """The planner in the folder `answer`, which is the working directory inside this block.

    The step has not been started while `agent.py`, or all of its `new_files`, are empty.
    """
    if not isinstance(answer, str | os.PathLike):
        fail("wrong_type", f"I need what `my_planner` returns, and got {describe(answer)}.")
    folder = Path(answer).resolve()
    for names in (["agent.py"], new_files):
        if names and all(is_blank(folder / name) for name in names):
            raise NotStarted(f"`{names[0]}` is empty. Write it, save it, and check again.")
    with contextlib.chdir(folder), contextlib.ExitStack() as stack:
        with _explained("I imported `agent.py`", "does_not_load"), recording() as run:
            try:
                function = stack.enter_context(load_build(str(folder / "agent.py")))
            finally:
                if run.calls:
                    cause = 'Put the lines that run it under `if __name__ == "__main__":`.'
                    fail("runs_on_import", "Importing `agent.py` ran the agent.", cause=cause)
        yield Project(folder, function)


def has_desk_tools(run: Run) -> str:
    """For `attempt`: the agent must be offered the two tools that every plan needs."""
    offered = run.turns[0].tools if run.turns else []
    for name in ("search_travel", "add_costs"):
        if name not in offered:
            cause = f"Import `{name}` from `tripdesk.desk`, and add it to the list of tools."
            fail("no_desk_tools", f"The model was not offered `{name}`.", cause=cause)
    return "The model was offered `search_travel` and `add_costs`."


@contextlib.contextmanager
def _explained(doing: str, diagnosis: str = "exception") -> Iterator[None]:
    """Turn an error in the learner's files into a verdict that names the file and the line."""
    try:
        yield
    except DownloadFailed:
        raise
    except (Exception, SystemExit) as error:
        ours = isinstance(error, TripDeskError)
        if isinstance(cause := error.__cause__ if ours else error, Exception):
            wrong = diagnose(cause, {"__name__": "agent"})
            if wrong.diagnosis == "wrong_argument":
                raise wrong from None
        said = str(error) if ours else describe_error(error)
        fail(diagnosis, f"{doing}, and it stopped with an error.", said)
