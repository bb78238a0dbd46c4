"""Exporting an agent as a project, adding tests to a project, and the reports on both."""

import os
from collections.abc import Callable, Mapping
from contextlib import chdir
from pathlib import Path
from typing import TYPE_CHECKING, Any

from deepagents import FilesystemMiddleware
from deepagents.backends import StateBackend

from tripdesk.errors import TripDeskError
from tripdesk.inspection.audit.examine import MAIN
from tripdesk.inspection.audit.replica import Replica
from tripdesk.project import testing
from tripdesk.project.files import project_files, requirements
from tripdesk.project.writing import Written, write_project
from tripdesk.ui.view import Notice, show

if TYPE_CHECKING:
    from tripdesk.inspection.triggers.cases import Cases

LISTED = 40
"""With more files than this, the report names only those that were kept, updated or removed."""


def export_project(
    folder: str | os.PathLike[str],
    settings: Mapping[str, Any] | Callable[[Any], Any],
    files: Mapping[str, Any] | None = None,
    *,
    cases: "Cases | None" = None,
) -> Notice:
    """Write an agent to `folder` as a project of its own, with its tools, files and tests.

    `settings` is a dictionary of arguments for `create_deep_agent`, or a function `build(model)`.
    `cases` are its trigger tests. A file that you have edited is never overwritten.
    """
    path, pairs = _folder(folder), _read(cases)
    if not Path(folder).name:
        raise TripDeskError('Give the project a folder of its own, such as "my-desk".')
    project, agents = project_files(settings, files)
    written = write_project(path, project, spare=testing.NAMES)
    message = f"The project is in `{folder}`. Its README says how to test it and run it."
    main = agents[MAIN]
    tools = main.all_of(FilesystemMiddleware) if isinstance(main, Replica) else []
    if any(type(each.backend) is not StateBackend for each in tools):
        message += " The agent has a backend of its own, whose files were not copied."
    try:
        with chdir(path):
            tests = testing.files_for_testing(path, pairs, None)
    except TripDeskError as error:
        return _report("Exported, without tests.", f"{message} {error}", "warn", written)
    return _report("Exported.", message, "good", written, write_project(path, tests))


def add_tests(
    folder: str | os.PathLike[str], *, cases: "Cases | None" = None, context: Any = None
) -> Notice:
    """Add tests, trigger cases and a CI workflow to a project whose `agent.py` has `build(model)`.

    The tests expect what the agent is given today. `cases` are its trigger tests, and `context` is
    what it needs for `invoke`. A file that you wrote or edited is never overwritten.
    """
    path, pairs = _folder(folder), _read(cases)
    if not (path / "agent.py").is_file():
        raise TripDeskError(f"There is no agent.py in `{folder}`.")
    with chdir(path):
        files = testing.files_for_testing(path, pairs, context)
    message = f"Run `pytest` in `{folder}`. `{testing.EXPECTED}` says what the tests expect."
    if not (path / "requirements.txt").exists():
        files["requirements.txt"] = requirements().encode()
        message += " CI installs `requirements.txt`, so add any other package that you import."
    if _configures_pytest(path):
        del files["pytest.ini"]  # It would silently take the place of their settings.
        message += " You have pytest settings of your own. Add `live` to their `markers`."
    if any(
        b"tripdesk" in file.read_bytes() for file in path.glob("*.py") if file.name != "runner.py"
    ):
        message += (
            " Your code mentions `tripdesk`. If it imports that, then for CI add a line to "
            "`requirements.txt` that installs the course from its repository."
        )
    return _report("Tests added.", message, "good", write_project(path, files))


def _folder(folder: object) -> Path:
    if not isinstance(folder, str | os.PathLike) or not os.fspath(folder).strip():
        raise TripDeskError('Name the folder of the project first, such as "my-desk".')
    return Path(folder).expanduser().absolute()


def _configures_pytest(path: Path) -> bool:
    sections = {
        "pyproject.toml": b"[tool.pytest",
        "setup.cfg": b"[tool:pytest]",
        "tox.ini": b"[pytest]",
        ".pytest.ini": b"",
    }
    return any((path / n).is_file() and s in (path / n).read_bytes() for n, s in sections.items())


def _read(cases: "Cases | None") -> "Cases | None":
    if cases is None:
        return None
    from tripdesk.inspection.triggers.cases import read_cases  # Slow to import.

    return {case.prompt: case.skill for case in read_cases(cases)}


def _report(title: str, message: str, tone: str, *results: Written) -> Notice:
    outcomes = {name: outcome for each in results for name, outcome in each.outcomes.items()}
    if "kept" in outcomes.values():
        message += (
            " Files marked as kept were left as they are, because you changed or made them. "
            "To have one replaced, delete it and run this again."
        )
    if backups := [f"`{each.backup}`" for each in results if each.backup]:
        message += (
            f" The earlier versions of updated and removed files are in {' and '.join(backups)}."
        )
    names = sorted(name for name in outcomes if outcomes[name] or len(outcomes) <= LISTED)
    lines = [f"{name}  ({outcomes[name]})" if outcomes[name] else name for name in names]
    if len(names) < len(outcomes):
        lines.append(f"{len(outcomes):,} files in all")
    tone = "warn" if {"kept", "removed"} & set(outcomes.values()) else tone
    return show(Notice(tone, title, message, "\n".join(lines)))
