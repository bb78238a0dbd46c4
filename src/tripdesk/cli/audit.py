"""`tripdesk audit`."""

import json
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import click


def _json_object(_: click.Context, __: click.Parameter, text: str | None) -> Any:
    try:
        if text is None or isinstance(value := json.loads(text), dict):
            return None if text is None else value
    except ValueError:
        pass
    raise click.BadParameter('It must be a JSON object, such as {"user": "t-1"}.')


@click.command()
@click.argument("target", metavar="FILE.py:FUNCTION")
@click.option("--json", "as_json", is_flag=True, help="Print the audit as JSON, to save it.")
@click.option("--check", metavar="SAVED.json", help="Compare with a saved audit.")
@click.option(
    "--files",
    type=click.Path(exists=True, path_type=Path),
    multiple=True,
    help="A file or folder to seed under its own name, in place of seed(). Can be repeated.",
)
@click.option("--context", metavar="JSON", callback=_json_object, help="The context for invoke.")
@click.option("--config", metavar="JSON", callback=_json_object, help="The config for invoke.")
def audit(
    target: str, as_json: bool, check: str | None, files: tuple[Path, ...], **options: Any
) -> None:
    """Show what each agent and subagent is given, and what it may change.

    FUNCTION takes a model and returns an agent. No model is called, and none of your tools is run.
    Exits 1 if --check finds a change, and 2 if the audit could not be made.
    """
    from tripdesk.inspection.audit import view
    from tripdesk.inspection.audit.changes import read_report
    from tripdesk.inspection.audit.seeding import files_on_disk
    from tripdesk.ui.view import printable

    saved = None if check is None else read_report(check)
    with redirect_stdout(sys.stderr):  # Whatever the user's code prints must stay out of the JSON.
        result = view.audit(target, files=files_on_disk(files) if files else None, **options)
    if as_json:
        click.echo(result.json(), nl=False)
    elif saved is None:
        click.echo(repr(result))
    if saved is not None:
        if changes := result.changes(saved):
            lines = [f"The agent differs from {check}:", *(f"- {change}" for change in changes)]
            lines.append("If you meant these changes, save the audit again with --json.")
            click.echo(printable("\n".join(lines)), err=as_json)
            sys.exit(1)
        click.echo(f"The agent matches {check}.", err=as_json)
