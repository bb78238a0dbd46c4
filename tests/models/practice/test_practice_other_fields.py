"""The forms that work for any agent: call a tool, use a skill, ask a subagent."""

import pytest
from deepagents import create_deep_agent
from deepagents.backends.utils import create_file_data

from practice_support import answer
from tripdesk import PracticeModel, xray
from tripdesk.models.practice import readings


def convert(amount: float, currency: str, exact: bool = False) -> str:
    """Convert an amount."""
    return repr((amount, currency, exact))


def weather(city: str) -> str:
    """The weather in a city."""
    return f"22 degrees in {city}"


@pytest.mark.parametrize(
    ("task", "result"),
    [
        ("Call convert with amount=1,200.5, currency=EUR.", (1200.5, "EUR", False)),
        ("Please call `convert` with currency=007 and amount=3 and exact=True", (3, "007", True)),
        ('Call convert with amount=-2, currency="a, *b* and c. D"', (-2, "a, *b* and c. D", False)),
        ("Use the convert tool for 5 and Swiss francs.", (5, "Swiss francs", False)),
    ],
)
def test_a_tool_gets_exactly_the_arguments_given(task, result):
    assert answer(task, tools=[convert]).endswith(f"returned:\n{result!r}")


@pytest.mark.parametrize(
    ("task", "said"),
    [
        ("Call convert with amount=3.", "Call convert with amount=..., currency=..., exact=..."),
        ("Call convert with amount=3, money=EUR.", "The arguments do not fit."),
        ("Call weather with city=Oslo.", "I have no tool called weather. I have: convert."),
        ("What are 3 euros worth?", "- Call convert with amount=..."),
        ("Don't call convert with amount=3, currency=EUR.", "Unread:"),
        ("Use the refunds skill.", "I have no such skill."),
        ("Ask the clerk to sing.", "I have no subagent called clerk."),
    ],
)
def test_a_call_that_cannot_be_made_says_why(task, said):
    reply = answer(task, tools=[convert])
    assert said in reply
    assert "returned" not in reply


def test_a_named_subagent_uses_its_own_tool_and_a_named_skill_opens():
    helper = {"name": "met-office", "description": "Helps.", "tools": [weather]}
    helper["system_prompt"] = "Always mention umbrellas. Be poetic."
    agent = create_deep_agent(PracticeModel(), subagents=[helper], skills=["/skills/"])
    skill = "---\nname: frost\ndescription: Helps.\n---\nCover the tomatoes."
    files = {"/skills/frost/SKILL.md": create_file_data(skill)}

    run = xray(agent, {"messages": "Ask the met-office to use weather for São Paulo."}, show=False)
    assert run.reply.endswith("22 degrees in São Paulo\nNote: umbrellas.")
    assert [each.kind for each in readings(run, "met-office")] == ["mention", "unread", "call"]

    run = xray(agent, {"messages": "Use the frost skill.", "files": files}, show=False)
    assert run.reply.endswith("> Cover the tomatoes.")
