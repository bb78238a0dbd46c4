"""What 00_start says about deepagents. If one of these fails, revise that lesson."""

import pytest
from deepagents import HarnessProfile, create_deep_agent, register_harness_profile

from tripdesk import PracticeModel, ScriptedModel, recorded_runs, xray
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


def test_a_harness_profile_adds_text_for_its_own_model_and_keeps_the_prompt():
    class Tuned(ScriptedModel):
        def _get_ls_params(self, **options):
            return {"ls_provider": "tuned-in-lesson-0"}

    register_harness_profile("tuned-in-lesson-0", HarnessProfile(system_prompt_suffix="Think."))
    agent = create_deep_agent(Tuned(["Done."]), system_prompt="Plan.")
    assert xray(agent, {"messages": "Hello."}).calls[0].system.split() == ["Plan.", "Think."]


def test_an_error_in_a_tool_stops_the_run():
    def broken(city: str) -> str:
        """Look up a city."""
        return {}[city]

    agent = create_deep_agent(ScriptedModel([("broken", {"city": "Goa"}), "Done."]), [broken])
    with pytest.raises(KeyError):
        agent.invoke({"messages": "Hello."})


def test_the_saved_reply_is_the_one_that_the_lesson_describes():
    real = recorded_runs("plans", "no rules")[1]
    assert real.task == "Plan two days in Tokyo, sights only." and "\u20a9" in real.reply
