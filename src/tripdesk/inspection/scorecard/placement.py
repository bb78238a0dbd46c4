"""Every text that can reach one of a split's models, as the audit finds it."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from langchain_core.utils.function_calling import convert_to_openai_tool

from tripdesk import compat
from tripdesk.compat.internals import DEFAULT_PROMPTS
from tripdesk.inspection.audit.examine import MAIN, Build, started
from tripdesk.inspection.audit.file_probes import Access, read_files, write_access
from tripdesk.inspection.audit.knowledge import find_sources
from tripdesk.inspection.audit.replica import TASK, Replica
from tripdesk.inspection.scorecard.split import Split, limit_size
from tripdesk.inspection.silence import quietly

_FILE_NAME = re.compile(r"(?<![\w./-])[\w./-]{1,300}\.[a-z]{2,4}\b")


@dataclass(frozen=True, eq=False)
class Place:
    """Some text that reaches a model."""

    home: str
    """`system prompt`, `memory`, `skill`, `subagent`, `linked file` or `description`."""
    name: str
    """A file's path, or the name of a skill, subagent or tool."""
    text: str

    @property
    def always_on(self) -> bool:
        return self.home in ("system prompt", "memory", "description")

    @property
    def is_listing(self) -> bool:
        """The description of a skill or a tool. Some of these are the library's own words."""
        return self.home == "description"


@dataclass(frozen=True)
class Placement:
    places: list[Place]
    agents: dict[str, Replica] = field(repr=False)
    unexamined: dict[str, str]
    """Why each of the other subagents could not be run."""
    memory_paths: list[str]
    files: dict[str, str]
    """The seeded files, and the Markdown files in every source."""

    def index(self, agent: str = MAIN) -> list[compat.Listed]:
        return _index(self.agents[agent])

    @property
    def skills(self) -> dict[str, str]:
        """The path of each skill in the main agent's index, by name."""
        return {skill.name: skill.path for skill in self.index()}

    def write_access(self, agent: str, paths: list[str]) -> dict[str, Access]:
        with quietly():
            return write_access(self.agents[agent], paths)


def find_placement(
    split: Split | Build, files: Mapping[str, Any] | None = None, **options: Any
) -> Placement:
    if isinstance(split, Split):
        limit_size("The split", split.system_prompt, *split.files.values())
        files = split.files
        split = split.build
    with started(split, files=files, **options) as found:
        agents = {name: agent for name, agent in found.items() if isinstance(agent, Replica)}
        sources = find_sources(agents.values())
        texts = {path: file["content"] for path, file in agents[MAIN].inputs["files"].items()}
        for source in sources:
            texts |= {
                p: data.decode("utf-8", "replace") for p, data in source.files.items() if data
            }
        places = list(_main_places(agents[MAIN]))
        places += [_subagent_place(agent) for name, agent in agents.items() if name != MAIN]
    unexamined = {name: str(why) for name, why in found.items() if name not in agents}
    memory = [source.path for source in sources if source.kind == "memory"]
    return Placement([p for p in places if p.text.strip()], agents, unexamined, memory, texts)


def _main_places(main: Replica) -> Iterator[Place]:
    always = [Place("system prompt", "", main.call.part("system prompt"))]
    always += [Place("memory", path, text) for path, text in _memory(main).items()]
    yield from always
    linked = _follow(main, {"": ("/", "\n".join(place.text for place in always))})
    yield Place("linked file", "", linked[""])
    yield from (Place("skill", name, text) for name, text in _skills(main).items())
    yield from (Place("description", skill.name, skill.description) for skill in _index(main))
    for tool in main.request.tools:
        schema = convert_to_openai_tool(tool).get("function", {})
        yield Place("description", schema.get("name", ""), schema.get("description", ""))


def _subagent_place(agent: Replica) -> Place:
    if agent.name == "general-purpose" and agent.call.part("system prompt") in DEFAULT_PROMPTS:
        return Place("subagent", agent.name, "")  # It has nothing that the main agent lacks.
    # A fork gets its own instructions in its task.
    task = compat.FORK_PREAMBLE.sub("", agent.call.messages[-1].text).removesuffix(TASK)
    prompt = f"{agent.call.part('system prompt')}\n\n{task}"
    linked = _follow(agent, {"": ("/", prompt)})[""]
    texts = [prompt, *_memory(agent).values(), linked, *_skills(agent).values()]
    return Place("subagent", agent.name, "\n\n".join(texts))


def _index(agent: Replica) -> list[compat.Listed]:
    return compat.listed_skills(agent.call.part("skill index"))


def _memory(agent: Replica) -> dict[str, str]:
    pieces = (piece for piece in agent.call.standing if piece.part == "memory")
    return {piece.label: piece.text.strip().removeprefix(piece.label) for piece in pieces}


def _skills(agent: Replica) -> dict[str, str]:
    """The body of each listed skill that the agent can read, and the files that it names."""
    paths = {skill.name: skill.path for skill in _index(agent)}
    texts = read_files(agent, paths.values())
    bodies = {n: (p, compat.skill_body(texts[p])) for n, p in paths.items() if p in texts}
    return {name: f"{bodies[name][1]}\n\n{more}" for name, more in _follow(agent, bodies).items()}


def _follow(agent: Replica, starts: dict[str, tuple[str, str]]) -> dict[str, str]:
    """For each path and text in `starts`, the readable files that it names, directly or not."""
    found: dict[str, dict[str, str]] = {name: {} for name in starts}
    tried = {(name, path) for name, (path, _) in starts.items()}
    tried |= {(name, path) for name in starts for path in agent.call.memory}
    waiting = [(name, path, text) for name, (path, text) in starts.items()]
    while waiting:
        named = dict.fromkeys(
            (name, posixpath.normpath(posixpath.join(posixpath.dirname(near), mention)))
            for name, path, text in waiting
            for mention in _FILE_NAME.findall(text)
            for near in (starts[name][0], path)
        )
        wanted = [pair for pair in named if pair not in tried]
        tried |= set(wanted)
        texts = read_files(agent, {path for _, path in wanted}) if wanted else {}
        waiting = [(name, path, texts[path]) for name, path in wanted if path in texts]
        for name, path, text in waiting:
            found[name][path] = text
    return {name: "\n\n".join(texts.values()) for name, texts in found.items()}
