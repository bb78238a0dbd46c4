"""The files of a project that runs an agent without this package."""

import base64
import json
import re
import sys
import tempfile
from collections.abc import Iterable, Mapping
from importlib.metadata import packages_distributions, version
from pathlib import Path
from string import Template
from typing import Any

from tripdesk.data import read_data, read_yaml
from tripdesk.errors import TripDeskError
from tripdesk.files import first_clash, is_safe
from tripdesk.inspection.audit.examine import MAIN, Agents, started
from tripdesk.inspection.audit.replica import Replica
from tripdesk.inspection.audit.seeding import starting_files
from tripdesk.inspection.scorecard.split import read_files, read_split
from tripdesk.models.choose import DEFAULT_HOSTED
from tripdesk.project.code import AGENT, TOOLS, Writer

_REQUIREMENTS = (
    "deepagents",
    "langchain-groq",
    "langchain-openai",
    "pytest",
    "python-dotenv",
    "pyyaml",
)
_SUPPLIED = {"deepagents", "langchain", "langchain_core", "langgraph", "pydantic", "yaml"}
_OWN = {"agent.py", "tools.py", "wrappers.py", "runner.py", "catalog.json", "readme.md", "tests"}
_OWN |= {"pytest.ini", "requirements.txt", "__pycache__"}
_DOCSTRINGS = {
    AGENT: 'The agent. Ask it something with: python agent.py "Your task" ',
    TOOLS: "The agent's tools.",
}
_WRAPPERS = "Short forms of the instructions that deepagents adds to every request."
_SEED_IMPORTS = (
    ("base64", ""),
    ("pathlib", "Path"),
    ("deepagents.backends.utils", "create_file_data"),
)


def template(name: str) -> str:
    return read_data(f"project/{name}.txt", shipped=True)


def project_files(agent: Any, files: object) -> tuple[dict[str, bytes], Agents]:
    """Each file's content by its path in the project, and the agents that it must give.

    `agent` is a dictionary of settings, or a `build` function.
    """
    if files is None:
        files = starting_files(agent)
    texts = read_files(files)
    assert isinstance(files, Mapping)
    _check_paths(files)
    settings = None if callable(agent) else read_split(agent, {})
    with started(settings.build if settings else agent, files=texts) as agents:
        pass
    writer = Writer()
    for tool in _own_tools(agents, agent):
        writer.expression(tool, TOOLS)
    if settings:
        body = _SETTINGS.format(writer.expression(settings.settings, AGENT))
        writer.modules[AGENT].imports.add(("deepagents", "create_deep_agent"))
    else:
        name = writer.reference(agent, AGENT)
        body = "" if name == "build" else f"build = {name}\n\n\n"
    code = _modules(writer, body, sorted({path.split("/")[1] for path in files}))
    _refuse_secrets(writer.variables | {"settings": body})
    _compare(code, texts, agents)
    code["requirements.txt"] = requirements(
        s for m in writer.modules.values() for s, _ in m.imports
    )
    code["README.md"] = Template(template("README.md")).substitute(model=DEFAULT_HOSTED)
    knowledge = {path[1:]: _content(texts.get(path, file)) for path, file in files.items()}
    return {name: _content(text) for name, text in code.items()} | knowledge, agents


_SETTINGS = (
    "SETTINGS = {}\n\n\ndef build(model):\n    return create_deep_agent(model, **SETTINGS)\n\n\n"
)


def requirements(modules: Iterable[str] = ()) -> str:
    """What the project itself needs, and the packages of these modules, as installed here."""
    tops = {re.split(r"[. ]", module)[0] for module in modules}
    others = tops - _SUPPLIED - sys.stdlib_module_names - {AGENT, TOOLS, "wrappers"}
    packages = packages_distributions() if others else {}
    names = {*_REQUIREMENTS, *(name.lower() for top in others for name in packages.get(top, ()))}
    return "".join(f"{name}=={version(name)}\n" for name in sorted(names))


def _own_tools(agents: Agents, build: Any) -> list[Any]:
    """The functions that go to tools.py. One that is defined inside `build` stays there."""
    tools = []
    for agent in (agent for agent in agents.values() if isinstance(agent, Replica)):
        for tool in agent.own_tools:
            function = getattr(tool, "func", None) or getattr(tool, "coroutine", None)
            if function and not (callable(build) and "<" in getattr(function, "__qualname__", "<")):
                tools.append(function)
    return tools


def _modules(writer: Writer, body: str, knowledge: list[str]) -> dict[str, str]:
    for name in {"HERE", "KNOWLEDGE", "seed"} & writer.names.keys():
        raise TripDeskError(f"The project needs the name `{name}` for itself. Rename yours.")
    ending = Template(template("agent.py")).substitute(
        knowledge=writer.expression(knowledge, AGENT)
    )
    texts = {name: writer.text(name) for name in list(writer.modules) if name != AGENT}
    texts[AGENT] = f"{writer.text(AGENT, *_SEED_IMPORTS)}\n\n{body}{ending}"
    code = {
        f"{n}.py": f'"""{_DOCSTRINGS.get(n, _WRAPPERS)}"""\n\n{text}' for n, text in texts.items()
    }
    if "catalog.json" in code.get("tools.py", "") and "search_travel" in writer.names:
        code["catalog.json"] = json.dumps(read_yaml("catalog.yaml"), indent=2) + "\n"
    return code


def _refuse_secrets(variables: dict[str, str]) -> None:
    """A variable's value is written out, even if the notebook took it from the environment."""
    from tripdesk.redaction import redact  # Slow to import.

    cleaned = redact(list(variables.values()))
    for (name, code), clean in zip(variables.items(), cleaned, strict=True):
        if code != clean:
            raise TripDeskError(
                f"`{name}` seems to hold a key or a password, which would be written into the "
                "project. Read it from `os.environ` inside the function that needs it. "
                "Nothing was written."
            )


def _compare(code: dict[str, str], files: dict[str, str], expected: Agents) -> None:
    """Run the generated code, so that a project which differs from the agent is never written."""
    with tempfile.TemporaryDirectory() as scratch:
        for name, text in code.items():
            Path(scratch, name).write_bytes(_content(text))
        try:
            with started(Path(scratch, "agent.py"), files=files) as found:
                names = dict.fromkeys([*expected, *found])
                different = [n for n in names if _given(found.get(n)) != _given(expected.get(n))]
        except TripDeskError as error:
            raise TripDeskError(
                f"The exported code does not run, so nothing was written. {error}"
            ) from None
    if different:
        whose = "the main agent" if different[0] == MAIN else f"`{different[0]}`"
        raise TripDeskError(
            f"The exported code does not give {whose} the same tools, memory and skills, so "
            "nothing was written. Write a function `build(model)` that makes the whole agent, "
            "and export that."
        )


def _given(agent: object) -> object:
    if not isinstance(agent, Replica):
        return agent is None
    return agent.call.part("tool schemas"), agent.call.memory, agent.call.skills


def _content(file: Any) -> bytes:
    if isinstance(file, Mapping):
        file = (
            file["content"]
            if isinstance(file["content"], bytes)
            else base64.b64decode(file["content"])
        )
    try:
        return file if isinstance(file, bytes) else str(file).encode()
    except UnicodeError as error:
        raise TripDeskError(f"A file has a character that cannot be saved: {error}") from None


def _check_paths(files: Iterable[str]) -> None:
    for path in files:
        if not (path.startswith("/") and is_safe(path[1:], windows=True)):
            raise TripDeskError(
                f"{path!r} cannot be a file in the project. Use a path like /skills/refunds/"
                "SKILL.md: a slash, then names that begin with a letter or digit."
            )
        if (top := path.split("/")[1]).casefold() in _OWN:
            raise TripDeskError(f"The project needs the name {top} for itself. Rename {path}.")
    if clash := first_clash(path.casefold() for path in files):  # Most disks ignore case.
        raise TripDeskError(f"Two paths would both be {clash} on disk. Rename one.")
