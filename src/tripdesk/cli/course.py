"""Commands for a learner's course folder."""

import json
import os
import sys
from collections.abc import Container
from pathlib import Path

import click

from tripdesk.errors import TripDeskError
from tripdesk.text import counted

optional_folder = click.argument(
    "given", metavar="[DIR]", required=False, type=click.Path(path_type=Path)
)


@click.command()
@optional_folder
def init(given: Path | None) -> None:
    """Copy the course into DIR. Never overwrites an edit.

    After an upgrade, this adds new lessons and updates those whose cells you never changed.
    """
    from tripdesk.workspace.folder import default_course

    _init(given or default_course())


def _init(course: Path) -> None:
    from tripdesk.workspace import folder

    update = folder.init(course)
    lessons = [Path(name).stem for name in update.added if name.startswith("notebooks/")]
    if update.added:
        click.echo(f"Copied {len(update.added)} files into {course}.")
    if lessons:
        click.echo(f"New lessons: {', '.join(lessons)}")
    if update.updated:
        updated = [Path(name).stem for name in update.updated if name.startswith("notebooks/")]
        click.echo(f"Updated {counted(len(update.updated), 'file')} that you had not edited.")
        if updated:
            click.echo(f"Updated lessons: {', '.join(updated)}")
    for line in folder.describe_outdated(update.outdated):
        click.echo(line)
    if not (update.added or update.updated or update.outdated):
        click.echo(f"{course} is up to date.")


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("words", metavar="[DIR] [JUPYTERLAB OPTIONS]", nargs=-1, type=click.UNPROCESSED)
def start(words: tuple[str, ...]) -> None:
    """Open JupyterLab on the next unfinished lesson.

    The course is first copied into DIR (./my-course by default), as by init. Other options, such
    as --no-browser and --port 8890, go to JupyterLab.
    """
    from jupyter_server.serverapp import flags
    from jupyterlab.labapp import LabApp

    from tripdesk.course.outline import lessons
    from tripdesk.workspace import folder, progress
    from tripdesk.workspace.completion import next_lesson

    given, options = split_words(words, {*flags, *LabApp.flags})
    course = given or folder.default_course()
    _init(course)
    lesson = next_lesson(progress.load(course / "notebooks")) or lessons()[0]
    click.echo(f"Opening {lesson.id}. To stop JupyterLab, press Ctrl+C twice.")
    os.chdir(course)
    # So that `tripdesk` and `pytest` work in JupyterLab's terminal with no environment activated.
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    if not any("default_url" in option for option in options):
        options += [f"--LabApp.default_url=/lab/tree/notebooks/{lesson.id}.ipynb"]
    LabApp.launch_instance(["--allow-root", *options])  # type: ignore[no-untyped-call]


def split_words(words: tuple[str, ...], flags: Container[str]) -> tuple[Path | None, list[str]]:
    """The folder, wherever it stands, and JupyterLab's options. `flags` are those with no value."""
    folders, options, value_due = [], [], False
    for word in words:
        if word.startswith("-") or value_due:
            options.append(word)
        else:
            folders.append(word)
        value_due = word.startswith("-") and "=" not in word and word.lstrip("-") not in flags
    if len(folders) > 1:
        raise TripDeskError(f'Name one folder. If it has spaces, quote it: "{" ".join(folders)}".')
    return Path(folders[0]) if folders else None, options


@click.command()
@optional_folder
@click.option("--json", "as_json", is_flag=True, help="List every exercise and question as JSON.")
def status(given: Path | None, as_json: bool) -> None:
    """Show what has been passed in each lesson."""
    from tripdesk.workspace.folder import find_course
    from tripdesk.workspace.progress import new_damage
    from tripdesk.workspace.progress_view import ProgressView

    view = ProgressView(find_course(given) / "notebooks")
    click.echo(json.dumps(view.as_json(), indent=2) if as_json else repr(view))
    if damage := new_damage(view.folder):
        click.echo(damage, err=True)


@click.command()
@click.argument("name", metavar="LESSON")
@optional_folder
def reset(name: str, given: Path | None) -> None:
    """Get a fresh copy of one lesson. The old one is kept beside it, and progress stays."""
    from tripdesk.course.outline import find_lesson
    from tripdesk.workspace import folder

    lesson = find_lesson(name)
    kept = folder.reset(folder.find_course(given), lesson)
    click.echo(f"{lesson.id} is fresh.")
    if kept:
        click.echo(f"Your old copy is {kept}")
