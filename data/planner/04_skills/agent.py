"""A trip planner. To run it, give your request after `python agent.py`."""

import sys
from pathlib import Path

from deepagents import create_deep_agent
from deepagents.backends.utils import create_file_data
from tools import convert_price

from tripdesk import get_model
from tripdesk.desk import PROTECT_TESTS, add_costs, run_tests, search_travel, shop_files

HERE = Path(__file__).parent


def build(model):
    return create_deep_agent(
        model,
        tools=[search_travel, add_costs, convert_price, run_tests],
        system_prompt="You are a travel planner. Quote only catalog prices.",
        memory=["/AGENTS.md"],
        skills=["/skills/"],
        permissions=[PROTECT_TESTS],
    )


def seed():
    files = shop_files()
    for path in [HERE / "AGENTS.md", *HERE.glob("skills/**/*.md")]:
        name = "/" + path.relative_to(HERE).as_posix()
        files[name] = create_file_data(path.read_text(encoding="utf-8"))
    return files


if __name__ == "__main__":
    result = build(get_model()).invoke({"messages": sys.argv[1], "files": seed()})
    print(result["messages"][-1].text)
