"""The exercises of `06_disclosure`."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from deepagents import create_deep_agent

from tripdesk import compat
from tripdesk.grading.answers import build, call, exercise, expect, fail
from tripdesk.inspection.probes import ask, marker, seeded
from tripdesk.inspection.xray.record import recording
from tripdesk.inspection.xray.run import Call, Run
from tripdesk.models.practice import PracticeModel
from tripdesk.models.scripted import ScriptedModel

WITH_DOG, WITHOUT = "Noon on Friday, with my pet dog", "Noon on Friday"
STEPS, DOG_RULES = ("flight number", "meeting point"), ("crate", "van", "600")
LAYERS = ("company", "branch", "clerk")


@exercise("Move the rare case down a level")
def split(answer: object) -> str:
    """Hint: Once the rules are in a file of their own, how will the model learn that it exists, and
    when to read it?
    Hint: Add a second entry, whose path begins `/skills/transfer/references/`. In the body, leave
    one sentence that says to read that file if there is a dog.
    """
    texts = expect(answer, dict, "a dictionary of texts by path")
    for text in texts.values():
        expect(text, str, "each file's text as a plain string")
    agent = _listing("/skills/")
    # Pinned, so that neither task needs the skill's own words, which a fair pointer may use too.
    inputs = {"files": seeded(texts), "pinned_skills": ["transfer"]}
    plain, dog = (ask(agent, task, None, **inputs) for task in (WITHOUT, WITH_DOG))
    if not all(_sent(plain, STEPS) + _sent(dog, STEPS)):
        fail(
            "steps_lost",
            "The two numbered steps no longer arrive for both tasks. Keep them, and the "
            "frontmatter, in `/skills/transfer/SKILL.md`.",
        )
    if lost := next((action for action in dog.actions if action.failed), None):
        fail(
            "broken_pointer",
            f"The model followed your pointer to `{lost.args['file_path']}`, and no file has that "
            "path. A pointer starts from the skill's own folder. Your files are:",
            "\n".join(texts),
        )
    if any(_sent(plain, DOG_RULES)):
        if not plain.actions:
            fail("still_in_body", f'For "{WITHOUT}", the body still brought a rule on dogs.')
        fail(
            "always_read",
            f'For "{WITHOUT}", the model read the reference too. The sentence that names the '
            'file must itself say when to read it, with "if", "when" or "for".',
        )
    if not all(_sent(dog, DOG_RULES)):
        if dog.actions:
            fail("rule_lost", "The model read your reference, but not all three rules are in it.")
        fail(
            "never_read",
            f'For "{WITH_DOG}", the model read only the body. Other files are not listed anywhere, '
            "so a step must name the file as `references/...`, with the word dog in its condition.",
        )
    return (
        "The body keeps what every transfer needs, and a pointer. "
        "The rules on dogs can now grow to any length at no cost to anyone else."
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
        agent = build(answer, model=PracticeModel(), folder=str(folder))
        run = ask(agent, name)
    first = run.calls[0]
    if name not in first.skills:
        if "files" in first.state:
            fail(
                "no_backend",
                "I wrote a skill to the disk, and the index was empty. This agent has the default "
                "backend, which holds only what is seeded.",
            )
        fail(
            "wrong_source",
            "The agent has a backend now, and the index is still empty. A source is a path inside "
            "the backend, where `/` means `root_dir`. Is `folder` in your path twice?",
        )
    if "/project/desk/" in first.part("skill index").replace("\\", "/"):
        fail(
            "whole_disk",
            "The skill is listed, but its path shows that the agent's files reach beyond `folder`. "
            "Root the backend at `folder`, with `virtual_mode=True`.",
        )
    if not all(_sent(run, (word,))):
        fail("unreadable", "The skill is listed, but the model could not read it.", run.reply)
    return "The backend says which disk folder is `/`, and the source is a path below that."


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
            fail("no_slash", f"{tried} This backend needs the slash at the start of a path.")
        fail("layer_missing", f"{tried} List the folder that holds skill folders as a source.")
    winners = {skill.name: skill.path for skill in compat.listed_skills(first.system)}
    for name, layer in {"visas": "branch", "refunds": "clerk"}.items():
        if not winners[name].startswith(f"/{layer}/"):
            fail(
                "wrong_order",
                f"The {layer} has its own `{name}`, but the index lists `{winners[name]}`. "
                "A later source replaces an earlier one.",
            )
    return "General first and specific last: each layer replaces only the names that it repeats."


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
    return "The body was in the very first request, with no call spent on opening it."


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


def _sent(run: Run, phrases: tuple[str, ...]) -> list[bool]:
    """Whether each phrase reached the model from a skill's files."""
    read = run.calls[-1].part("skill bodies").lower()
    return [phrase.lower() in read for phrase in phrases]


MISTAKES = {
    "steps_lost": "The two main steps no longer arrive for every task.",
    "broken_pointer": "The body points to a file that does not exist.",
    "still_in_body": "The rules on dogs are still in the skill's body.",
    "always_read": "The reference file was read for a task that does not need it.",
    "rule_lost": "The reference file lacks one of the rules.",
    "never_read": "The reference file was not read for a task that needs it.",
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
