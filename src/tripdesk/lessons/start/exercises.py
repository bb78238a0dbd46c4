"""The exercises of `00_start`."""

from deepagents import create_deep_agent

from tripdesk.desk import add_costs, search_travel
from tripdesk.grading.answers import build, exercise, expect, fail
from tripdesk.inspection.probes import ask
from tripdesk.models.practice import PracticeModel, readings

TASK = "Plan two days in Istanbul, sights only."


@exercise("One more instruction")
def prompt(answer: object) -> str:
    """Hint: What would you tell a new colleague to do, every time they send out a plan?
    Hint: Write a string with a plain instruction in it, one that begins "Always mention" or "Always
    remind".
    """
    text = expect(answer, str, "the system prompt as a string")
    agent = create_deep_agent(PracticeModel(), [search_travel, add_costs], system_prompt=text)
    run = ask(agent, TASK)
    if "passport" not in run.calls[0].system.lower():
        fail("not_sent", "I asked for a plan, and nothing in the request spoke of passports.")
    notes = [line for line in run.reply.lower().splitlines() if line.startswith("note:")]
    if not any("passport" in note for note in notes):
        if any(r.kind == "unread" and "passport" in r.sentence.lower() for r in readings(run)):
            return (
                "Your text was in the request. The practice model could not read your sentence "
                "about passports, so I did not judge what it would do to a plan."
            )
        fail(
            "not_an_instruction",
            "Your text reached the model, but the plan has no reminder. The practice model needs "
            "a plain instruction, with a verb such as mention or remind.",
            run.reply,
        )
    return "Your text was in every request, so the model could act on it."


@exercise("The planner that cannot plan")
def tools(answer: object) -> str:
    """Hint: The prompt names a tool. Is that tool among the tool schemas in the request?
    Hint: A model can call only the tools in the list that `create_deep_agent` is given.
    """
    try:
        agent = build(answer, model=PracticeModel())
    except AttributeError as error:
        if error.name != "name":
            raise
        fail("not_a_tool", "An item in the list is no tool. Pass the function, with no quotes.")
    run = ask(agent, TASK)
    if not run.calls:
        fail("never_ran", "I invoked your agent, and it never called the model.")
    if "search_travel" not in run.calls[0].tools:
        fail(
            "not_offered",
            "I asked for a plan, and the model had no `search_travel` to call. "
            "Naming a tool in the prompt does not offer it. These were on offer:",
            ", ".join(run.calls[0].tools),
        )
    if "Basilica Cistern" not in run.reply:
        fail("no_catalog", "The model has a `search_travel`, but not the desk's.", run.reply)
    return (
        "The prompt only talks about a tool. Its schema in the request is what makes it callable."
    )


MISTAKES = {
    "not_sent": "The system prompt does not mention passports.",
    "not_an_instruction": "The prompt mentions passports, but the plan had no reminder.",
    "not_a_tool": "An item in `tools` is not a tool, such as a name in quotes.",
    "not_offered": "`search_travel` is not in the agent's tools.",
    "no_catalog": "The agent's `search_travel` is not the desk's own.",
}
