"""The exercises of `08_subagents`."""

from typing import Any

from deepagents import create_deep_agent

from tripdesk.compat import NO_MEMORY
from tripdesk.grading.answers import Passed, build, exercise, expect, fail, invoked, permissions
from tripdesk.grading.permission_probes import (
    agent_access,
    among,
    is_inside,
    look_alikes,
    paths_matching,
    paths_outside,
    paths_under,
    rules_access,
)
from tripdesk.grading.requirements import all_met
from tripdesk.inspection.probes import ask, marker, seeded, skill_file, stored
from tripdesk.inspection.xray.run import Call, Run
from tripdesk.models.offline import ToolUse
from tripdesk.models.scripted import ScriptedModel

MEMORY = "/AGENTS.md"


@exercise("The reviewer with nothing to check")
def rules(answer: object) -> Passed:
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
    return Passed(
        "A `memory` key in a spec is ignored. The reviewer needs middleware of its own, "
        "on the backend that holds the file.",
        not_judged="whether a language model would obey the rules. I saw only that they arrive.",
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
    given, folder = permissions(answer), "/skills/reviewer/"
    skills = [*paths_under("/skills/planner/"), *paths_under("/skills/"), *look_alikes(folder)]
    skills += [path for path in paths_matching(given) if path.startswith("/skills/")]
    others = [path for path in skills if not is_inside(path, folder)]
    own = paths_under(folder) + [path for path in skills if path.startswith(folder)]
    elsewhere = paths_outside("/skills/", rules=given)
    access = rules_access(given, own + others + elsewhere)
    if opened := among(access.readable, others):
        fail(
            "others_open",
            f"I had the reviewer read `{opened[0]}`, and your rules allowed it.",
            cause="A path that no rule matches is allowed. One rule must deny reading all of "
            "`/skills/**`, and no earlier rule may allow this path.",
        )
    if refused := among(access.unreadable, own):
        said = f"The reviewer was not allowed to read `{refused[0]}`, in its own folder."
        allows_first = sorted(given, key=lambda rule: rule.mode != "allow")
        if rules_access(allows_first, refused[:1]).readable:
            fail("own_closed", said, cause="One rule allows it, but a denial matches first.")
        fail(
            "allow_misses",
            said,
            cause="No rule that allows reading matches it. End the path in `**`: a folder's path "
            "alone matches none of its files, and one `*` stops at a slash.",
        )
    if refused := among(access.unreadable, elsewhere):
        said = f"The reviewer was not allowed to read `{refused[0]}`."
        fail("too_wide", said, cause="Deny only what is under `/skills/`.")
    return "The narrow allow comes before the wide deny, so a new agent's folder is closed already."


@exercise("The reviewer that rewrote the rules")
def unlocked(answer: object) -> Passed:
    """Hint: When the reviewer writes to `/AGENTS.md`, which list is consulted, and which rule
    matches first?
    Hint: The reviewer's list needs `protect` too, ahead of any rule that allows the same path.
    """
    skills, verdict = paths_under("/skills/"), "/verdict.md"
    rest = [verdict, *skills, *(path for path in paths_outside("/skills/") if path != MEMORY)]

    def make(model: object) -> Any:
        return build(answer, model=model)

    reviewer = agent_access(make, [MEMORY, verdict, *skills], "reviewer")
    planner = agent_access(make, [MEMORY, *rest])
    return all_met(
        [
            reviewer.denies(
                "write",
                [MEMORY],
                "The reviewer must not write the rules.",
                "still_open",
                "Only the reviewer's own list counts, and the first rule that matches decides.",
            ),
            reviewer.allows(
                "write", [verdict], "It must be able to write a verdict.", "no_verdict"
            ),
            reviewer.denies("read", skills, "It must not read `/skills/`.", "peeking"),
            planner.denies(
                "write", [MEMORY], "The planner must not write the rules.", "planner_open"
            ),
            planner.allows(
                "read", [MEMORY, *rest], "It must be able to read any file.", "planner_shut_out"
            ),
            planner.allows(
                "write", rest, "It must be able to write any other file.", "planner_locked"
            ),
        ],
        "The parent's rule is repeated in the reviewer's list, where nothing matches before it.",
    )


def _task(name: str) -> ToolUse:
    return "task", {"subagent_type": name, "description": "Look this over."}


def _delegating(name: str) -> ScriptedModel:
    """A model that starts one subagent, which replies at once."""
    return ScriptedModel([_task(name), "Looked.", "Done."])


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


MISTAKES = {
    "default_backend": "Some middleware is on the default backend, not the agent's.",
    "rules.planner_lost": "The planner lost its own memory.",
    "own_skill.planner_lost": "The planner no longer lists its own skill.",
    "not_memory": "The rules reached the subagent in its prompt, not as memory.",
    "not_found": "The subagent's memory middleware did not find the file.",
    "no_middleware": "The subagent has no `MemoryMiddleware`.",
    "not_listed": "The reviewer does not list its skill.",
    "shared_source": "Both skills are in one source, so an agent lists the other's.",
    "renamed": "The subagent is not named `general-purpose`.",
    "not_a_list": "`middleware` is not a list.",
    "not_built": "`middleware` holds a class, not an object.",
    "skills_lost": "The subagent was given no skill source.",
    "others_open": "The reviewer could read files in `/skills/` that are not its own.",
    "own_closed": "The rule that denies comes before the rule that allows.",
    "allow_misses": "No rule that allows reading matches all the reviewer's files.",
    "too_wide": "The rules also close files outside `/skills/`.",
    "still_open": "The reviewer can still write to `/AGENTS.md`.",
    "no_verdict": "The reviewer cannot write its verdict.",
    "peeking": "The reviewer can read the planner's skills.",
    "planner_open": "The planner can write to `/AGENTS.md`.",
    "planner_shut_out": "The planner can no longer read some files.",
    "planner_locked": "The planner can no longer write some files.",
}
