"""The exercises of `04_skills`."""

import posixpath
import re
from collections.abc import Iterable, Mapping

from deepagents import create_deep_agent

from tripdesk import compat
from tripdesk.desk import PROTECT_TESTS, add_costs, run_tests, search_travel, shop_files
from tripdesk.grading.answers import exercise, expect, fail, invoked
from tripdesk.inspection.doctor import examine_text
from tripdesk.inspection.probes import ask, marker, seeded
from tripdesk.inspection.xray.notes import find_notes
from tripdesk.inspection.xray.run import Run
from tripdesk.models.practice import PracticeModel

TOKYO = "Plan a two-day trip to Tokyo, sights only."
LOST_BAG = "My bag is missing. What do I do about lost luggage?"
MISSPELT = "My name is misspelt on the ticket."


@exercise("A shelf of skills")
def shelf(answer: object) -> str:
    """Hint: Which part of a skill's path is the same for every skill, and which part is its own?
    Hint: `skills` is a list with one source. Each path has three parts: the source, a folder called
    `name`, then `SKILL.md`.
    """
    texts = _unseen_skills(marker().lower(), marker().lower(), marker().lower())
    _all_listed(texts, invoked(answer, model=PracticeModel(), texts=texts, request="Hello."))
    return "Each skill has a folder of its own in a source, so a new one needs no new code."


@exercise("A skill of your own")
def luggage(answer: object) -> str:
    """Hint: What does the model know about this skill at the moment when it decides whether to open
    it?
    Hint: In the description, say when to use the skill, in words that a traveller would use. Put
    the three steps below the second `---`.
    """
    text = expect(answer, str, "the text of a `SKILL.md` as a string")
    _loads(text, "lost-luggage")
    files, form = {"/skills/lost-luggage/SKILL.md": text}, r"(?i)\bLB\W?7"
    needed, trip = _desk(files, LOST_BAG), _desk(files, TOKYO)
    index = trip.calls[0].part("skill index")
    if not _body(needed):
        fail(
            "stays_shut",
            f'I said "{LOST_BAG}" and the skill stayed shut. The practice model chooses by the '
            "words that a task shares with the description, and this is all that it saw:",
            index,
        )
    if _body(trip):
        fail("greedy", f'"{TOKYO}" opened the skill too. Describe only what it is for.', index)
    if re.search(form, index):
        fail("steps_in_index", "A trip was sent the form's number. Steps go in the body.", index)
    if not all(re.search(step, _body(needed)) for step in (form, "(?i)tag", "(?i)airline")):
        fail(
            "steps_missing",
            "The skill opened, but it does not cover all of the tag, the airline and form LB-7:",
            _body(needed),
        )
    return "The description got the skill opened, and only that task paid for the steps."


@exercise("The runbook that mends nothing")
def runbook(answer: object) -> str:
    """Hint: If you did exactly this and no more, what would have changed? How would you know that
    it worked?
    Hint: Two steps are missing. One changes the source. The other comes after it, and finds out
    whether the tests now pass.
    """
    body = expect(answer, str, "the skill's body as a string")
    text = f"---\nname: mend\ndescription: Fix failing tests.\n---\n{body}"
    agent = create_deep_agent(
        PracticeModel(), [run_tests], skills=["/skills/"], permissions=[PROTECT_TESTS]
    )
    files = shop_files("refund") | seeded({"/skills/mend/SKILL.md": text})
    run = ask(agent, "Fix the failing tests.", files=files)
    if not any(action.name == "edit_file" for action in run.actions):
        fail(
            "no_edit",
            "The agent ran the tests and changed nothing. The practice model edits only when a "
            "step plainly tells it to fix or change the code. It said:",
            run.reply,
        )
    if run.actions[-1].name != "run_tests":
        fail(
            "unverified",
            "The agent made one edit, a wrong one, and stopped. No step after the edit plainly "
            "tells it to test its work. It said:",
            run.reply,
        )
    if not re.search(r"(?m)^\d+ passed$", run.actions[-1].result):
        fail("not_green", "The last run of the suite was not green:", run.actions[-1].result)
    return "The first edit was wrong. Your runbook made the agent find that out and try again."


@exercise("Two lines in the wrong homes")
def homes(answer: object) -> str:
    """Hint: Which of the four instructions is the model sent when it plans a trip? Which does it
    need?
    Hint: A trip never opens this skill. Rules for plans belong in memory, and the steps of a name
    change in the body.
    """
    wanted = "a dictionary of paths and texts"
    files = expect(answer, dict, wanted)
    for path, text in files.items():
        expect(path, str, wanted)
        expect(text, str, "each file's text as a plain string")
        if path.endswith("/SKILL.md"):
            _loads(text, posixpath.basename(posixpath.dirname(path)))
    trip, change = _desk(files, TOKYO), _desk(files, MISSPELT)
    if not re.search(r"(?s)Day 1: .*\nTotal: ", trip.reply):
        fail(
            "rule_unseen",
            "I asked for a trip, and the plan does not keep both house rules. A trip opens no "
            "skill, so it has only what is in `/AGENTS.md`:",
            trip.calls[0].part("memory"),
        )
    if "NC-4" in trip.calls[0].system + _body(trip) or "fee" in trip.calls[0].part("memory"):
        fail(
            "always_sent",
            "The plan is right, but the trip was still sent steps for a name change:",
            "\n\n".join(trip.calls[0].part(part) for part in ("memory", "skill index")),
        )
    steps = {"the fee": "fee", "the passport": "passport", "form NC-4": "nc-4"}
    if lost := [step for step, word in steps.items() if word not in _body(change).lower()]:
        fail(
            "step_lost",
            f'I said "{MISSPELT}" The model then read nothing about {" or ".join(lost)}:',
            _body(change) or "(No skill was opened.)",
        )
    return "Every plan now gets both rules, and only a name change pays for its steps."


@exercise("The empty index")
def unlisted(answer: object) -> str:
    """Hint: Does each path have the shape `<source>/<name>/SKILL.md`? What type does `skills=`
    take?
    Hint: `skills=` takes a list. One file needs a folder of its own. The other is a level too deep,
    so move it up or list a second source.
    """
    texts = _unseen_skills("visas", "refunds")
    _all_listed(texts, invoked(answer, model=PracticeModel(), **texts, request="Hello."))
    return (
        "`skills=` is a list of sources, and deepagents looks one folder down in each for a "
        "`SKILL.md`. It reports none of the three mistakes, so the index is the place to look."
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
        fault = report.errors[0]
        fail("not_loaded", f"deepagents does not load your skill. {fault.message} {fault.fix}")


def _unseen_skills(*names: str) -> dict[str, str]:
    return {name: f"---\nname: {name}\ndescription: {marker()}.\n---\nSmile.\n" for name in names}


def _above(path: str, others: Iterable[str]) -> bool:
    """Whether `path` is a `SKILL.md` in a folder that holds other skills' folders."""
    folder = path.removesuffix("SKILL.md")
    return folder != path and any(other != path and other.startswith(folder) for other in others)


def _all_listed(texts: Mapping[str, str], run: Run) -> None:
    first = run.calls[0]
    if compat.SKILLS_KEY not in first.state:
        fail("not_named", "The request has no place for skills. List a source in `skills=`.")
    if any(note.code == "string_for_list" for note in find_notes(run, None, None)):
        fail("string_for_list", "`skills` is a string, so each character was taken for a source.")
    places = {file["content"]: path for path, file in (first.state.get("files") or {}).items()}
    if not places:
        fail("not_seeded", "The run had no files. `files` goes in the input, beside `messages`.")
    for name, text in texts.items():
        said = f"I passed a skill named `{name}`, and it is not in the index."
        if text not in places:
            fail("overwritten", f"{said} No file holds its text. Each skill needs its own path.")
        if name in first.skills:
            continue
        folder, file = posixpath.split(places[text])
        for stray in (path for path in places.values() if _above(path, places.values())):
            fail("no_folder", f"{said} `{stray}` needs a folder of its own inside the source.")
        said += f" You seeded it at `{places[text]}`."
        if file != "SKILL.md":
            fail("file_name", f"{said} A skill is a folder that holds a file named `SKILL.md`.")
        source = posixpath.dirname(folder).rstrip("/") + "/"
        fail("outside_source", f"{said} Its source is then `{source}`, which is not in `skills=`.")


MISTAKES = {
    "not_loaded": "deepagents did not load the skill.",
    "stays_shut": "The skill was not opened for a task that needs it.",
    "greedy": "The skill was opened for an ordinary plan too.",
    "steps_in_index": "The steps are in the description, so every request carries them.",
    "steps_missing": "The skill's body lacks one of the steps.",
    "no_edit": "With this runbook, the agent did not edit the code.",
    "unverified": "With this runbook, the agent did not test its edit.",
    "not_green": "The tests still failed at the end of the run.",
    "rule_unseen": "A rule for every plan is not in memory.",
    "always_sent": "Steps for one rare task are sent with every request.",
    "step_lost": "A step for the name change never reached the model.",
    "not_named": "No source was listed in `skills=`.",
    "string_for_list": "`skills=` is a string, not a list.",
    "not_seeded": "The run had no files in its input.",
    "overwritten": "A skill's text is in no file, as when two skills share a path.",
    "no_folder": "A `SKILL.md` has no folder of its own.",
    "file_name": "A skill's file is not named `SKILL.md`.",
    "outside_source": "A skill's folder is not directly inside a listed source.",
}
