"""Commands for people who write or teach the lessons."""

import contextlib
from pathlib import Path
from typing import cast

import click

from tripdesk.errors import TripDeskError
from tripdesk.paths import SHIPPED, enclosing_course


@click.command()
@click.argument("names", metavar="[LESSON]...", nargs=-1)
@click.option("--check", is_flag=True, help="Run and write nothing. Exit 1 if a notebook differs.")
def build(names: tuple[str, ...], check: bool) -> None:
    """For authors: run solutions/ and regenerate notebooks/ from it."""
    from tripdesk.authoring import build as builder
    from tripdesk.course.outline import find_lesson, lessons

    # A learner's folder looks the same, and building there would wipe their answers.
    if not (SHIPPED / "pyproject.toml").is_file() or enclosing_course() not in (None, SHIPPED):
        raise TripDeskError(
            "tripdesk build is for a checkout of Trip Desk, installed with `pip install -e`. "
            "For a fresh copy of a lesson, use tripdesk reset."
        )
    chosen = list(map(find_lesson, names)) or lessons()
    if not check:
        for lesson in chosen:
            builder.build(lesson, SHIPPED)
            click.echo(f"Built {lesson.id}")
    elif drifted := [lesson.id for lesson in chosen if builder.has_drifted(lesson, SHIPPED)]:
        click.echo(f"Out of step with solutions/: {', '.join(drifted)}. Run tripdesk build.")
        raise SystemExit(1)
    else:
        click.echo("notebooks/ matches solutions/.")


@click.command()
@click.argument("names", metavar="[LESSON]...", nargs=-1)
@click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), default="slides.html"
)
def slides(names: tuple[str, ...], output: Path) -> None:
    """Write offline slides for the core path, or for LESSONs."""
    from tripdesk.course.outline import find_lesson, lessons
    from tripdesk.files import check_replaceable, put
    from tripdesk.teaching.slides_view import MARK, deck

    check_replaceable(output, lambda old: MARK.encode() in old.read_bytes(), "earlier slides")
    chosen = list(map(find_lesson, names)) or [lesson for lesson in lessons() if lesson.core]
    put(output, deck(chosen).encode("utf-8"))
    click.echo(f"Wrote {output}. Arrow keys turn the slides, and N shows the lesson's prose.")


@click.command()
@click.argument("folder", metavar="[DIR]", type=click.Path(file_okay=False), default="site")
@click.option("--repository", metavar="URL", help="For Binder buttons. By default, the git remote.")
@click.pass_context
def site(context: click.Context, folder: str, repository: str | None) -> None:
    """For authors: build the web edition in DIR. `python launch.py site` installs its tools."""
    from tripdesk.authoring.site.build import build_site
    from tripdesk.teaching import links

    if not (SHIPPED / "docs").is_dir():
        raise TripDeskError("The web edition is built from a checkout: run python launch.py site.")
    address = links.parse(repository) if repository else None
    with contextlib.suppress(TripDeskError):
        address = address or links.parse(links.git_remote())
    build_site(Path(folder), cast(click.Group, context.find_root().command), address)
    click.echo(f"Open {Path(folder, 'index.html')} in a browser.")
    if address is None:
        click.echo("It has no Binder buttons, as no public address is known. Use --repository.")
