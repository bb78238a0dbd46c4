"""Explaining an exception that an answer led to."""

import linecache
import reprlib
import symtable
import traceback
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from deepagents import FilesystemPermission, create_deep_agent
from deepagents.backends.protocol import BackendProtocol
from langchain.agents.middleware import AgentMiddleware
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import SystemMessage
from langchain_core.tools import BaseTool
from langgraph.pregel import Pregel

from tripdesk.course.cells import exercise_in, is_given
from tripdesk.course.outline import Exercise
from tripdesk.grading.answers import NotYet, describe
from tripdesk.text import error_line

LONGEST_ERROR = 400

_LISTS: dict[str, tuple[Any, str]] = {
    "tools": (BaseTool | dict, "functions or tools"),
    "middleware": (AgentMiddleware, "middleware objects, such as `MemoryMiddleware(...)`"),
    "memory": (str, "paths"),
    "skills": (str | tuple, "paths"),
    "subagents": (dict, "dictionaries"),
    "permissions": (FilesystemPermission, "`FilesystemPermission` rules"),
}
_SINGLES: dict[str, tuple[Any, str]] = {
    "model": (BaseChatModel | str, "a chat model"),
    "system_prompt": (str | SystemMessage, "a string"),
    "backend": (BackendProtocol, "a backend object, such as `StateBackend()`"),
}


def needs_earlier_cell(error: BaseException | None, exercise: Exercise) -> str:
    """If `error` is about a name that a cell above the exercise defines, the advice to run it."""
    if not isinstance(error, NameError):
        return ""
    for source in exercise.lesson.code_cells():
        if exercise_in(source) == exercise.id:
            break
        with suppress(SyntaxError, KeyError):  # A cell with IPython's own syntax; no such name.
            name = symtable.symtable(source, "<cell>", "exec").lookup(error.name or "")
            if name.is_local() and not exercise_in(source) and not is_given(source):
                return (
                    f"`{error.name}` is not defined yet. It comes from an earlier cell, so run the "
                    "cells above: choose Run > Run All Above Selected Cell."
                )
    return ""


def diagnose(error: Exception, namespace: Mapping[str, Any]) -> NotYet:
    """Name the argument of the wrong shape, if there was one. Or else show the learner's line."""
    frames = list(traceback.walk_tb(error.__traceback__))
    own = [at for at in frames if at[0].f_globals.get("__name__") == namespace.get("__name__")]
    source = linecache.getline(own[-1][0].f_code.co_filename, own[-1][1]).strip() if own else ""
    for frame, _ in frames:
        if frame.f_code is create_deep_agent.__code__:
            problem = next(_argument_problems(frame.f_locals), "")
        elif frame.f_code is Pregel.stream.__code__:
            problem = next(_input_problems(frame.f_locals["input"]), "")
        else:
            continue
        if problem:
            return NotYet("wrong_argument", f"deepagents stopped with an error. {problem}", source)
    where = f"line {own[-1][1]}, in `{own[-1][0].f_code.co_name}`" if own else ""
    if isinstance(error, AttributeError) and error.name and frames[-1] not in own:
        return NotYet(
            "wrong_argument",
            f"The run stopped{f' at {where}' if own else ''}. It needed an object with "
            f"`.{error.name}`, and got {_shown(error.obj)}. Check the type of each value you pass.",
            source,
        )
    said = error_line(error)[:LONGEST_ERROR]
    if not own:
        return NotYet("exception", "I ran your answer, and it led to an error.", said)
    return NotYet(
        "exception", f"Your code raised an error on {where}.", f"{source}\n{said}".strip()
    )


def _argument_problems(given: Mapping[str, Any], owner: str = "") -> Iterator[str]:
    """What is wrong with the arguments of `create_deep_agent`, or with a subagent's spec."""
    for name, value in given.items():
        if value is None:
            continue
        if name in _SINGLES and not isinstance(value, _SINGLES[name][0]):
            yield f"{owner}`{name}` must be {_SINGLES[name][1]}, and it is {_shown(value)}."
        if name not in _LISTS:
            continue
        kind, wanted = _LISTS[name]
        if not isinstance(value, list | tuple):
            yield f"{owner}`{name}` must be a list, even of one item, and it is {_shown(value)}."
            continue
        for item in value:
            if not isinstance(item, kind) and not (name == "tools" and callable(item)):
                yield f"{owner}`{name}` must be a list of {wanted}. One item is {_shown(item)}."
            elif name == "subagents":
                for key in sorted({"name", "description"} - item.keys()):
                    yield f"A subagent's dictionary needs the key `{key}`."
                yield from _argument_problems(item, "A subagent's ")


def _input_problems(given: object) -> Iterator[str]:
    """What is wrong with the input of `agent.invoke`."""
    if isinstance(given, str | list):
        yield f"The input must be a dictionary with `messages`, and it is {_shown(given)}."
    if not isinstance(given, dict) or (files := given.get("files")) is None:
        return
    if not isinstance(files, dict):
        yield f"`files` must be a dictionary from each path to its file, and it is {_shown(files)}."
        return
    for path, file in files.items():
        if not isinstance(file, dict) or "content" not in file:
            yield (
                "Each value in `files` must be made with `create_file_data(text)`. "
                f"The one for `{path}` is {_shown(file)}."
            )


def _shown(value: object) -> str:
    return f"the string `{reprlib.repr(value)}`" if isinstance(value, str) else describe(value)
