"""How well the embedding judge picks among ten skills.

    python benchmarks/routing.py CASES.jsonl
    python benchmarks/routing.py --calibrate

Each line of the file is `{"name": ..., "description": ..., "prompts": [...]}`, as can be made
from the MetaTool benchmark. The file is not part of this project. `--calibrate` finds the judge's
threshold, on other data.
"""

import argparse
import json
import random
from pathlib import Path
from statistics import mean
from typing import Any

import yaml

from tripdesk.inspection.triggers import judge
from tripdesk.inspection.triggers.runner import run_triggers

CANDIDATES = 10
TARGET = 0.78
Tool = dict[str, Any]


def lineups(tools: list[Tool], seed: int, present: bool) -> list[tuple[dict, dict]]:
    """For each tool, ten skills with or without it, and its prompts with what they should open."""
    chance, found = random.Random(seed), []
    for tool in tools:
        others = chance.sample([other for other in tools if other is not tool], CANDIDATES)
        candidates = [tool, *others[1:]] if present else others
        chance.shuffle(candidates)
        skills = {f"skill-{n}": each["description"] for n, each in enumerate(candidates)}
        expected = f"skill-{candidates.index(tool)}" if present else None
        found.append((skills, dict.fromkeys(tool["prompts"], expected)))
    return found


def accuracy(tools: list[Tool], seed: int, present: bool) -> float:
    """The share of prompts that go right, through the trigger test that users run."""
    reports = [run_triggers(*lineup, "practice") for lineup in lineups(tools, seed, present)]
    return mean(trial.right for report in reports for trial in report.trials)


def calibrate() -> None:
    tools = yaml.safe_load(Path(__file__).with_name("routing_calibration.yaml").read_bytes())
    closest = [
        (judge.rank(prompt, skills)[0], expected)
        for seed in range(20)
        for present in (True, False)
        for skills, cases in lineups(tools, seed, present)
        for prompt, expected in cases.items()
    ]
    shares = {
        threshold: mean(
            (best.name if best.score >= threshold else None) == expected
            for best, expected in closest
        )
        for threshold in (n / 100 for n in range(20, 42, 2))
    }
    print(*(f"{threshold:.2f}: {share:.3f}" for threshold, share in shares.items()), sep="\n")
    print(f"best: {max(shares, key=shares.__getitem__):.2f} (in use: {judge.THRESHOLD:.2f})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    task = parser.add_mutually_exclusive_group(required=True)
    task.add_argument("cases", nargs="?", type=Path)
    task.add_argument("--calibrate", action="store_true")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    if arguments.calibrate:
        return calibrate()
    lines = arguments.cases.read_text(encoding="utf-8-sig").split("\n")
    tools = [json.loads(line) for line in lines if line.strip()]
    if len(tools) <= CANDIDATES:
        parser.error(f"the file needs more than {CANDIDATES} tools")
    right, none = (accuracy(tools, arguments.seed, present) for present in (True, False))
    print(f"{len(tools)} tools, {sum(len(set(tool['prompts'])) for tool in tools)} prompts")
    print(f"opens the right skill: {right:.3f}\nopens none when it is absent: {none:.3f}")
    print(f"mean: {mean([right, none]):.3f} (target {TARGET})")
    raise SystemExit(mean([right, none]) < TARGET)


if __name__ == "__main__":
    main()
