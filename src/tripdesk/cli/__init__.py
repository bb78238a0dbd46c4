"""The `tripdesk` command. Each command imports its work when it runs, so `--help` is instant."""

import io
import sys
from typing import Any

import click

from tripdesk.cli import audit, authoring, course, doctor, triggers, workshop
from tripdesk.errors import TripDeskError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        """Turn a problem that the user can fix into one line and exit code 2."""
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (TripDeskError, OSError) as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(2)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tripdesk")
def main() -> None:
    """Trip Desk: a course on where a Deep Agent keeps what it knows."""


for _command in [
    course.init,
    course.start,
    course.status,
    course.reset,
    workshop.export,
    workshop.import_,
    workshop.report,
    workshop.links,
    doctor.doctor,
    audit.audit,
    triggers.triggers,
    triggers.download,
    authoring.build,
    authoring.slides,
    authoring.site,
]:
    main.add_command(_command)
