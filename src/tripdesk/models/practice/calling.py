"""Calling any tool that is on offer, with exactly the arguments that the user gave."""

import json
from contextlib import suppress
from typing import Any

from tripdesk.models.practice.grammar import unquoted
from tripdesk.models.practice.reading import Reading
from tripdesk.models.practice.request import Request, Steps


def call(request: Request, asked: Reading) -> Steps[str]:
    name, values = asked.slot("name"), asked.slots.get("value", [])
    if name not in request.tools:
        asked.problem = (
            f"I have no tool called {name}. I have: {', '.join(request.tools) or 'none'}."
        )
        return ""
    schemas = request.tools[name].get("properties", {})
    names = asked.slots.get("parameter", list(schemas)[: len(values)])
    required = set(request.tools[name].get("required", []))
    if len(set(names)) != len(values) or not required <= set(names) <= set(schemas):
        asked.problem = f'The arguments do not fit. Write: "{example(request, name)}"'
        return ""
    args = {key: _value(text, schemas[key]) for key, text in zip(names, values, strict=True)}
    result = yield name, args
    shown = ", ".join(f"{key}={value!r}" for key, value in args.items())
    return f"{name}({shown}) returned:\n{result}"


def example(request: Request, name: str) -> str:
    arguments = ", ".join(f"{key}=..." for key in request.tools[name].get("properties", {}))
    return f"Call {name} with {arguments}" if arguments else f"Call {name}"


def _value(text: str, schema: dict[str, Any]) -> Any:
    """Text stays text. Anything else is read as JSON, and the tool itself checks the type."""
    types = {option.get("type") for option in schema.get("anyOf", [schema])}
    if "string" not in types:
        with suppress(ValueError):
            return json.loads(text if text[0] in '[{"' else text.lower().replace(",", ""))
    return unquoted(text)
