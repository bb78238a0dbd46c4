"""What 00_start says about deepagents. If one of these fails, revise that lesson."""

from deepagents import create_deep_agent

from tripdesk import PracticeModel, xray
from tripdesk.desk import add_costs, search_travel


def planned():
    agent = create_deep_agent(PracticeModel(), [search_travel, add_costs], system_prompt="Plan.")
    return xray(agent, {"messages": "Plan two days in Paris."})


def test_the_library_adds_eight_tools_and_nothing_to_the_system_prompt():
    first = planned().calls[0]
    assert len(first.tools) == 2 + 8
    assert first.system == "Plan."
    assert max(first.tokens, key=first.tokens.get) == "tool schemas"


def test_each_call_sends_the_prompt_and_every_schema_again_and_no_source():
    first, second = planned().calls
    assert (second.system, second.tools) == (first.system, first.tools)
    assert "casefold" not in second.part("tool schemas")
