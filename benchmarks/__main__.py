"""Print the benchmark's tables as Markdown."""

import os
import subprocess
import sys
from importlib import import_module

import click

from tripdesk.authoring.build import REPRODUCIBLE

USUAL = [
    "lessons",
    "checks",
    "xray",
    "audit",
    "evaluation",
    "functions",
    "practice",
    "commands",
    "doctor",
    "report",
    "exports",
    "tokens",
]


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{round(value, 4):.3g}"


@click.command()
@click.argument("names", nargs=-1, type=click.Choice([*USUAL, "hub", "local_model"]))
def main(names: tuple[str, ...]) -> None:
    """Run the named benchmarks, or all but `hub` and `local_model`, which need a server."""
    os.environ.update(REPRODUCIBLE)
    del os.environ["TRIPDESK_PROGRESS"]
    if len(names) != 1:
        # A process each, so that none pays to collect the garbage of the one before.
        for name in names or USUAL:
            subprocess.run([sys.executable, "-m", "benchmarks", name], check=True)
        return
    click.echo(f"\n| {names[0]} | Ours | Baseline | Ratio |\n|---|--:|--:|--:|")
    for label, ours, baseline in import_module(f"benchmarks.{names[0]}").measure():
        click.echo(f"| {label} | {figure(ours)} | {figure(baseline)} | {ours / baseline:.2f} |")


main()
