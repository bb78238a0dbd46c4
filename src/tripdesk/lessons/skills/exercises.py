"""The exercises of `04_skills`."""

import posixpath
import re
from collections.abc import Iterable, Mapping

from deepagents import create_deep_agent

from tripdesk import compat
from tripdesk.desk import PROTECT_TESTS, add_costs, run_tests, search_travel, shop_files
from tripdesk.grading import builds
from tripdesk.grading.answers import (
    NotStarted,
    Passed,
    Requirement,
    exercise,
    expect,
    fail,
    invoked,
)
from tripdesk.grading.requirements import all_met
from tripdesk.inspection.doctor import examine_text
from tripdesk.inspection.probes import ask, marker, seeded
from tripdesk.inspection.xray.notes import find_notes
from tripdesk.inspection.xray.run import Run
from tripdesk.lessons.skills import planner
from tripdesk.lessons.skills.placement import placed
from tripdesk.lessons.skills.repairs import REPAIR, ends_green
from tripdesk.models.practice import PracticeModel

TOKYO = "Plan a two-day trip to Tokyo, sights only."
LOST_BAG = "My bag is missing. What do I do about lost luggage?"
FORM = re.compile(r"(?i)\bLB[\W_]*7\b")


@exercise("Any number of skills", optional=True)
def shelf(answer: object) -> str:
    """Hint: Which part of a skill's path is the same for every skill, and which part is its own?
    Hint: `skills` is a list with one source. Each path has three parts: the source, a folder called
    `name`, then `SKILL.md`.
    """
    texts = _unseen_skills(marker().lower(), marker().lower(), marker().lower())
    _all_listed(texts, invoked(answer, model=PracticeModel(), texts=texts, request="Hello."))
    return "I passed three new skills, and all three were in the index."


@exercise("A skill of your own")
def luggage(answer: object) -> Passed:
    """Hint: What does the model know about this skill at the moment when it decides whether to open
    it?
    Hint: Between two `---` lines, give a `name` and a `description` that says when to use the
    skill. Put the three steps below the second `---`.
    """
    text = expect(answer, str, "the text of a `SKILL.md` as a string")
    _loads(text, "lost-luggage")
    files = {"/skills/lost-luggage/SKILL.md": text}
    needed, trip = _desk(files, LOST_BAG), _desk(files, TOKYO)
    index, body = trip.calls[0].part("skill index"), compat.skill_body(text).strip()
    if (description := compat.listed_skills(index)[0].description) == "...":
        raise NotStarted("Replace the `...` with a description.")
    if FORM.search(index):
        fail(
            "steps_in_index",
            "I asked for a trip, and the request had the form's number in its index.",
            index,
            cause="The description is sent with every request. Keep the steps in the body.",
        )
    if not FORM.search(body):
        fail("steps_missing", "The body does not name form LB-7.", body or "(The body is empty.)")
    chosen = bool(_body(needed)) and not _body(trip)
    picks = (
        f'The practice model {"opened" if _body(needed) else "did not open"} it for "{LOST_BAG}" '
        f'It {"opened" if _body(trip) else "did not open"} it for "{TOKYO}"'
    )
    if not chosen:
        picks += " It only compares words, so a language model may choose differently."
    return all_met(
        [
            Requirement("The skill is in the index.", True, f"Its description is: {description}"),
            Requirement("Form LB-7 is in the body only.", True, "The index does not name it."),
            Requirement("It is opened for a lost bag, and not for a trip.", chosen or None, picks),
        ],
        "Your skill loads, and the form's number is sent only when the skill is opened.",
        not_judged="whether the steps are right and complete. Compare them with the task.",
    )


@exercise("The runbook that fixes nothing", optional=True)
def runbook(answer: object) -> Passed:
    """Hint: If you did exactly this and no more, what would have changed? How would you know that
    it worked?
    Hint: Two steps are missing. One changes the source code. The other comes after it, and finds
    out whether the tests now pass.
    """
    body = expect(answer, str, "the skill's body as a string")
    text = f"---\nname: fix-tests\ndescription: Fix failing tests.\n---\n{body}"
    agent = create_deep_agent(
        PracticeModel(), [run_tests], skills=["/skills/"], permissions=[PROTECT_TESTS]
    )
    files = shop_files("refund") | seeded({"/skills/fix-tests/SKILL.md": text})
    green = ends_green(ask(agent, REPAIR, files=files))
    if green.met is False:
        fail(green.diagnosis, green.evidence, cause=green.cause)
    if green.met is None:
        seen = "Your steps reached the model, but the practice model did not fix the shop."
        return Passed(seen, f"whether your steps are right. {green.evidence}")
    return Passed(green.evidence, "whether a language model would follow your steps.")


@exercise("Two lines in the wrong files")
def homes(answer: object) -> Passed:
    """Hint: Which of the four instructions is the model sent when it plans a trip? Which does it
    need?
    Hint: A trip does not open this skill. Rules for plans belong in memory, and the steps of a name
    change belong in the skill's body.
    """
    wanted = "a dictionary of paths and texts"
    files = expect(answer, dict, wanted)
    for path, text in files.items():
        expect(path, str, wanted)
        expect(text, str, "each file's text as a plain string")
        if path.endswith("/SKILL.md"):
            _loads(text, posixpath.basename(posixpath.dirname(path)))
    trip = _desk(files, TOKYO)
    listed = compat.listed_skills(trip.calls[0].part("skill index"))
    bodies = "\n\n".join(compat.skill_body(files.get(skill.path, "")) for skill in listed)
    return all_met(
        placed(trip, bodies), "I asked for a trip, and looked for each of the four instructions."
    )


@exercise("The empty index")
def unlisted(answer: object) -> str:
    """Hint: Does each path have the shape `<source>/<name>/SKILL.md`? What type does `skills=`
    take?
    Hint: `skills=` takes a list. One file needs a folder of its own. The other is one level too
    deep, so move it up or list a second source.
    """
    texts = _unseen_skills("visas", "refunds")
    _all_listed(texts, invoked(answer, model=PracticeModel(), **texts, request="Hello."))
    return (
        "Both skills are in the index. deepagents gave no error for any of the three bugs, "
        "so look at the index first when a skill is not used."
    )


@exercise("Build: a planner that fixes the shop")
def build(answer: object) -> Passed:
    """Hint: What are the two steps that get a skill into the index? What else does an agent need
    before it can follow a step such as "Run the tests"?
    Hint: In `build`, add `skills=["/skills/"]`, the tool `run_tests` and the permission
    `PROTECT_TESTS`. In `seed`, read your file, and return it under the path
    `/skills/run-and-fix-tests/SKILL.md` together with `shop_files()`.
    """
    with builds.opened(answer, planner.SKILL_FILE) as project:
        return all_met(
            planner.requirements(project),
            "Your planner has the skill, and its steps are sent only when it is opened.",
            not_judged="whether a language model would open the skill and follow it.",
        )


def _desk(texts: Mapping[str, str], task: str) -> Run:
    agent = create_deep_agent(
        PracticeModel(), [search_travel, add_costs], memory=["/AGENTS.md"], skills=["/skills/"]
    )
    return ask(agent, task, files=seeded(texts))


def _body(run: Run) -> str:
    return run.calls[-1].part("skill bodies")


def _loads(text: str, folder: str) -> None:
    if (report := examine_text(text, folder)).status != "loaded":
        error = report.errors[0]
        fail("not_loaded", f"deepagents does not load your skill. {error.message}", cause=error.fix)


def _unseen_skills(*names: str) -> dict[str, str]:
    return {name: f"---\nname: {name}\ndescription: {marker()}.\n---\nSmile.\n" for name in names}


def _above(path: str, others: Iterable[str]) -> bool:
    """Whether `path` is a `SKILL.md` in a folder that holds other skills' folders."""
    folder = path.removesuffix("SKILL.md")
    return folder != path and any(other != path and other.startswith(folder) for other in others)


def _all_listed(texts: Mapping[str, str], run: Run) -> None:
    first = run.calls[0]
    missing = [name for name in texts if name not in first.skills]
    if not missing:
        return
    index = ", ".join(first.skills) or "nothing"
    seen = f"I passed a skill named `{missing[0]}`, and the index lists {index}."
    if compat.SKILLS_KEY not in first.state:
        fail("not_named", seen, cause="List a source in `skills=`.")
    if any(note.code == "string_for_list" for note in find_notes(run, None, None)):
        fail("string_for_list", seen, cause="`skills` is a string. It must be a list of sources.")
    places = {file["content"]: path for path, file in (first.state.get("files") or {}).items()}
    if not places:
        fail("not_seeded", seen, cause="The run had no files. Pass `files` beside `messages`.")
    if (place := places.get(texts[missing[0]])) is None:
        fail("overwritten", seen, cause="No file holds its text. Each skill needs its own path.")
    for stray in (path for path in places.values() if _above(path, places.values())):
        fail("no_folder", seen, cause=f"`{stray}` needs a folder of its own inside the source.")
    folder, file = posixpath.split(place)
    seen += f" You seeded it at `{place}`."
    if file != "SKILL.md":
        fail("file_name", seen, cause="A skill is a folder that holds a file named `SKILL.md`.")
    source = posixpath.dirname(folder).rstrip("/") + "/"
    fail("outside_source", seen, cause=f"Its source is then `{source}`, which is not in `skills=`.")


MISTAKES = {
    "not_loaded": "deepagents did not load the skill.",
    "stays_shut": "The skill was not opened for a task that needs it.",
    "greedy": "The skill was opened for an ordinary plan too.",
    "steps_in_index": "The steps are in the description, so every request carries them.",
    "steps_missing": "The skill's body lacks one of the steps.",
    "no_edit": "With this runbook, the agent did not edit the code.",
    "unverified": "With this runbook, the agent did not test its edit.",
    "not_green": "The tests still failed at the end of the run.",
    "gives_up": "The runbook tells the agent to stop after one wrong edit.",
    "edits_tests": "The runbook tells the agent to change the tests.",
    "rule_unseen": "A rule for every plan is not in memory.",
    "always_sent": "Steps for one rare task are sent with every request.",
    "step_lost": "A step for the name change never reached the model.",
    "not_listed": "The planner's index does not list the skill.",
    "no_memory": "The planner lost its memory.",
    "no_test_tool": "The planner has no `run_tests` tool.",
    "no_shop": "The shop's files are not among the planner's files.",
    "tests_open": "The planner can change the shop's tests.",
    "source_closed": "The planner cannot change the shop's code.",
    "not_named": "No source was listed in `skills=`.",
    "string_for_list": "`skills=` is a string, not a list.",
    "not_seeded": "The run had no files in its input.",
    "overwritten": "A skill's text is in no file, as when two skills share a path.",
    "no_folder": "A `SKILL.md` has no folder of its own.",
    "file_name": "A skill's file is not named `SKILL.md`.",
    "outside_source": "A skill's folder is not directly inside a listed source.",
}
