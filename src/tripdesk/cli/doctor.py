"""`tripdesk doctor`."""

import json

import click


@click.command()
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@click.option("--json", "as_json", is_flag=True, help="Print every file's entry as JSON.")
@click.pass_context
def doctor(context: click.Context, paths: tuple[str, ...], as_json: bool) -> None:
    """Say what deepagents does with your skills and memory, and why.

    A project's root is searched for skills and AGENTS.md files. Any other folder is one entry of
    skills=[...], in order. A SKILL.md is one skill, and another Markdown file is memory.

    Exits 0 with no errors, 1 with any, and 2 for a wrong call.
    """
    from tripdesk.inspection.doctor import examine
    from tripdesk.inspection.doctor.view import Diagnosis

    report = examine(paths, search=True)
    click.echo(json.dumps(report.as_json(), indent=2) if as_json else repr(Diagnosis(report)))
    context.exit(2 if report.wrong_call else 0 if report.ok else 1)
