"""What the first Build step asks of the learner's own tool."""

from functools import partial
from typing import Any

from tripdesk.grading.answers import NotYet, Requirement, fail
from tripdesk.grading.builds import Project
from tripdesk.grading.own_tools import own_tools, sample_arguments
from tripdesk.grading.requirements import attempt
from tripdesk.inspection.xray.run import Call
from tripdesk.models.scripted import ScriptedModel

OFFERED = "The model is offered a tool of your own."
DESCRIBED = "Its schema has a description, and a type for each argument."
RETURNS = "It returns a result to the model."


def requirements(project: Project, first: Call) -> list[Requirement]:
    if not (tools := own_tools(first)):
        seen = f"The request offered only these: {', '.join(first.tools)}."
        cause = "Import your function from `tools`, and add it to the agent's list of tools."
        return [Requirement(OFFERED, False, seen, "no_own_tool", cause)]
    # One good tool meets the brief, so a second one may be simpler.
    tried = [
        [attempt(DESCRIBED, partial(_described, tool)), _returns(project, tool)] for tool in tools
    ]
    best = min(tried, key=lambda pair: sum(each.met is False for each in pair))
    names = ", ".join(f"`{tool['name']}`" for tool in tools)
    return [Requirement(OFFERED, True, f"The request had {names}."), *best]


def _described(tool: dict[str, Any]) -> str:
    name, arguments = tool["name"], tool["parameters"].get("properties", {})
    if not tool.get("description", "").strip():
        cause = "Say in the docstring what the tool does."
        fail("no_description", f"The description of `{name}` is empty.", cause=cause)
    cause = "Give each argument a type hint, as in `city: str`."
    if not arguments:
        fail("untyped", f"`{name}` has no arguments, and it needs at least one.", cause=cause)
    for key, schema in arguments.items():
        if not schema.keys() & {"type", "anyOf", "enum", "$ref"}:
            fail("untyped", f"The argument `{key}` of `{name}` has no type.", cause=cause)
    return f'The model is told about `{name}({", ".join(arguments)})`: "{tool["description"]}"'


def _returns(project: Project, tool: dict[str, Any]) -> Requirement:
    arguments = sample_arguments(tool)
    listed = ", ".join(f"{key}={value!r}" for key, value in arguments.items())
    called = f"I made up some values and called `{tool['name']}({listed})`."
    try:
        run = project.ask("Try the tool.", ScriptedModel([(tool["name"], arguments), "Done."]))
    except NotYet as stopped:
        seen = f"{called} It raised {stopped.listing}"
        if stopped.listing.startswith("NameError"):  # No values would have avoided this one.
            return Requirement(RETURNS, False, seen, "tool_bug", "Is an import missing?")
        advice = "An error in a tool stops the run, so it is better to return a message."
        return Requirement(RETURNS, None, f"{seen}\nMy values may not suit your tool. {advice}")
    if not run.actions or run.actions[0].failed:
        return Requirement(RETURNS, None, f"{called} Those values were not accepted.")
    if (result := run.actions[0].result) in ("null", "None"):
        cause = "Use `return`, not `print`. If there is no answer, return a message that says so."
        return Requirement(RETURNS, False, f"{called} It returned `None`.", "no_result", cause)
    return Requirement(RETURNS, True, f"{called} The model got: {result[:200]}")
