"""How well the practice model picks among ten skills, through a real agent.

    python benchmarks/routing.py CASES.jsonl

Each line of the file is `{"name": ..., "description": ..., "prompts": [...]}`, as can be made
from the MetaTool benchmark. The file is not part of this project.
"""

import argparse
import json
import random
from statistics import mean
from typing import Any

from tripdesk.inspection.triggers.runner import run_triggers

CANDIDATES = 10
TARGET = 0.65


def accuracy(tools: list[dict[str, Any]], seed: int, *, present: bool) -> float:
    """The share of prompts that go right, with their own tool among the candidates or not."""
    chance, outcomes = random.Random(seed), []
    for tool in tools:
        others = chance.sample([other for other in tools if other is not tool], CANDIDATES)
        candidates = [tool, *others[1:]] if present else others
        chance.shuffle(candidates)
        # The names say nothing, so that the descriptions alone decide.
        skills = {f"skill-{n}": each["description"] for n, each in enumerate(candidates)}
        expected = f"skill-{candidates.index(tool)}" if present else None
        report = run_triggers(skills, dict.fromkeys(tool["prompts"], expected), "practice")
        if report.stopped or report.count("error"):
            raise RuntimeError(f"The test of {tool['name']} failed: {report.trials}")
        outcomes += [trial.right for trial in report.trials]
    return mean(outcomes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("cases", type=argparse.FileType(encoding="utf-8-sig"))
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    tools = [json.loads(line) for line in arguments.cases if line.strip()]
    if len(tools) <= CANDIDATES:
        parser.error(f"the file needs more than {CANDIDATES} tools")
    right, none = (accuracy(tools, arguments.seed, present=present) for present in (True, False))
    print(f"{len(tools)} tools, {sum(len(set(tool['prompts'])) for tool in tools)} prompts")
    print(f"opens the right skill: {right:.3f}\nopens none when it is absent: {none:.3f}")
    print(f"mean: {mean([right, none]):.3f} (target {TARGET})")
    raise SystemExit(mean([right, none]) < TARGET)


if __name__ == "__main__":
    main()
