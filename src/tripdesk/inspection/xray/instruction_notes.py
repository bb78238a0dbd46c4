"""Notes on instructions that reach the model, but that it has no way to follow."""

import posixpath
import re
from collections.abc import Iterator

from tripdesk import compat
from tripdesk.compat import internals
from tripdesk.inspection.xray.evidence import Evidence, Note
from tripdesk.text import some_of

_SHORTEST_COPY = 40
"""A shorter memory file may be in the system prompt by chance."""
_CODE_NAME = re.compile(r"`([A-Za-z][\w-]*)(?:\(\))?`( tool\b)?|(?<![\w/-])([a-z]+_\w+)( tool\b)?")
_CALLED = re.compile(r"\b[Cc]all `([a-z]+_\w+)`")
_SUBAGENT = re.compile(r"`([A-Za-z][\w-]*)` sub-?agent\b")
_SCRIPT = re.compile(
    r"\b(?:[Rr]un|[Ee]xecute|python3?|bash|sh|node)\s+`?([\w./${}-]+\.(?:py|sh|js))\b"
)
_FORBIDS = re.compile(r"\b(?:never|not|no|without|avoid)\b|n't\b", re.IGNORECASE)
_PLACEHOLDER = re.compile(r"\$ARGUMENTS\b|\$\{CLAUDE_\w+\}")


def instructions(agent: Evidence) -> dict[str, str]:
    """The texts that people wrote for this agent, by what to call each."""
    memory = {f"`{p.label}`": p.text for p in agent.first.standing if p.part == "memory"}
    skills = {f"`{path}`": text for path, text in agent.opened.items()}
    return {"the system prompt": agent.first.part("system prompt"), **memory, **skills}


def where_named(agent: Evidence, name: str) -> str:
    word = re.compile(rf"(?<![\w-]){re.escape(name)}(?![\w-])")
    return next((place for place, text in instructions(agent).items() if word.search(text)), "")


def how_to_add(agent: Evidence, tool: str) -> str:
    # The library always has an `execute`, and hides it unless the backend can run commands.
    if tool != "execute" and tool in internals.tools_of(agent.graph):
        return "The agent has that tool, but middleware leaves it out of the request."
    return compat.LIBRARY_TOOLS.get(tool, "Give the agent that tool, or remove the instruction.")


def _requests(text: str) -> str:
    """`text` without the sentences that may forbid something."""
    sentences = re.split(r"(?<=[.!?])\s|\n", text)
    return "\n".join(sentence for sentence in sentences if not _FORBIDS.search(sentence))


def missing_tools(agent: Evidence) -> Iterator[Note]:
    """Tools that are named and were not called. A call that failed has a note of its own."""
    run = agent.run
    if not any(call.tools for call in run.calls) and any(
        action.result and not action.failed for action in run.actions
    ):
        title = "Tools ran, but the X-ray saw no tool schemas, so it cannot count or check them."
        advice = "This happens with a fake model whose `bind_tools` returns `self`. "
        yield Note("not_checked", title, f"{advice}`ScriptedModel` shows them.")
        return
    # A text that the parent has too was written for the parent, which may have other tools.
    shared = set(instructions(agent.parent).values()) if agent.parent else set()
    texts = {place: text for place, text in instructions(agent).items() if text not in shared}
    yield from cannot_follow(agent, texts, {action.name for action in agent.actions})
    if agent.first.tokens["skill index"] and "read_file" not in agent.tools and not agent.opened:
        title = f"Skills are listed{agent.whose}, but there is no `read_file` to open one with."
        yield Note("no_tool", title, how_to_add(agent, "read_file"))


def cannot_follow(agent: Evidence, texts: dict[str, str], spared: set[str]) -> Iterator[Note]:
    """The tools, subagents and scripts that `texts` ask for and the agent lacks, but `spared`."""
    # Short names, such as `grep`, more often mean a shell command.
    known = {name for name in compat.LIBRARY_TOOLS if "_" in name or name == "execute"}
    known |= agent.parent.tools if agent.parent else set()
    # Instructions may tell an agent what its subagents can do.
    helpers = internals.subagent_graphs(agent.graph)
    theirs = {tool for helper in helpers.values() for tool in internals.tools_of(helper)}
    fine = agent.tools | spared | set(helpers) | (theirs - compat.LIBRARY_TOOLS.keys())
    for place, whole in texts.items():
        text = _requests(whole)
        called = set(_CALLED.findall(text))
        for quoted, tool, bare, bare_tool in _CODE_NAME.findall(text):
            name = quoted or bare
            if name not in fine and (tool or bare_tool or name in known or name in called):
                title = f"`{name}` is named in {place}, but is not among the tools{agent.whose}."
                yield Note("no_tool", title, how_to_add(agent, name))
        for name in _SUBAGENT.findall(text) if helpers else ():
            if name not in fine:
                title = f"{place} names the subagent `{name}`, but there is none of that name."
                yield Note("no_subagent", title, f"The subagents are {some_of(sorted(helpers))}.")
        if (
            place.endswith("SKILL.md`")
            and "execute" not in fine
            and (script := _SCRIPT.search(text))
        ):
            title = f"{place} says to run `{script[1]}`, and no `execute` tool is on offer."
            yield Note("no_tool", title, how_to_add(agent, "execute"))


def not_inherited(agent: Evidence) -> Iterator[Note]:
    """A subagent that was meant to have its parent's memory or skills, and does not."""
    if (parent := agent.parent) is None:
        return
    call, prompt = agent.first, agent.first.part("system prompt")
    share = "Put a `MemoryMiddleware` in the subagent's `middleware`."
    if not call.memory and internals.subagent_specs(parent.graph).get(agent.name, {}).get("memory"):
        title = f"`{agent.name}` got no memory."
        yield Note("subagent_memory", title, f"A `memory` key in its spec is ignored. {share}")
    elif not call.memory:
        read = {posixpath.basename(str(action.args.get("file_path"))) for action in agent.actions}
        for name in map(posixpath.basename, parent.first.memory):
            if name in prompt and name not in read:
                title = f"The prompt of `{agent.name}` names `{name}`, which it was not sent."
                yield Note("subagent_memory", title, f"Memory stays with the main agent. {share}")
    told = f"{prompt}\n{call.conversation[-1].text if call.conversation else ''}"
    own = {skill["name"] for skill in agent.skills.values()}
    wanted = [
        skill["name"]
        for path, skill in parent.skills.items()
        if skill["name"] not in own and path not in told and _names_skill(told, skill["name"])
    ]
    if wanted:
        title = f"`{agent.name}` is told to use a skill that it does not list: {some_of(wanted)}."
        advice = "A custom subagent lists none of its parent's skills. "
        yield Note("subagent_skills", title, f"{advice}Give its spec a `skills` list.")


def _names_skill(text: str, name: str) -> bool:
    if name.lower() not in text.lower():
        return False
    named = rf"(?<![\w-])[`'\"*]*{re.escape(name)}[`'\"*]*(?![\w-])"
    return bool(re.search(rf"(?i){named} skill\b|\bskill:? {named}", _requests(text)))


def sent_twice(agent: Evidence) -> Iterator[Note]:
    earlier = {"the system prompt": agent.first.part("system prompt")}
    for piece in (piece for piece in agent.first.standing if piece.part == "memory"):
        text = piece.text.removeprefix(piece.label).strip()
        place = next((place for place, other in earlier.items() if text in other), None)
        if place and len(text) >= _SHORTEST_COPY:
            title = f"Every request{agent.whose} holds the text of `{piece.label}` twice."
            yield Note("sent_twice", title, f"It is in {place} too. Keep one of the two.")
        earlier[f"`{piece.label}`"] = text


def unfilled_placeholders(agent: Evidence) -> Iterator[Note]:
    for path, text in agent.opened.items():
        if found := list(dict.fromkeys(_PLACEHOLDER.findall(text))):
            advice = "Other programs fill that in, and deepagents does not. Write it out in words."
            yield Note("placeholder", f"`{path}` was sent with {some_of(found)} as typed.", advice)
