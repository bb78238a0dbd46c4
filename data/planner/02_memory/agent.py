"""A trip planner. To run it, give your request after `python agent.py`."""

import sys
from pathlib import Path

from deepagents import create_deep_agent
from deepagents.backends.utils import create_file_data
from tools import convert_price

from tripdesk import get_model
from tripdesk.desk import add_costs, search_travel

HERE = Path(__file__).parent


def build(model):
    return create_deep_agent(
        model,
        tools=[search_travel, add_costs, convert_price],
        system_prompt="You are a travel planner. Quote only catalog prices.",
        memory=["/AGENTS.md"],
    )


def seed():
    rules = (HERE / "AGENTS.md").read_text(encoding="utf-8")
    return {"/AGENTS.md": create_file_data(rules)}


if __name__ == "__main__":
    result = build(get_model()).invoke({"messages": sys.argv[1], "files": seed()})
    print(result["messages"][-1].text)
