"""A trip planner. To run it, give your request after `python agent.py`."""

import sys

from deepagents import create_deep_agent
from tools import convert_price

from tripdesk import get_model
from tripdesk.desk import add_costs, search_travel


def build(model):
    return create_deep_agent(
        model,
        tools=[search_travel, add_costs, convert_price],
        system_prompt="You are a travel planner. Quote only catalog prices.",
    )


if __name__ == "__main__":
    result = build(get_model()).invoke({"messages": sys.argv[1]})
    print(result["messages"][-1].text)
