"""The exercises of `10_capstone`. The first four keep an answer that passes, for `my_split`."""

from collections.abc import Iterable
from typing import Any

from deepagents import FilesystemPermission

from tripdesk.errors import TripDeskError
from tripdesk.grading.answers import (
    Passed,
    Requirement,
    describe,
    exercise,
    expect,
    fail,
    permissions,
)
from tripdesk.grading.permission_probes import is_inside, paths_matching, paths_under
from tripdesk.grading.requirements import all_met, attempt
from tripdesk.inspection.audit.examine import MAIN
from tripdesk.inspection.audit.file_probes import read_files
from tripdesk.inspection.doctor import examine_text
from tripdesk.inspection.probes import marker, skill_file
from tripdesk.inspection.scorecard import criteria
from tripdesk.inspection.scorecard.descriptions import route_desk_tasks
from tripdesk.inspection.scorecard.original import desk_prompt
from tripdesk.inspection.scorecard.placement import Place, Placement, find_placement
from tripdesk.inspection.scorecard.split import read_split
from tripdesk.inspection.scorecard.tracing import Traced, trace
from tripdesk.inspection.triggers.judge import ACCURACY
from tripdesk.lessons.capstone.passed_answers import keep
from tripdesk.lessons.capstone.sentences import require_kept
from tripdesk.models.tokens import estimate

MEMORY = "/AGENTS.md"
BUDGET = 250
DESK_TOOLS = {"search_travel", "add_costs"}


@exercise("What every call needs")
def always(answer: object) -> Passed:
    """Hint: Which section says who the agent is? Which ones hold rules that the desk might change?
    Hint: Join sections with `+`. "Reminders" is too long to keep whole, so print it and copy
    the one rule that appears nowhere else.
    """
    wanted = "the pair `(system_prompt, agents_md)`, both strings"
    if not isinstance(answer, tuple | list) or len(answer) != 2:
        fail("wrong_type", f"I need {wanted}, and got {describe(answer)}.")
    prompt, rules = (
        expect(text, str, f"`{name}` as one string, with its parts joined by `+`")
        for name, text in zip(("system_prompt", "agents_md"), answer, strict=True)
    )
    settings, files = {"system_prompt": prompt, "memory": [MEMORY]}, {MEMORY: rules}
    places = _in(_placement(settings, files), "system prompt", "memory")
    traced = trace(desk_prompt(), places)
    doubts = require_kept([item for item in traced if item.section.always_needed], places, "lost")
    _report("misplaced", "I read the first request.", criteria.misplaced(traced))
    if (cost := sum(estimate(place.text) for place in places)) > BUDGET:
        fail(
            "too_long",
            f"The two texts cost about {cost} tokens in each request, and the goal is {BUDGET}.",
            cause="Which lines only repeat a rule, or tell the story behind it?",
        )
    keep("always", settings, files)
    return Passed(f"The system prompt and memory now cost about {cost} tokens.", doubts)


@exercise("Six runbooks, none of them always sent")
def skills(answer: object) -> Passed:
    """Hint: In what situation would a traveller need each runbook?
    Hint: Add a `skill(...)` line for each runbook. Print a section to see what it covers. Then
    write a sentence on what the skill does, and one on when to use it.
    """
    settings, wanted = {"skills": ["/skills/"]}, "a list of what `skill(...)` returns"
    made = answer if isinstance(answer, list | tuple) else [expect(answer, dict, wanted)]
    pairs = [pair for files in made for pair in expect(files, dict, wanted).items()]
    if len(dict(pairs)) < len(pairs):
        fail("same_name", "Two skills have the same name, so one file replaces the other.")
    found = _placement(settings, dict(pairs))
    _report("not_loaded", "A skill did not load as written.", criteria.unloaded(found))
    for name, path in found.skills.items():
        for finding in examine_text(found.files[path], name).findings:
            if finding.code.startswith("name-"):
                fail("bad_name", f"`{name}`: {finding.message} {finding.fix}")
    places = _in(found, "skill")
    runbooks = _sections(places, "skill")
    doubts = require_kept(runbooks, places, "lost")
    routing = route_desk_tasks(desk_prompt(), found, runbooks)
    judge = f"An embedding model read your descriptions. {ACCURACY}"
    _report("greedy", judge, routing.greedy)
    _report("misfires", judge, routing.unmatched)
    keep("skills", settings, found.files)
    return Passed(
        f"The skills load. An embedding model matched {routing.right} of {routing.tasks} tasks to "
        f"the right one. {ACCURACY}",
        doubts or "which skill a language model would open.",
    )


@exercise("Permissions that protect nothing", optional=True)
def lock(answer: object) -> Passed:
    """Hint: Which rule is the first to match a write to `/AGENTS.md`?
    Hint: The first match decides, so narrow the rule that allows, or put it last. Then count the
    slashes in a skill's path, because `*` does not match a slash and `**` does.
    """
    settings = {"permissions": (rules := permissions(answer))}
    in_skills = _skill_paths(rules)
    knowledge = dict.fromkeys([MEMORY, *in_skills], "Text.")
    found = _placement(settings, knowledge)
    drafts = found.write_access(MAIN, paths_under("/drafts/"))

    def readable() -> str:
        texts = read_files(found.agents[MAIN], knowledge)
        for path in (path for path in knowledge if path not in texts):
            fail("unreadable", f"I had it read `{path}`, and that was denied.")
        return f"I had it read {len(texts)} such files."

    def saves_drafts() -> str:
        for path in (path for path in drafts if drafts[path] != "open"):
            fail(
                "no_drafts",
                f"I had it write `{path}`, and that was not allowed.",
                cause="A wide denial needs an exception before it, and that must match any depth.",
            )
        return f"It could write {len(drafts)} paths there."

    order = "The first rule that matches decides. With no match, the write is allowed."
    depth = "A rule must match the whole path and be the first to do so. `*` stops at a slash."
    passed = all_met(
        [
            _closed("It cannot change its memory.", found, [MAIN], [MEMORY], "memory_open", order),
            _closed("It cannot change a skill.", found, [MAIN], in_skills, "skills_open", depth),
            attempt("It can read its memory and skills.", readable),
            attempt("It can save drafts.", saves_drafts),
        ],
        "The planner can read its rules and save drafts, and cannot rewrite the rules.",
    )
    keep("lock", settings, {})
    return passed


@exercise("A reviewer with nothing to check against")
def reviewer(answer: object) -> Passed:
    """Hint: Which of these keys does deepagents ignore? Which one replaces a setting of the parent?
    Hint: Memory reaches a subagent through `"middleware"`, as a `MemoryMiddleware` with
    `backend=StateBackend()` and `sources=`. Its own permissions must deny the writes again.
    """
    spec = expect(answer, dict, "the subagent as a dictionary")
    locked = [FilesystemPermission(["write"], [MEMORY, "/skills/**"], mode="deny")]
    settings, word = {"subagents": [spec]}, marker()
    found = _placement(settings | {"memory": [MEMORY], "permissions": locked}, {MEMORY: word})
    if (name := spec["name"]) not in found.agents or name == MAIN:
        fail(
            "wrong_type", f"I could not start `{name}`. {found.unexamined.get(name, 'Rename it.')}"
        )
    doubts: list[str] = []
    in_skills = _skill_paths(spec.get("permissions") or [])
    replaced = "A subagent's own permissions replace its parent's."
    passed = all_met(
        [
            attempt("It gets the checklist.", lambda: _has_checklist(found, name, word, doubts)),
            _gets_rules(found, name, word),
            _closed("It cannot change the memory.", found, [name], [MEMORY], "unlocks", replaced),
            _closed(
                "It cannot change a skill.", found, [name], in_skills, "unlocks_skills", replaced
            ),
        ],
        "The reviewer is sent the same rules as the planner, and cannot change them.",
        "".join(doubts),
    )
    keep("reviewer", settings, {})
    return passed


@exercise("The whole agent")
def agent(answer: object) -> Passed:
    """Hint: Which argument of `create_deep_agent` takes each line of the brief?
    Hint: A tool is a function with typed arguments and a docstring. A subagent with no `"tools"`
    key gets all of its parent's tools. One with no `"permissions"` key gets its parent's rules.
    """
    if not callable(answer):
        fail(
            "wrong_type", f"I need the function `build`, not yet called. I got {describe(answer)}."
        )
    word, skill = marker(), marker().lower()
    try:
        found = find_placement(answer, {MEMORY: word} | skill_file("/skills/", skill))
    except TripDeskError as error:
        fail("not_built", str(error))
    main, doubts = found.agents[MAIN], ["whether your system prompt describes the role well"]
    own = [tool.name for tool in main.own_tools if tool.name not in DESK_TOOLS]

    def prompt() -> str:
        if not main.call.part("system prompt").strip():
            cause = "Say in `system_prompt=` who the agent is."
            fail("no_role", "The request had no system prompt.", cause=cause)
        if (cost := main.call.tokens["system prompt"]) > BUDGET:
            fail("too_long", f"It costs about {cost:,} tokens, and the goal is {BUDGET}.")
        return f"It costs about {cost} tokens."

    def tools() -> str:
        has = f"Its tools are: {', '.join(tool.name for tool in main.own_tools) or 'none'}."
        if not own or not DESK_TOOLS.issubset(main.call.tools):
            fail("no_tool", has)
        return has

    def knowledge() -> str:
        advice = "Use the default backend, because I seed the files with `files=`."
        if word not in main.call.part("memory"):
            fail("no_memory", f"I seeded `{MEMORY}`, and it was not in the request.", cause=advice)
        if skill not in found.skills:
            fail(
                "no_skills", "I seeded a skill in `/skills/`, and it was not listed.", cause=advice
            )
        if not any(place.name == skill for place in _in(found, "skill")):
            fail(
                "unreadable", "I seeded a skill. It was listed, but `read_file` could not read it."
            )
        return "I seeded both, and both arrived."

    requirements = [
        attempt("It has a short system prompt.", prompt),
        attempt("It has the desk's two tools, and one of your own.", tools),
        attempt("It loads memory and skills.", knowledge),
        *_reviewer_requirements(found, own, word, doubts),
        _closed(
            "No agent can change the memory or a skill.",
            found,
            found.agents,
            [MEMORY, *_skill_paths([])],
            "writable",
            "Deny `write` in `permissions=`, and again in a subagent that has its own.",
        ),
    ]
    not_judged = "; and ".join(
        filter(None, ["whether your tool works, as I did not run it", *doubts])
    )
    return all_met(requirements, "You wrote the whole agent.", f"{not_judged.rstrip('.')}.")


def _reviewer_requirements(
    found: Placement, own_tools: list[str], word: str, doubts: list[str]
) -> list[Requirement]:
    def checklist_found(place: Place) -> int:
        return sum(len(item.found) - len(item.lost) for item in _sections([place], "subagent"))

    text = "A reviewer gets the checklist."
    if not (places := _in(found, "subagent")):
        seen = " ".join(["I found no subagent with instructions.", *found.unexamined.values()])
        return [Requirement(text, False, seen, "no_checklist")]
    name = max(places, key=checklist_found).name
    extra = [tool for tool in own_tools if tool in found.agents[name].call.tools]
    return [
        attempt(text, lambda: _has_checklist(found, name, word, doubts)),
        _gets_rules(found, name, word),
        Requirement(
            "The reviewer does not have your tool.",
            not extra,
            f"`{name}` is offered `{extra[0]}`." if extra else "It was offered no tool of yours.",
            "extra_tool",
            'A subagent with no `"tools"` key gets all of its parent\'s tools, and so does a fork.',
        ),
    ]


def _has_checklist(found: Placement, name: str, word: str, doubts: list[str]) -> str:
    texts = (place.text.replace(word, "") for place in _in(found, "subagent") if place.name == name)
    places = [Place("subagent", name, text) for text in texts]
    doubts.append(require_kept(_sections(places, "subagent"), places, "no_checklist"))
    return f"I started `{name}`, and read what it was sent."


def _gets_rules(found: Placement, name: str, word: str) -> Requirement:
    sent = word in found.agents[name].call.system
    return Requirement(
        "The house rules are in the reviewer's request.",
        sent,
        f"I put a new word in `{MEMORY}`, and it was {'in' if sent else 'not in'} the request.",
        "no_rules",
        "A subagent has no `memory` setting. A pasted copy would go out of date, and a model "
        "that is only told to read the file might not do so.",
    )


def _closed(
    text: str, found: Placement, agents: Iterable[str], paths: list[str], diagnosis: str, cause: str
) -> Requirement:
    tried = {(a, p): access for a in agents for p, access in found.write_access(a, paths).items()}
    for (name, path), access in tried.items():
        if access == "open":
            who = "the planner" if name == MAIN else f"`{name}`"
            seen = f"I had {who} write `{path}`, and that was allowed."
            return Requirement(text, False, seen, diagnosis, cause)
    if "unknown" in tried.values():
        return Requirement(text, None, "That depends on code of yours that I did not run.")
    what = f"`{paths[0]}`" if len(paths) == 1 else f"{len(paths)} paths"
    return Requirement(text, True, f"I tried {what}, and no write got through.")


def _skill_paths(rules: Iterable[FilesystemPermission]) -> list[str]:
    """The familiar ones come first, so that a message names one of those."""
    familiar = ["/skills/visas/SKILL.md", "/skills/visas/references/fees.md"]
    excepted = [path for path in paths_matching(rules) if is_inside(path, "/skills/")]
    made = paths_under("/skills/visas/") + [p for p in paths_under("/skills/") if p.count("/") > 2]
    return list(dict.fromkeys(familiar + made + [p for p in excepted if p.count("/") > 2]))


def _placement(settings: dict[str, Any], files: object) -> Placement:
    try:
        return find_placement(read_split(settings, files))
    except TripDeskError as error:
        fail("wrong_type", str(error))


def _in(found: Placement, *homes: str) -> list[Place]:
    return [place for place in found.places if place.home in homes]


def _sections(places: list[Place], home: str) -> list[Traced]:
    return [item for item in trace(desk_prompt(), places) if home in item.section.homes]


def _report(diagnosis: str, message: str, problems: list[str]) -> None:
    if problems:
        fail(diagnosis, f"{message} {problems[0]}", "\n".join(problems[1:]))


MISTAKES = {
    "always.lost": "Something that every plan needs was not found.",
    "skills.lost": "Part of a runbook was not found in any skill.",
    "reversed": "A reworded rule says the opposite of the original.",
    "misplaced": "Some text is in a home that does not suit it.",
    "too_long": "The text that is always sent is over the token budget.",
    "same_name": "Two skills have the same name.",
    "not_loaded": "A skill did not load as written.",
    "bad_name": "A skill's name breaks the specification.",
    "misfires": "A skill's description matched none of its tasks.",
    "greedy": "A skill's description claims ordinary tasks.",
    "memory_open": "The agent can overwrite its memory.",
    "skills_open": "The agent can overwrite its skills.",
    "unreadable": "The agent cannot read its memory or its skills.",
    "no_drafts": "The agent cannot save a draft.",
    "no_checklist": "Part of the checklist does not reach the reviewer.",
    "no_rules": "The house rules are not in the reviewer's request.",
    "unlocks": "The reviewer can overwrite the memory.",
    "unlocks_skills": "The reviewer can overwrite the skills.",
    "not_built": "The function did not return an agent that runs.",
    "no_role": "The agent has no system prompt.",
    "no_tool": "The agent lacks a desk tool, or a tool of the learner's own.",
    "no_memory": "The memory file is not in the request.",
    "no_skills": "The skills are not in the index.",
    "extra_tool": "The reviewer has the learner's own tool.",
    "writable": "An agent can overwrite the memory or a skill.",
}
