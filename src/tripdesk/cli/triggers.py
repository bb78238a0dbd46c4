"""`tripdesk triggers`."""

import json

import click


@click.command()
@click.argument("skills", type=click.Path())
@click.argument("cases", type=click.Path(), metavar="CASES.yaml")
@click.option("--model", help="practice, or provider:model. By default, the course's model.")
@click.option("--repeat", type=click.IntRange(min=1), default=1, help="Times to try each prompt.")
@click.option("--lean", is_flag=True, help="Use short prompts, to spend fewer tokens.")
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
def triggers(
    skills: str, cases: str, model: str | None, repeat: int, lean: bool, as_json: bool
) -> None:
    """Test which skill each prompt opens.

    SKILLS is the folder that holds your skills' folders. CASES.yaml is a list such as:

    \b
      - prompt: The tests are failing
        skill: run-and-fix-tests
      - prompt: Plan two days in Paris
        skill: none

    Exits with 0 if every case was right, 1 if not, and 2 for a wrong call.
    """
    from tripdesk.inspection.triggers.view import triggers as run

    view = run(skills, cases, model, repeat, lean=lean)
    click.echo(json.dumps(view.as_json(), indent=2) if as_json else repr(view))
    raise SystemExit(0 if view.report.passed else 1)


@click.command()
def download() -> None:
    """Download the model that judges descriptions, ahead of its first use."""
    from tripdesk.models.embedding_files import NAME, model_files

    click.echo(f"{NAME} is in {model_files()['model.safetensors'].parent}")
