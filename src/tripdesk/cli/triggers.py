"""`tripdesk triggers`."""

import json
import sys
from contextlib import redirect_stdout
from typing import Any

import click


@click.command()
@click.argument("skills", type=click.Path())
@click.argument("cases", type=click.Path(), metavar="CASES")
@click.option("--model", help="provider:model, or practice for the embedding judge.")
@click.option("--repeat", type=click.IntRange(min=1), default=1, help="Times to try each prompt.")
@click.option("--lean", is_flag=True, help="Use short prompts, to spend fewer tokens.")
@click.option("--skill", metavar="NAME", help="The skill that skill-creator's cases are about.")
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
def triggers(skills: str, cases: str, as_json: bool, **options: Any) -> None:
    """Test which skill or subagent each prompt reaches.

    SKILLS is a skills folder, one skill's folder, or an agent as FILE.py:FUNCTION. CASES is
    skill-creator's JSON, or a YAML list such as:

    \b
      - prompt: The tests are failing
        skill: run-and-fix-tests
      - prompt: Plan two days in Paris
        skill: none

    Exits with 0 if every case was right, 1 if not, and 2 for a wrong call.
    """
    from tripdesk.inspection.triggers.view import triggers as run

    with redirect_stdout(sys.stderr):  # Whatever the user's code prints must stay out of the JSON.
        view = run(skills, cases, **options)
    click.echo(json.dumps(view.as_json(), indent=2) if as_json else repr(view))
    raise SystemExit(0 if view.report.passed else 1)


@click.command()
def download() -> None:
    """Download the model that judges descriptions, ahead of its first use."""
    from tripdesk.models.embedding_files import NAME, model_files

    click.echo(f"{NAME} is in {model_files()['model.safetensors'].parent}")
