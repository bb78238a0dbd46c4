"""The exercises of `06_disclosure`."""

import posixpath
import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from deepagents import create_deep_agent
from langchain_core.tools import BaseTool

from tripdesk import compat
from tripdesk.grading.answers import Passed, build, call, describe, exercise, expect, fail
from tripdesk.inspection.probes import ask, marker, reading, seeded
from tripdesk.inspection.xray.record import recording
from tripdesk.inspection.xray.run import Call, Run
from tripdesk.models.practice import PracticeModel
from tripdesk.models.scripted import ScriptedModel

BODY = "/skills/transfer/SKILL.md"
STEPS = ("Take the flight number", "Send the meeting point the evening before")
DOG_RULES = ("rides in a crate", "needs a van", "600 rupees")
LAYERS = ("company", "branch", "clerk")


@exercise("Move the rare case to its own file")
def split(answer: object) -> Passed:
    """Hint: When the rules are in their own file, how will the model know that the file exists,
    and when to read it?
    Hint: Add a second entry, with a path that begins `/skills/transfer/references/`. In the body,
    add a step that says to read that file if the traveller has a dog.
    """
    texts = expect(answer, dict, "a dictionary of texts by path")
    for text in texts.values():
        expect(text, str, "each file's text as a plain string")
    run = ask(_listing("/skills/"), "Hello.", files=seeded(texts), pinned_skills=["transfer"])
    if not (body := run.calls[0].part("skill bodies")):
        fail("steps_lost", f"The skill did not load. Keep its frontmatter, in `{BODY}`.")
    if lost := [step for step in STEPS if not _says(body, step)]:
        fail("steps_lost", f'The body no longer has the step "{lost[0]}". Keep its words.')
    if kept := [rule for rule in DOG_RULES if _says(body, rule)]:
        fail("still_in_body", f'I opened the skill, and its body still says "{kept[0]}".')
    others = {path: text for path, text in texts.items() if path != BODY}
    if lost := [rule for rule in DOG_RULES if not _says("\n".join(others.values()), rule)]:
        fail("rule_lost", f'None of your other files says "{lost[0]}". Move the rules unchanged.')
    for path in (p for p, text in others.items() if any(_says(text, r) for r in DOG_RULES)):
        _is_named(path, body)
    return Passed(
        "The body has both steps and names your new file. The rules about dogs are only in that "
        "file, so they are sent only if the model reads it.",
        not_judged="whether your step makes a model read the file for a dog, and only then.",
    )


def _says(text: str, words: str) -> bool:
    return words.lower() in " ".join(text.lower().split())


def _is_named(path: str, body: str) -> None:
    name = posixpath.basename(path)
    written = re.findall(rf"[\w./-]*{re.escape(name)}", body)
    if not written:
        fail(
            "never_read",
            f"The body does not name `{name}`. The index does not list a skill's other files, so "
            "the model would not know that it exists.",
        )
    meant = [posixpath.normpath(posixpath.join("/skills/transfer", each)) for each in written]
    # A bare name is no path, and the step may give its folder in words.
    folders = posixpath.relpath(path, "/skills/transfer").split("/")[:-1]
    in_words = name in written and set(folders) <= set(re.findall(r"[\w-]+", body))
    if path not in meant and not in_words:
        fail(
            "broken_pointer",
            f"The body names `{written[0]}`. From the skill's folder, that is `{meant[0]}`, but "
            f"your file is `{path}`.",
        )


@exercise("One tool for all your scripts")
def script(answer: object) -> Passed:
    """Hint: What in `split_cost` is fixed, and must now come from `scripts` and `arguments`?
    Hint: Define `run_script` inside `make_runner`, and return it. Check `name not in scripts`
    first. Then put `scripts[name]` and `*arguments` in the command list.
    """
    comment, word, unlisted = marker(), marker(), marker()
    source = f"import sys  # {comment}\nprint('|'.join(sys.argv[1:]).upper())"
    tool = call(answer, scripts={"other": "print()", "shout": source})
    if not (callable(tool) or isinstance(tool, BaseTool)):
        fail("wrong_type", f"`make_runner` must return the tool, and it gave {describe(tool)}.")
    if not isinstance(tool, BaseTool) and not tool.__doc__:
        fail("no_docstring", "The tool has no docstring, which a model needs as its description.")
    name = getattr(tool, "name", None) or tool.__name__

    def use(script: str, *arguments: str) -> Run:
        turn = (name, {"name": script, "arguments": list(arguments)})
        return ask(create_deep_agent(ScriptedModel([turn, "Done."]), [tool]), "Go.")

    plain = use("shout", word)
    if word.upper() not in (result := plain.actions[0].result):
        fail("no_output", "I asked for a script of mine, and its output did not come back:", result)
    if comment in "".join(message.text for message in plain.calls[-1].messages):
        fail("source_sent", "The script ran, but its source code came back too:", result)
    if "A B; C|D" not in (result := use("shout", "a b; c", "d").actions[0].result):
        fail(
            "arguments_changed",
            'I passed `["a b; c", "d"]`, and the script did not get those two arguments. '
            "Give `subprocess.run` a list, and no `shell=True`. The result was:",
            result,
        )
    try:
        result = use(f"print({unlisted!r}.upper())").actions[0].result
    except Exception as error:
        fail("unknown_raises", f"For an unknown name, the tool raised `{type(error).__name__}`.")
    if unlisted.upper() in result:
        fail("runs_anything", "I passed Python code as the name, and the tool ran it.")
    return Passed(
        "My script ran with its arguments unchanged, and only its output reached the model. "
        "An unknown name did not end the run."
    )


@exercise("On the disk and not in the index")
def disk(answer: object) -> str:
    """Hint: Which backend does this agent have, and where does that backend look?
    Hint: Pass a `FilesystemBackend` whose root is `folder`. The source is then a path below that
    root, so it no longer has `folder` in it.
    """
    name, word = marker().lower(), marker()
    with TemporaryDirectory() as outside:
        folder = Path(outside, "project").resolve()
        file = folder / "desk" / "runbooks" / name / "SKILL.md"
        file.parent.mkdir(parents=True)
        file.write_text(_skill(name, word), encoding="utf-8")
        (folder.parent / "outside.md").write_text(secret := marker(), encoding="utf-8")
        index = ask(build(answer, model=ScriptedModel(["Hi."]), folder=str(folder)), "Hi.").calls[0]
        if name not in index.skills:
            seen = "I put a skill in `desk/runbooks/` on the disk, and it was not in the index."
            if "files" in index.state:
                fail("no_backend", seen, cause="The default backend holds only seeded files.")
            cause = "A source is a path inside the backend, where `/` means `root_dir`."
            fail("wrong_source", seen, cause=cause)
        path = next(each.path for each in compat.listed_skills(index.system) if each.name == name)
        beyond = [(folder.parent / "outside.md").as_posix(), "/outside.md", "../outside.md"]
        model = ScriptedModel([[reading(each) for each in (path, *beyond)], "Done."])
        body, *others = ask(build(answer, model=model, folder=str(folder)), "Hi.").actions
    if any(secret in action.result for action in others):
        fail(
            "whole_disk",
            "The skill is listed, but the agent also read a file that I put outside `folder`.",
            cause="Use `folder` as the backend's `root_dir`, with `virtual_mode=True`.",
        )
    if word not in body.result:
        fail("unreadable", "The skill is listed, but `read_file` could not open it.", body.result)
    return (
        "The skill on disk was listed and opened. A file that I put outside `folder` was not read."
    )


@exercise("Three layers")
def layers(answer: object) -> str:
    """Hint: Which end of the list wins? And is each path written exactly as the backend has it?
    Hint: Go from the most general source to the most specific, and begin each with a slash.
    """
    paths = list(answer) if isinstance(answer, tuple) else expect(answer, list, "a list of paths")
    own = {layer: marker().lower() for layer in LAYERS}
    held = {"company": ["refunds", "visas"], "branch": ["refunds", "visas"], "clerk": ["refunds"]}
    texts = {
        f"/{layer}/{name}/SKILL.md": _skill(name)
        for layer in LAYERS
        for name in [*held[layer], own[layer]]
    }
    first = ask(_listing(*paths), "Hello.", files=seeded(texts)).calls[0]
    for layer in (layer for layer in LAYERS if own[layer] not in first.skills):
        tried = f"I put a new skill in `/{layer}/`, and it was not listed."
        if layer in paths or f"{layer}/" in paths:
            fail("no_slash", tried, cause="This backend needs a slash at the start of a path.")
        fail("layer_missing", tried, cause="List that folder as a source.")
    winners = {skill.name: skill.path for skill in compat.listed_skills(first.system)}
    for name, layer in {"visas": "branch", "refunds": "clerk"}.items():
        if not winners[name].startswith(f"/{layer}/"):
            fail(
                "wrong_order",
                f"The {layer} has its own `{name}`, but the index lists `{winners[name]}`.",
                cause="A later source replaces an earlier one.",
            )
    return "All three sources were listed, and the most specific version of each skill won."


@exercise("A slash command of your own")
def slash(answer: object) -> str:
    """Hint: Where in the text does the skill's name end, and which key of the input takes it?
    Hint: Cut off `/skill:` and split at the first space. `pinned_skills` takes a list of names.
    """
    # The name begins with letters of the prefix, which `lstrip("/skill:")` would eat.
    name, word, question = f"ski-{marker().lower()}", marker(), f"Is {marker()} too late?"
    texts = {f"/skills/{name}/SKILL.md": _skill(name, word)}
    inputs, first = _typed(answer, f"/skill:{name} {question}", texts)
    if word not in first.part("skill bodies"):
        if isinstance(pins := inputs.get("pinned_skills"), str):
            fail("not_a_list", "`pinned_skills` is a string, so nothing was pinned. Use a list.")
        if not pins:
            fail("not_pinned", "I typed a slash command, and your input had no `pinned_skills`.")
        fail(
            "wrong_name",
            f"I asked for the skill `{name}`, and you pinned `{pins}`. "
            "A name that is not exact is ignored.",
        )
    if question not in first.part("conversation"):
        fail(
            "question_lost",
            f'The skill arrived, but not the whole question, "{question}". The model got:',
            first.part("conversation"),
        )
    ordinary = f"{name} and /skill:{name} are new to me."
    _, first = _typed(answer, ordinary, texts)
    if first.part("skill bodies") or ordinary not in first.part("conversation"):
        fail("ordinary_text", "Text that does not begin with `/skill:` must go through unchanged.")
    return "The body was in the first request, so no model call was needed to open it."


def _typed(answer: object, text: str, texts: dict[str, str]) -> tuple[dict[str, Any], Call]:
    inputs = expect(call(answer, text=text), dict, "your function to return a dictionary")
    agent: Any = create_deep_agent(ScriptedModel(["Noted."]), skills=["/skills/"])
    with recording() as run:
        agent.invoke(inputs | {"files": seeded(texts)})
    return inputs, run.calls[0]


def _listing(*sources: str) -> Any:
    return create_deep_agent(PracticeModel(), skills=list(sources))


def _skill(name: str, body: str = "Ask.") -> str:
    return f"---\nname: {name}\ndescription: Use for {name}.\n---\n{body}\n"


MISTAKES = {
    "steps_lost": "The two main steps no longer arrive for every task.",
    "broken_pointer": "The body points to a file that does not exist.",
    "still_in_body": "The rules on dogs are still in the skill's body.",
    "always_read": "The reference file was read for a task that does not need it.",
    "rule_lost": "The reference file lacks one of the rules.",
    "never_read": "The body does not lead the model to the reference file.",
    "no_docstring": "The tool has no docstring.",
    "no_output": "The tool does not return the script's output.",
    "source_sent": "The tool returns the script's source code.",
    "arguments_changed": "The script's arguments are joined, or pass through a shell.",
    "unknown_raises": "The tool raises an error for an unknown script.",
    "runs_anything": "The tool runs code that is not in the list of scripts.",
    "no_backend": "The agent has the default backend, so it cannot see the disk.",
    "wrong_source": "The source is not the skills' path inside the backend.",
    "whole_disk": "The backend reaches beyond the project's folder.",
    "unreadable": "The skill was listed, but could not be read.",
    "no_slash": "A source's path lacks its first slash.",
    "layer_missing": "One of the three sources is missing.",
    "wrong_order": "The sources are in the wrong order, so the wrong skill wins.",
    "not_a_list": "`pinned_skills` is a string, not a list.",
    "not_pinned": "The slash command pinned no skill.",
    "wrong_name": "The pinned name is not the name that was typed.",
    "question_lost": "The question after the command did not arrive whole.",
    "ordinary_text": "Text with no slash command was changed, or pinned a skill.",
}
