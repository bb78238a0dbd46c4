"""Removing secrets from the files of an export, and saying where each one stood."""

import json
from collections.abc import Iterator
from typing import Any

from tripdesk.redaction import Redactor

MOST_PLACES_NAMED = 50
_PRINTABLE_ONLY = bytes(byte if 32 <= byte < 127 else ord("\n") for byte in range(256))


def remove_secrets(
    files: dict[str, bytes], redactor: Redactor
) -> tuple[dict[str, bytes], list[str]]:
    """The files that are fit to leave, and a line on each one that was changed or held back."""
    for name, content in files.items():
        notebook = _notebook(name, content)
        parts = [holder[key] for _, holder, key in _parts(notebook)] if notebook else []
        redactor.learn(parts or _text(content))
    clean, lines = {}, []
    for name, content in files.items():
        if (shown := redactor.clean(name)) != name:
            lines += [f"  {shown}: left out, because its name holds a secret"]
            continue
        if notebook := _notebook(name, content):
            if places := _clean_notebook(notebook, redactor):
                saved = json.dumps(notebook, indent=1, ensure_ascii=False)
                content = f"{saved}\n".encode("utf-8", "backslashreplace")
        else:
            text, numbers = redactor.clean_text(_text(content))
            if numbers and b"\0" in content:
                lines += [f"  {name}: left out, because it holds a secret and is not plain text"]
                continue
            if places := [f"line {number}" for number in numbers]:
                content = text.encode("utf-8", "surrogateescape")
        if places:
            more = len(places) - MOST_PLACES_NAMED
            named = "; ".join(places[:MOST_PLACES_NAMED])
            lines += [f"  {name}: {named}{f'; and {more:,} more' if more > 0 else ''}"]
        clean[name] = content
    return clean, lines


def _text(content: bytes) -> str:
    """Without its zero bytes, a key in UTF-16 or in a binary file reads as plain text."""
    if b"\0" in content:
        return content.translate(_PRINTABLE_ONLY, delete=b"\0").decode("ascii")
    return content.decode("utf-8", "surrogateescape")


def _notebook(name: str, content: bytes) -> dict[str, Any] | None:
    """The notebook, with each text as one string. A broken one is treated as any other file."""
    if not name.endswith(".ipynb"):
        return None
    try:
        notebook: dict[str, Any] = json.loads(content)
        for _, holder, key in _parts(notebook):
            if key != "traceback" and isinstance(holder[key], list) and "json" not in key:
                holder[key] = "".join(holder[key])
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None
    return notebook


def _parts(notebook: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any], str]]:
    """Where each part stands, in words and as a dict and a key. Pictures are passed over."""
    yield from (("the metadata", notebook, key) for key in notebook if key != "cells")
    for number, cell in enumerate(notebook["cells"], 1):
        for key in cell.keys() - {"outputs", "attachments"}:
            yield f"cell {number}", cell, key
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            place = f"the output of cell {number}"
            yield from ((place, output, key) for key in output if key != "data")
            yield from (
                (place, data, key) for key in data if key not in ("image/png", "image/jpeg")
            )


def _clean_notebook(notebook: dict[str, Any], redactor: Redactor) -> list[str]:
    places = []
    for place, holder, key in _parts(notebook):
        if isinstance(holder[key], str):
            holder[key], numbers = redactor.clean_text(holder[key])
            places += [f"{place}, line {number}" for number in numbers]
        elif (clean := redactor.clean(holder[key])) != holder[key]:
            holder[key] = clean
            places += [place]
    return list(dict.fromkeys(places))
