"""The exercises of `09_under_the_hood`."""

import re
from typing import Any, get_args

from deepagents import FsToolName, MemoryMiddleware, create_deep_agent
from deepagents.backends.protocol import BackendProtocol
from deepagents.middleware import SkillsMiddleware
from langchain.agents.middleware import AgentMiddleware

from tripdesk.desk import SYSTEM_PROMPT, add_costs, search_travel
from tripdesk.grading.answers import Passed, build, call, exercise, expect, fail, invoked
from tripdesk.inspection.probes import ask, marker, reading, skill_file, stored
from tripdesk.inspection.xray.run import Call
from tripdesk.models.scripted import ScriptedModel

MEMORY, SKILLS, TOOL = "/desk/AGENTS.md", "/desk/skills/", "issue_refund"
GOODWILL = "/skills/goodwill/SKILL.md"
BUDGET = 60
FEWEST_LETTERS = 8  # As in "User wins".
MUST_SAY = {
    "memory": "to follow the user when the user and memory disagree",
    "skills": "to read a skill that fits the task",
}


@exercise("The tool that is always offered")
def unlock(answer: object) -> str:
    """Hint: In how many places is the agent given this tool? And which field of `refunds` names it?
    Hint: The agent's own `tools` are always offered. `allowed-tools` is only printed in the index;
    the field that unlocks a tool is `include_tools`, indented under `metadata`.
    """
    run = invoked(answer, model=ScriptedModel([reading(GOODWILL), "Sorry."]), request="It rained.")
    before, after = run.calls
    if TOOL in before.tools:
        fail(
            "always_offered",
            f"The first request already offers `{TOOL}`.",
            cause="A tool in the agent's own `tools` is always offered.",
        )
    if "goodwill" not in before.skills or before.actions[0].failed:
        fail(
            "skill_lost",
            f"I could not find `{GOODWILL}` in the index and read it. Is the frontmatter still "
            "valid YAML, and does the agent still have the skills middleware?",
        )
    if TOOL not in after.tools:
        fail(
            "never_offered",
            f"I read the skill, and the next request still lacks `{TOOL}`. `SkillsMiddleware` must "
            "hold the tool, and the skill must name it in `include_tools`, under `metadata`, "
            "as a plain word and not a list.",
        )
    return "The tool was not in the first request. It was offered after the skill had been read."


@exercise("Listed, but not found")
def not_found(answer: object) -> str:
    """Hint: The index and `read_file` come from two pieces of middleware. Where is each one
    looking?
    Hint: A replacement that you build takes a `backend` argument, and without it uses the default
    one.
    """
    skill = skill_file("/skills/", marker().lower())
    model = ScriptedModel([reading(*skill), "Done."])
    first = _greet(build(answer, model=model, backend=stored(skill)))
    _skill_opens(first)
    if extra := [name for name in first.tools if name in get_args(FsToolName)][1:]:
        fail(
            "tools_back",
            f"The skill opens, but the request offers {len(extra) + 1} file tools. "
            "Keep the replacement, with `read_file` alone.",
        )
    return "My skill was listed, and `read_file` found it. It is the only file tool."


@exercise("A wrapper of two lines")
def template(answer: object) -> Passed:
    """Hint: If a memory file and the person in the chat disagree, what should the model do?
    Hint: Write a plain string, not an f-string, with `{agent_memory}` and one sentence about the
    user.
    """
    text = expect(answer, str, "the template as a string")
    if "{agent_memory}" not in text:
        fail("no_slot", "The template needs `{agent_memory}`, braces and all, where the files go.")
    word = marker()
    backend = stored({MEMORY: f"- Always mention {word}."})
    memory = MemoryMiddleware(backend=backend, sources=[MEMORY], system_prompt=text)
    try:
        first = _first_call(backend, "Done.", middleware=[memory])
    except (KeyError, IndexError, ValueError):
        fail("other_slot", "Only `{agent_memory}` is filled in. Remove any other braces.")
    if word not in first.system:
        fail("escaped", "My memory file never arrived. Give `{agent_memory}` one pair of braces.")
    if (cost := first.tokens["wrappers"]) >= BUDGET:
        fail("too_long", f"Your wrapper costs {cost} tokens, and the goal is under {BUDGET}.")
    words = _own_words(text, "memory", "no_warning")
    return Passed(
        f"My memory file arrived, and your wrapper costs {cost} tokens.",
        not_judged=f'whether "{words}" tells the model to put the user before memory.',
    )


@exercise("All three together")
def lean(answer: object) -> Passed:
    """Hint: Which three classes write the tool schemas and the two wrappers, and what does each
    need to be told?
    Hint: All three take `backend`. `FilesystemMiddleware` takes what `read_only` was given. The
    other two take `sources`, and a short `system_prompt` with every slot in braces.
    """
    word = marker()
    skill = skill_file(SKILLS, marker().lower())
    backend = stored({MEMORY: f"- Always mention {word}.", **skill})
    made = call(answer, backend=backend, memory=[MEMORY], skills=[SKILLS])
    middleware = [
        expect(item, AgentMiddleware, "middleware as each item of the list")
        for item in expect(made, list, "your function to return a list")
    ]
    paths = {"memory": [MEMORY], "skills": [SKILLS]}
    first = _first_call(backend, reading(*skill), "Done.", middleware=middleware, **paths)
    if word not in first.part("memory"):
        fail(
            "memory_lost",
            "My memory file is not in the request. `MemoryMiddleware` needs the `backend` and "
            "`memory` that you are given, and a template that is not `None`.",
        )
    _skill_opens(first)
    if first.total > (goal := _first_call(backend, "Done.", **paths).total // 4):
        fail(
            "too_big",
            f"The first request is {first.total:,} tokens, and a quarter is {goal:,}. "
            "These are the sizes of its wrappers and tool schemas, in tokens:",
            f"wrappers: {first.tokens['wrappers']:,}\n"
            + "\n".join(f"{p.label}: {p.tokens}" for p in first.standing if p.label in first.tools),
        )
    for item in middleware:
        if isinstance(item, MemoryMiddleware):
            _own_words(item.system_prompt or "", "memory", "no_warning")
        if isinstance(item, SkillsMiddleware):
            _own_words(item.system_prompt_template or "", "skills", "no_instruction")
    return Passed(
        f"The first request is {first.total:,} tokens, and a quarter of the usual size is "
        f"{goal:,}. My memory file arrived, and my skill was listed and opened.",
        not_judged="whether your two templates say the right things, or a model would obey them.",
    )


def _first_call(backend: BackendProtocol, *turns: Any, **settings: Any) -> Call:
    tools: list[Any] = [search_travel, add_costs]
    agent = create_deep_agent(
        ScriptedModel(turns), tools, system_prompt=SYSTEM_PROMPT, backend=backend, **settings
    )
    return _greet(agent)


def _greet(agent: Any) -> Call:
    try:
        return ask(agent, "Hello.").calls[0]
    except KeyError as error:
        if error.args != ("files",):
            raise
        fail(
            "two_backends",
            "The run stopped with `KeyError: 'files'`. The file tools have my `backend`, but "
            "skills or memory are still on the default one. They all need the same.",
        )


def _skill_opens(first: Call) -> None:
    if not first.skills:
        fail(
            "not_listed",
            "I put a skill in the backend that I gave you, and the request does not list it. "
            "The skills must come from that `backend`.",
        )
    if first.actions[0].failed:
        fail(
            "not_found",
            "My skill is listed, but `read_file` did not find it.",
            cause="Are the file tools using a different backend from the index?",
        )


def _own_words(template: str, kind: str, diagnosis: str) -> str:
    """A template's text without its placeholders and tags. A lone heading is no instruction."""
    words = " ".join(re.sub(r"\{\w+\}|</?\w+>", " ", template).split())
    if sum(map(str.isalpha, words)) < FEWEST_LETTERS:
        found = f'only "{words}"' if words else "no words"
        seen = f"Apart from placeholders, your {kind} template has {found}."
        fail(diagnosis, seen, cause=f"It must tell the model {MUST_SAY[kind]}.")
    return words


MISTAKES = {
    "always_offered": "The tool is offered before the skill has been read.",
    "skill_lost": "The skill is no longer listed, or cannot be read.",
    "never_offered": "The tool is not offered even after the skill has been read.",
    "tools_back": "More file tools than `read_file` are offered again.",
    "two_backends": "The file tools and other middleware are on different backends.",
    "not_listed": "The skill in the given backend is not listed.",
    "not_found": "The skill is listed, but `read_file` does not find it.",
    "no_slot": "The template has no `{agent_memory}`.",
    "other_slot": "The template has braces other than `{agent_memory}`.",
    "escaped": "The braces are doubled, so the memory is never filled in.",
    "too_long": "The memory wrapper is still over the token budget.",
    "no_warning": "The memory wrapper does not say that the user comes first.",
    "no_instruction": "The skills wrapper does not tell the model to read a skill.",
    "memory_lost": "The memory file did not reach the request.",
    "too_big": "The first request is still over a quarter of its usual size.",
}
