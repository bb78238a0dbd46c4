"""What the practice model adds to a run, and how its reading time grows."""

from collections.abc import Iterator
from itertools import count

from deepagents import create_deep_agent

from benchmarks.timing import Row, race
from tripdesk import PracticeModel, ScriptedModel
from tripdesk.desk import add_costs, read_data, search_travel
from tripdesk.models.practice import read

_numbers = count()


def plan(scripted: bool) -> None:
    turns = [
        ("search_travel", {"city": "Paris", "kind": "sight"}),
        ("add_costs", {"amounts": [3100, 2000, 1500, 2600, 0]}),
        "Done.",
    ]
    model = ScriptedModel(turns) if scripted else PracticeModel()
    prompt = read_data("AGENTS.md")
    agent = create_deep_agent(model, [search_travel, add_costs], system_prompt=prompt)
    agent.invoke({"messages": "Plan two days in Paris, sights only."})


def read_new_rules(how_many: int) -> None:
    """Every sentence is new, so that no cache helps."""
    read("\n".join(f"- Always mention form F{next(_numbers)}." for _ in range(how_many)))


def measure() -> Iterator[Row]:
    yield race(
        "A plan on the practice model, against the same turns from a script",
        lambda: plan(scripted=False),
        lambda: plan(scripted=True),
    )
    yield race(
        "Reading 1,000 rules, against 100 rules ten times",
        lambda: read_new_rules(1_000),
        lambda: [read_new_rules(100) for _ in range(10)],
        rounds=1,
    )
