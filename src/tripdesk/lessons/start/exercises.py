"""The exercises of `00_start`."""

from deepagents import create_deep_agent

from tripdesk.desk import add_costs, search_travel
from tripdesk.grading import answers, builds
from tripdesk.grading.answers import Passed, exercise, expect, fail
from tripdesk.grading.plans import TASKS, Plans
from tripdesk.grading.requirements import all_met, attempt
from tripdesk.inspection.probes import ask
from tripdesk.inspection.xray.run import Run
from tripdesk.lessons.start import own_tool
from tripdesk.models.practice import PracticeModel

TASK = "Plan two days in Istanbul, sights only."


@exercise("One more instruction")
def prompt(answer: object) -> Passed:
    """Hint: What would you tell a new colleague to do each time that they send out a plan?
    Hint: Write a string with one plain instruction in it. It could begin with "Always mention".
    """
    text = expect(answer, str, "the system prompt as a string")
    agent = create_deep_agent(PracticeModel(), [search_travel, add_costs], system_prompt=text)
    runs = [ask(agent, task) for task in TASKS]
    if "passport" not in (sent := runs[0].turns[0].system).lower():
        seen = 'I asked for a plan, and the word "passport" was not in the system prompt.'
        fail("not_sent", seen, sent)
    reminder = Plans(runs, text).reminder("passports", "not_an_instruction")
    return all_met([reminder], "I asked for two plans, and your text was in the requests for both.")


@exercise("The planner that cannot plan")
def tools(answer: object) -> str:
    """Hint: The prompt names a tool. Is that tool in the list that the model was offered?
    Hint: A model can call only the tools that you pass to `create_deep_agent`. Add `search_travel`
    to that list.
    """
    try:
        agent = answers.build(answer, model=PracticeModel())
    except AttributeError as error:
        if error.name != "name":
            raise
        fail("not_a_tool", "An item in the list is not a tool. Pass the function, without quotes.")
    run = ask(agent, TASK)
    if not run.turns:
        fail("never_ran", "I invoked your agent, and it never called the model.")
    if "search_travel" not in run.turns[0].tools:
        fail(
            "not_offered",
            "I asked for a plan, and the model did not make one. It was offered these tools:",
            ", ".join(run.turns[0].tools),
            cause="`search_travel` is missing. Naming a tool in the prompt does not offer it.",
        )
    _searched(run, "Basilica Cistern")
    return "A model can call a tool only if the tool's schema is in the request. Now it is there."


@exercise("Build: a tool and an agent")
def build(answer: object) -> Passed:
    """Hint: Which cell of this lesson shows a tool, and which one builds an agent and prints its
    reply? Your two files need the same lines.
    Hint: In `tools.py`, write a function like `get_weather`, with type hints and a docstring. In
    `agent.py`, import it with `from tools import ...`, and add it to the list of tools.
    Hint: End `agent.py` with `if __name__ == "__main__":`. Under that line, call
    `build(get_model())`, invoke the agent with `{"messages": sys.argv[1]}`, and print the `.text`
    of the last message. Remember to `import sys`.
    """
    with builds.opened(answer, "tools.py") as project:
        run = project.ask(builds.PARIS)
        if not run.turns:
            fail("never_ran", "I invoked your agent, and it never called the `model` that I gave.")
        requirements = [
            attempt("The agent has a system prompt.", lambda: _has_prompt(run)),
            attempt("It has the desk's two tools, and can plan.", lambda: _can_plan(run)),
            *own_tool.requirements(project, run.turns[0]),
            project.runs_from_terminal(),
        ]
    return all_met(requirements, "You have an agent of your own, in two ordinary Python files.")


def _has_prompt(run: Run) -> str:
    if not run.turns[0].part("system prompt").strip():
        cause = "Pass `system_prompt=` to `create_deep_agent`."
        fail("no_prompt", "The request had no system prompt.", cause=cause)
    return f"It was sent, at about {run.turns[0].tokens['system prompt']} tokens."


def _can_plan(run: Run) -> str:
    builds.has_desk_tools(run)
    _searched(run, "Louvre")
    return "I asked for a plan in Paris, and it looked up the sights in the catalog."


def _searched(run: Run, sight: str) -> None:
    results = [action.result for action in run.actions if action.name == "search_travel"]
    if not any(sight in result for result in results):
        seen = "I asked for a plan, and no call of `search_travel` returned the catalog's sights."
        fail("no_catalog", seen, run.reply, cause="Use the `search_travel` from `tripdesk.desk`.")


MISTAKES = {
    "not_sent": "The system prompt does not mention passports.",
    "not_an_instruction": "The prompt mentions passports, but the plan had no reminder.",
    "not_a_tool": "An item in `tools` is not a tool, such as a name in quotes.",
    "not_offered": "`search_travel` is not in the agent's tools.",
    "no_catalog": "The agent's `search_travel` is not the desk's own.",
    "no_prompt": "The agent has no system prompt.",
    "no_own_tool": "The learner's own tool is not in the agent's tools.",
    "no_description": "The tool's docstring is empty.",
    "untyped": "The tool has no arguments, or one has no type hint.",
    "no_result": "The tool returns nothing.",
    "tool_bug": "The tool uses a name that is not defined.",
}
