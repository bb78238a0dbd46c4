"""The exercises of `10_capstone`. Each keeps a piece that passes, for `my_split`."""

from collections.abc import Sequence
from typing import Any

from deepagents import FilesystemPermission

from tripdesk.errors import TripDeskError
from tripdesk.grading.answers import describe, exercise, expect, fail
from tripdesk.inspection.doctor import examine_text
from tripdesk.inspection.probes import marker
from tripdesk.inspection.scorecard import criteria
from tripdesk.inspection.scorecard.original import desk_prompt
from tripdesk.inspection.scorecard.placement import MAIN, Placement, can_write, find_placement
from tripdesk.inspection.scorecard.split import Split, read_split
from tripdesk.inspection.scorecard.wording import stated
from tripdesk.lessons.capstone.passed_answers import keep
from tripdesk.models.tokens import estimate

MEMORY = "/AGENTS.md"
BUDGET = 250


@exercise("What every call needs")
def always(answer: object) -> str:
    """Hint: Which section says who the agent is, and which hold rules that the desk might change?
    Hint: Join sections with `+`. "Reminders" is too long to keep whole, so print it and copy out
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
    _, found = _placement(settings, files)
    traced = criteria.trace(desk_prompt(), found.places)
    needed = [item for item in traced if item.section.always_needed]
    _report("lost", "Every plan needs something that is gone.", criteria.losses(needed))
    _report("misplaced", "I read the request.", criteria.misplaced(traced))
    if (cost := sum(estimate(place.text) for place in found.places)) > BUDGET:
        fail(
            "too_long",
            f"Nothing is lost, but the two cost {cost} tokens a call and the goal is {BUDGET}. "
            "Which lines only repeat a rule, or tell its story?",
        )
    keep("always", settings, files)
    return f"Everything that each plan needs now takes {cost} tokens."


@exercise("Six runbooks, none of them always sent")
def skills(answer: object) -> str:
    """Hint: What words would a traveller use when they need each runbook?
    Hint: Add a `skill(...)` line for each runbook. Print a section to see the situations that it
    covers, and name those in its description. Leave out words such as "plan" and "days".
    """
    settings = {"skills": ["/skills/"]}
    wanted = "a list of what `skill(...)` returns"
    made = [answer] if isinstance(answer, dict) else expect(answer, list, wanted)
    pairs = [pair for files in made for pair in expect(files, dict, wanted).items()]
    if len(dict(pairs)) < len(pairs):
        fail("same_name", "Two skills have the same name, so one file replaces the other.")
    split, found = _placement(settings, dict(pairs))
    _report("not_loaded", "A skill did not load as written.", criteria.unloaded(split, found))
    for name, path in found.skills.items():
        for flaw in examine_text(split.files[path], name).findings:
            if flaw.code.startswith("name-"):
                fail("bad_name", f"`{name}`: {flaw.message} {flaw.fix}")
    original = desk_prompt()
    traced = criteria.trace(original, found.places)
    runbooks = [item for item in traced if "skill" in item.section.homes]
    _report("lost", "I opened every listed skill.", criteria.losses(runbooks))
    misfires = criteria.desk_misfires(split, found, criteria.desk_cases(original, traced))
    _report("misfires", "I put the desk's tasks to the practice model.", misfires)
    keep("skills", settings, split.files)
    return "Each runbook opens for its own tasks, and an ordinary plan opens none."


@exercise("A lock that locks nothing")
def lock(answer: object) -> str:
    """Hint: Which rule is the first to match a write to `/AGENTS.md`?
    Hint: The first match decides, so narrow the rule that allows or put it last. Then count the
    slashes in a skill's path, because `*` does not cross one and `**` does.
    """
    rules = expect(answer, list, "a list of `FilesystemPermission` rules")
    name = marker().lower()
    skill, draft = f"/skills/{name}/SKILL.md", f"/drafts/{name}.md"
    text = f"---\nname: {name}\ndescription: A test.\n---\n{marker()}"
    settings = {"permissions": rules}
    split, found = _placement(settings | {"skills": ["/skills/"]}, {skill: text})
    if can_write(split, MAIN, MEMORY):
        fail(
            "memory_open",
            f"I told the agent to overwrite `{MEMORY}`, and it did. "
            "The first rule that matches decides, and with no match the write is allowed.",
        )
    if can_write(split, MAIN, skill):
        fail(
            "skills_open",
            "Memory is safe, but the agent overwrote a `SKILL.md` two levels under `/skills/`. "
            "The rule that denies it has to match the file's whole path, and be the first to.",
        )
    if not any(text in place.text for place in found.places):
        fail("unreadable", "Nothing can be overwritten, but no skill can be read either.")
    if not can_write(split, MAIN, draft):
        fail(
            "no_drafts",
            "The rules are safe, but the agent could not save a file in `/drafts/`. A wide denial "
            "needs an exception ahead of it, and a folder's path alone matches none of its files.",
        )
    keep("lock", settings, {})
    return "The agent can read its knowledge and save drafts, and cannot rewrite its own rules."


@exercise("A reviewer with nothing to check against")
def reviewer(answer: object) -> str:
    """Hint: Which of these keys does deepagents ignore, and which one replaces something of the
    parent's?
    Hint: Memory reaches a subagent through `"middleware"`, as a `MemoryMiddleware` with
    `backend=StateBackend()` and `sources=`. Its permissions need to repeat your lock.
    """
    settings: dict[str, Any] = {"subagents": [expect(answer, dict, "the subagent as a dictionary")]}
    word = marker()
    locked = [FilesystemPermission(["write"], [MEMORY, "/skills/**"], mode="deny")]
    planner = {"memory": [MEMORY], "permissions": locked}
    split, found = _placement(settings | planner, {MEMORY: f"Always mention {word}."})
    name, text = split.subagents[0]["name"], found.places[-1].text
    checklist = next(s for s in desk_prompt().sections if "subagent" in s.homes)
    said = stated(text, checklist.facts)
    if missing := [fact for fact in checklist.facts if fact not in said]:
        fail("no_checklist", "Part of the checklist does not reach the reviewer.", missing[0])
    if word not in text:
        fail(
            "no_rules",
            f"I put a new rule in `{MEMORY}`, and it did not reach the reviewer. A subagent has "
            "no `memory` setting, and a pasted copy of the rules would go out of date.",
        )
    if can_write(split, name, MEMORY):
        fail(
            "unlocks",
            f"The rules arrive. But the planner may not write to `{MEMORY}`, and the reviewer "
            "overwrote it. A subagent's own permissions replace its parent's.",
        )
    if can_write(split, name, f"/skills/{word.lower()}/SKILL.md"):
        fail(
            "unlocks_skills",
            f"`{MEMORY}` is safe, but the reviewer wrote a `SKILL.md` under `/skills/`, which the "
            "planner may not. Denying `read` does not deny `write`, so repeat the whole lock.",
        )
    keep("reviewer", settings, {})
    return "The reviewer works from the same rules as the planner, and cannot change them."


def _placement(settings: dict[str, Any], files: object) -> tuple[Split, Placement]:
    try:
        split = read_split(settings, files)
        return split, find_placement(split)
    except TripDeskError as error:
        fail("wrong_type", str(error))


def _report(diagnosis: str, message: str, faults: Sequence[str]) -> None:
    if faults:
        fail(diagnosis, f"{message} {faults[0]}", "\n".join(faults[1:]))


MISTAKES = {
    "always.lost": "Something that every plan needs was not found.",
    "skills.lost": "Part of a runbook was not found in any skill.",
    "misplaced": "Some text is in a home that does not suit it.",
    "too_long": "The prompt and memory together are over the token budget.",
    "same_name": "Two skills have the same name.",
    "not_loaded": "A skill did not load as written.",
    "bad_name": "A skill's name breaks the specification.",
    "misfires": "A skill opened for the wrong task, or did not open for its own.",
    "memory_open": "The agent can overwrite its memory.",
    "skills_open": "The agent can overwrite its skills.",
    "unreadable": "The agent cannot read its skills.",
    "no_drafts": "The agent cannot save a draft.",
    "no_checklist": "Part of the checklist does not reach the reviewer.",
    "no_rules": "The house rules do not reach the reviewer.",
    "unlocks": "The reviewer can overwrite the memory.",
    "unlocks_skills": "The reviewer can overwrite the skills.",
}
