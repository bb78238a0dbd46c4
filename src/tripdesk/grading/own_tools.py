"""Finding the tools that a learner wrote, whatever they are called, and making up a call."""

from functools import cache
from typing import Any

from deepagents import create_deep_agent

from tripdesk.inspection.probes import ask
from tripdesk.inspection.xray.run import Call
from tripdesk.models.scripted import ScriptedModel

_SAMPLES = {"string": "Paris", "integer": 2, "number": 2.0, "boolean": True, "object": {}}


def own_tools(call: Call) -> list[dict[str, Any]]:
    """The name, description and parameters of each offered tool that the course did not supply."""
    schemas = (schema.get("function", schema) for schema in call.schemas)
    return [schema for schema in schemas if schema["name"] not in _supplied()]


def sample_arguments(tool: dict[str, Any]) -> dict[str, Any]:
    """A value of the right type for each required argument."""
    parameters = tool["parameters"]
    return {key: _sample(parameters["properties"][key]) for key in parameters.get("required", [])}


def _sample(schema: dict[str, Any]) -> Any:
    schema = schema.get("anyOf", [schema])[0]
    if "enum" in schema:
        return schema["enum"][0]
    if schema.get("type") == "array":
        return [_sample(schema.get("items", {}))]
    return _SAMPLES.get(schema.get("type", "string"))


@cache
def _supplied() -> set[str]:
    built_in = ask(create_deep_agent(ScriptedModel(["Done."])), "Hello.").turns[0].tools
    return {*built_in, "search_travel", "add_costs", "run_tests"}
