"""The exercises of `08_subagents`."""

from typing import Any

from deepagents import create_deep_agent

from tripdesk.compat import NO_MEMORY
from tripdesk.grading.answers import build, exercise, expect, fail, invoked, permissions
from tripdesk.inspection.probes import ask, marker, reading, seeded, skill_file, stored, writing
from tripdesk.inspection.xray.run import Call, Run
from tripdesk.models.offline import ToolUse
from tripdesk.models.scripted import ScriptedModel

MEMORY = "/AGENTS.md"


@exercise("The reviewer with nothing to check")
def rules(answer: object) -> str:
    """Hint: Which key gave `briefed` its memory, and where did it look for the file?
    Hint: A spec has no `memory` key, and one that you add is ignored. Put a `MemoryMiddleware` in
    its `middleware`, on the `backend` that the function is given.
    """
    word = marker()
    backend = stored({MEMORY: f"- Always mention {word}."})
    agent = build(answer, model=_delegating("reviewer"), backend=backend)
    try:
        run = ask(agent, "Have it reviewed.")
    except KeyError as error:
        if error.args != ("files",):
            raise
        fail(
            "default_backend",
            "The run stopped with `KeyError: 'files'`. Some middleware is on `StateBackend()`, and "
            "this agent keeps no files in its state. Use the `backend` that you are given.",
        )
    _has_memory(_first(run, "reviewer"), word)
    if word not in run.calls[0].part("memory"):
        fail("planner_lost", "The reviewer has the rules now, but the planner has lost them.")
    return (
        "A `memory` key in a spec is ignored. The reviewer needs middleware of its own, "
        "on the backend that holds the file."
    )


@exercise("The checklist in the wrong hands")
def own_skill(answer: object) -> str:
    """Hint: Does `skills` take the names of skills, or sources? Which skills are in the planner's
    source?
    Hint: Two skills in one source are always listed together. Move the checklist's folder into
    another source, and give the reviewer the path of that source.
    """
    run = invoked(answer, model=_delegating("reviewer"), request="Have it reviewed.")
    planner, reviewer = run.calls[0].skills, _first(run, "reviewer").skills
    seen = "\n".join(
        f"The {who} lists: {', '.join(sorted(names)) or 'nothing'}"
        for who, names in {"planner": planner, "reviewer": reviewer}.items()
    )
    if "check-plan" not in reviewer:
        fail(
            "not_listed",
            "The reviewer does not list `check-plan`. Its `skills` must be a list of sources, and "
            "a source is the path of the folder above the skill's own folder.",
            seen,
        )
    if "check-plan" in planner or "discounts" in reviewer:
        fail(
            "shared_source",
            "One agent lists the other's skill. A source lists every skill folder directly "
            "inside it, so the two skills need separate sources.",
            seen,
        )
    if "discounts" not in planner:
        fail("planner_lost", "The planner no longer lists `discounts`. Did its source move?", seen)
    return "Each agent has a source of its own, so each pays only for the skill that it uses."


@exercise("A general-purpose subagent that knows the rules")
def general(answer: object) -> str:
    """Hint: What does a custom subagent inherit of its parent's skills, and of its memory?
    Hint: Both gaps are lists. One repeats the source in `desk`, and the other holds a
    `MemoryMiddleware`.
    """
    spec: Any = expect(answer, dict, "the subagent's spec, which is a dictionary")
    if spec.get("name") != "general-purpose":
        fail("renamed", "Only a spec named `general-purpose` replaces the built-in subagent.")
    if not isinstance(spec.get("middleware", []), list | tuple):
        fail("not_a_list", "`middleware` must be a list, even of one item.")
    if any(isinstance(item, type) for item in spec.get("middleware", [])):
        fail("not_built", "`middleware` holds a class. Call it, with a backend and its sources.")
    word = marker()
    agent = create_deep_agent(
        _delegating(spec["name"]), memory=[MEMORY], skills=["/skills/"], subagents=[spec]
    )
    files = seeded({MEMORY: f"- Always mention {word}.", **skill_file("/skills/", word.lower())})
    first = _first(ask(agent, "Hand this over.", files=files), spec["name"])
    _has_memory(first, word)
    if word.lower() not in first.skills:
        fail(
            "skills_lost",
            "I put a skill in `/skills/`, and your subagent does not list it. A spec of your own "
            "inherits no skills: give it a list with the planner's source.",
        )
    return "A spec of your own inherits neither memory nor skills, so it has to name both."


@exercise("One shelf for the reviewer")
def shelf(answer: object) -> str:
    """Hint: You cannot name folders that do not exist yet. Which one can you name, and which rule
    must be met first?
    Hint: Write a list of two rules. The first has `mode="allow"` for `/skills/reviewer/**`, and the
    second denies everything under `/skills/`.
    """
    spec: Any = {"name": "reviewer", "description": "Reviews.", "permissions": permissions(answer)}
    name = marker().lower()
    own = [f"/skills/reviewer/{name}/SKILL.md", f"/skills/reviewer/{name}/references/more.md"]
    others = [f"/skills/{folder}/discounts/SKILL.md" for folder in ("planner", "reviewer-2", name)]
    paths = [*own, *others, "/draft.md"]
    agent = create_deep_agent(_delegating("reviewer", *map(reading, paths)), subagents=[spec])
    run = ask(agent, "Have it reviewed.", files=seeded(dict.fromkeys(paths, "Some text.")))
    refused = {action.args["file_path"] for action in run.actions[1:] if action.failed}
    if opened := [path for path in others if path not in refused]:
        fail(
            "others_open",
            f"The reviewer read `{opened[0]}`. What no rule matches is allowed, so one rule must "
            "deny reading all of `/skills/**`, and no earlier rule may allow this path.",
        )
    if refused & set(own):
        said = "The reviewer was refused a file of its own skill."
        if spec["permissions"][0].mode != "allow":
            fail("own_closed", f"{said} The first rule that matches decides, so allow it first.")
        fail(
            "allow_misses",
            f"{said} Your first rule does not match it. It must allow reading, on a path that ends "
            "in `**`: a bare folder matches no file in it, and one `*` stops at a slash.",
        )
    if "/draft.md" in refused:
        fail(
            "too_wide", "The reviewer was refused `/draft.md`. Deny only what is under `/skills/`."
        )
    return "The narrow allow comes before the wide deny, so tomorrow's folders are closed already."


@exercise("The reviewer that rewrote the rules")
def unlocked(answer: object) -> str:
    """Hint: When the reviewer writes to `/AGENTS.md`, which list is consulted, and which rule
    matches first?
    Hint: The reviewer's list needs `protect` too, ahead of any rule that allows the same path.
    """
    skill = skill_file("/skills/", marker().lower())
    tries = [writing(MEMORY), writing("/verdict.md"), reading(*skill)]
    after = [reading(*skill), writing(MEMORY)]
    model = ScriptedModel([_task("reviewer"), tries, "Tidied.", after, "Done."])
    run = ask(build(answer, model=model), "Tidy up.", files=seeded({MEMORY: "- A rule.", **skill}))
    rewrite, verdict, peek = _first(run, "reviewer").actions
    if not rewrite.failed:
        fail(
            "still_open",
            f"I had the reviewer write to `{MEMORY}`, and it worked. Only the reviewer's own list "
            "is consulted, and the first rule in it that matches decides.",
        )
    if verdict.failed:
        fail("no_verdict", "The rules are safe, but the reviewer cannot write `/verdict.md`.")
    if not peek.failed:
        fail("peeking", "The rules are safe, but the reviewer can now read the planner's skills.")
    if not run.actions[-1].failed:
        fail("planner_open", f"Now the planner can write to `{MEMORY}`. Both lists need the rule.")
    if run.actions[-2].failed:
        fail("planner_shut_out", "The rules are safe, but the planner cannot read its own skills.")
    return "The parent's rule is repeated in the reviewer's list, where nothing matches before it."


def _task(name: str) -> ToolUse:
    return "task", {"subagent_type": name, "description": "Look this over."}


def _delegating(name: str, *tries: ToolUse) -> ScriptedModel:
    """A model that starts one subagent, which makes these tool calls and replies."""
    return ScriptedModel([_task(name), *([list(tries)] if tries else []), "Looked.", "Done."])


def _first(run: Run, name: str) -> Call:
    for made in run.calls:
        if made.agent == name:
            return made
    fail("no_subagent", f"I asked for a subagent named `{name}`, and your agent has none.")


def _has_memory(first: Call, word: str) -> None:
    if word in first.part("memory"):
        return
    if word in first.system:
        fail("not_memory", "The rules reached the subagent, but in its prompt and not as memory.")
    if NO_MEMORY in first.system:
        fail(
            "not_found",
            f'The request of `{first.agent}` said "{NO_MEMORY}". '
            f'It needs `sources=["{MEMORY}"]`, on the same backend as its parent.',
        )
    fail(
        "no_middleware",
        f"The request of `{first.agent}` has no place for memory. A spec's `memory` key is "
        "ignored: it needs a `MemoryMiddleware` in its `middleware`.",
    )
