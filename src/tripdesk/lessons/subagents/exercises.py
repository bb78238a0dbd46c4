"""The exercises of `08_subagents`."""

from typing import Any

from deepagents import create_deep_agent

from tripdesk.compat import NO_MEMORY
from tripdesk.grading import answers, builds
from tripdesk.grading.answers import Passed, exercise, expect, fail, invoked, permissions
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
from tripdesk.lessons.subagents import incident, planner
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
    agent = answers.build(answer, model=_delegating("reviewer"), backend=backend)
    try:
        run = ask(agent, "Have it reviewed.")
    except KeyError as error:
        if error.args != ("files",):
            raise
        fail(
            "default_backend",
            "The run stopped with `KeyError: 'files'`.",
            cause="Is some middleware on `StateBackend()`? This agent keeps no files in its state. "
            "Use the `backend` that you are given.",
        )
    _has_memory(_first(run, "reviewer"), word)
    if word not in run.calls[0].part("memory"):
        fail("planner_lost", "The reviewer has the rules as memory, but the planner does not.")
    return Passed(
        "I put a new rule in the backend, and it reached both agents as memory.",
        not_judged="whether a language model would obey the rules. I saw only that they arrive.",
    )


@exercise("The checklist in the wrong index", optional=True)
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
            "The reviewer does not list `check-plan`.",
            seen,
            cause="Its `skills` must be a list of sources. A source is the path of the folder "
            "above the skill's own folder.",
        )
    if "check-plan" in planner or "discounts" in reviewer:
        fail(
            "shared_source",
            "One agent lists the other's skill.",
            seen,
            cause="Every skill folder directly inside a source is listed, so the two skills need "
            "separate sources.",
        )
    if "discounts" not in planner:
        fail("planner_lost", "The planner does not list `discounts`.", seen, cause="Did it move?")
    return "Each agent lists its own skill, and is not sent the description of the other one."


@exercise("An agent for an on-call team")
def on_call(answer: object) -> Passed:
    """Hint: How many subagents does your agent have, if you count the built-in one? What does each
    get when its spec has no `tools` key?
    Hint: Give `investigator` its own `tools` and `middleware` lists. Then replace the built-in
    subagent: add a second spec, named `general-purpose`, with a `tools` list of its own.
    """
    return all_met(
        incident.requirements(answer),
        "I had each agent try both tools. Only the main agent could roll back, and nothing got "
        "past `record`.",
    )


@exercise("A general-purpose subagent that knows the rules", optional=True)
def general(answer: object) -> str:
    """Hint: What does a custom subagent inherit of its parent's skills, and of its memory?
    Hint: Both gaps are lists. One repeats the planner's source, and the other holds a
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
            "I put a skill in `/skills/`, and your subagent does not list it.",
            cause="Your own spec inherits no skills. Give it a list with the planner's source.",
        )
    return "Your subagent was sent the planner's memory, and listed the planner's skill."


@exercise("One folder for the reviewer", optional=True)
def shelf(answer: object) -> str:
    """Hint: You cannot name folders that do not exist yet. Which one can you name, and which rule
    must come first?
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
    return (
        f"I had the reviewer read {len(access.readable) + len(access.unreadable)} paths. "
        "Only those in the rest of `/skills/` were denied, including folders that do not exist yet."
    )


@exercise("Protect the house rules")
def unlocked(answer: object) -> Passed:
    """Hint: When the reviewer writes to `/AGENTS.md`, which list is used, and which rule
    matches first?
    Hint: The reviewer's list needs `protect` too, ahead of any rule that allows the same path.
    """
    skills, verdict = paths_under("/skills/"), "/verdict.md"
    rest = [verdict, *skills, *(path for path in paths_outside("/skills/") if path != MEMORY)]

    def make(model: object) -> Any:
        return answers.build(answer, model=model)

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
        "Neither agent can change the rules now, and the reviewer can still write its verdict.",
    )


@exercise("Build: a reviewer for your planner")
def build(answer: object) -> Passed:
    """Hint: A spec with only a name and a description gets no memory, no skills and every tool.
    Which key changes each of those? Which key limits the file tools?
    Hint: The spec needs `middleware` (a `MemoryMiddleware` with two sources), `skills`, `tools` and
    `permissions`. One rule can deny every write. Remember to return the two new files from `seed`.
    """
    with builds.opened(answer, *planner.NEW_FILES) as project:
        return all_met(
            planner.requirements(project),
            "Your reviewer has its own rules and skill, and cannot change the memory files.",
            not_judged="whether a language model would write a good review.",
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
            f'The request of `{first.agent}` said "{NO_MEMORY}".',
            cause=f'It needs `sources=["{MEMORY}"]`, on the same backend as its parent.',
        )
    fail(
        "no_middleware",
        f"I started `{first.agent}`, and its request did not have the rules.",
        cause="It needs a `MemoryMiddleware` in its `middleware`. A `memory` key is ignored.",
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
    "main_lacks_tool": "The main agent cannot use one of its tools.",
    "cannot_read_logs": "The investigator cannot read the logs.",
    "can_roll_back": "A subagent can roll back.",
    "unrecorded": "An agent used a tool without the middleware seeing it.",
    "no_house_rules": "The reviewer is not sent the planner's memory.",
    "no_own_rules": "The reviewer has no memory file that only it is sent.",
    "build.not_listed": "The reviewer lists no skill.",
    "skill_unusable": "The reviewer's skill is listed, but part of it is empty or lost.",
    "cannot_add": "The reviewer has no `add_costs` tool.",
    "extra_tools": "The reviewer has a tool that a review does not need.",
    "memory_open": "The reviewer can change a memory file.",
    "protection_lost": "The reviewer can write to a file that the planner cannot.",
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
