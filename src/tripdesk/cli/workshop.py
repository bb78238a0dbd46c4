"""Commands that carry work between machines, and those for a teacher with a room."""

from collections.abc import Iterable
from pathlib import Path

import click

from tripdesk.cli.course import optional_folder
from tripdesk.errors import TripDeskError

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@optional_folder
@click.option("--name", help="Your name, as a teacher's report shows it. Needed the first time.")
@click.option(
    "-o", "--output", type=_FILE, required=True, metavar="FILE.zip", help="Where to write."
)
def export(given: Path | None, name: str | None, output: Path) -> None:
    """Pack your work and progress into a zip, with the secrets that a scanner finds removed."""
    from tripdesk import files
    from tripdesk.workspace import folder, learner, packing

    course = folder.find_course(given)
    who = learner.for_export(course, name)
    files.check_replaceable(
        output,
        lambda old: packing.is_earlier_export(old, course, who),
        "an earlier export of yours",
    )
    content, lines = packing.pack(course, name)
    files.put(output, content)
    _say([*lines, f"Wrote {output}"])


@click.command("import")
@click.argument("file", metavar="FILE.zip", type=click.Path(path_type=Path))
@optional_folder
def import_(file: Path, given: Path | None) -> None:
    """Restore an export into DIR and merge its progress.

    An edited file that is replaced is kept beside the new one.
    """
    from tripdesk.workspace import folder, restoring

    course = given or folder.default_course()
    _say([*restoring.restore(file, str(file), course), f"The course is in {course}"])


@click.command()
@click.argument(
    "paths",
    metavar="PATH...",
    nargs=-1,
    required=True,
    type=click.Path(path_type=Path, readable=False),
)
@click.option("--csv", "csv_file", type=_FILE, help="Also write learners against exercises as CSV.")
@click.option("--html", "html_file", type=_FILE, help="Also write the whole report as one page.")
def report(paths: tuple[Path, ...], csv_file: Path | None, html_file: Path | None) -> None:
    """Show who is stuck where, and the commonest mistakes.

    A PATH is an export, a course folder, or a folder of either. None of their code is run.
    Progress is self-reported: use it for teaching, not for exams.
    """
    from tripdesk.files import check_replaceable, put
    from tripdesk.teaching.report_view import ClassReport, is_earlier_csv, is_earlier_page
    from tripdesk.teaching.roster import gather
    from tripdesk.ui.view import printable

    if csv_file and html_file and csv_file.resolve() == html_file.resolve():
        raise TripDeskError("--csv and --html name the same file. Give each its own.")
    if csv_file:
        check_replaceable(csv_file, is_earlier_csv, "an earlier CSV report")
    if html_file:
        check_replaceable(html_file, is_earlier_page, "an earlier HTML report")
    roster = gather(paths)
    if not roster.learners:
        raise TripDeskError(printable("\n".join(["Nothing could be read.", *roster.problems])))
    view = ClassReport(roster)
    if csv_file:
        put(csv_file, view.csv().encode("utf-8-sig"))  # Excel needs the mark to read UTF-8.
    if html_file:
        put(html_file, view.html().encode("utf-8"))
    click.echo(repr(view))


@click.command()
@click.argument("address", metavar="[REPO_URL]", required=False)
@click.option("--branch", help="By default, the repository's default branch.")
@click.option("--hub", metavar="URL", help="Your JupyterHub's address, for the nbgitpuller link.")
def links(address: str | None, branch: str | None, hub: str | None) -> None:
    """Print the Binder badge and an nbgitpuller link. REPO_URL is by default the git remote."""
    from tripdesk.teaching import links as make

    repository = make.parse(address or make.git_remote(), branch)
    where = "" if hub else ", to follow your hub's address (or give --hub URL)"
    sections = {
        "Binder badge, for the README": make.binder_badge(repository),
        "Binder link": make.binder_link(repository),
        f"nbgitpuller link{where}": make.nbgitpuller_link(repository, hub),
    }
    click.echo("\n\n".join(f"{title}:\n{link}" for title, link in sections.items()))


def _say(lines: Iterable[str]) -> None:
    from tripdesk.ui.view import printable

    click.echo(printable("\n".join(lines)))
