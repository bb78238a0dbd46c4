"""The exercises of `02_memory`."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from unittest import mock

from deepagents import create_deep_agent
from deepagents.backends import StateBackend

from tripdesk.compat import NO_MEMORY
from tripdesk.course.outline import find_exercise
from tripdesk.desk import SYSTEM_PROMPT, add_costs, read_data, search_travel
from tripdesk.grading import builds
from tripdesk.grading.answers import Passed, Requirement, exercise, expect, fail, invoked
from tripdesk.grading.plans import TASKS, Plans, unmet
from tripdesk.grading.requirements import all_met, attempt
from tripdesk.inspection.probes import ask, marker, seeded
from tripdesk.inspection.xray.run import Call, Run
from tripdesk.models.practice import PracticeModel

TOKYO = TASKS[1]
BUDGET = 60
ON_LAND = (("Eiffel", "Louvre", "Versailles", "Montmartre"), ("Skytree", "Museum", "Fuji", "Senso"))


@exercise("A planner for any branch")
def seed(answer: object) -> str:
    """Hint: The agent needs to know a path, and to find a file at that path. Which gap is for
    which?
    Hint: `memory` is a list of paths. `files` is a dictionary from the same path to
    `create_file_data(rules)`.
    """
    _rules_arrive_as_memory(answer)
    return "My rules reached the model as memory. `memory=` named the path, and `files` filled it."


@exercise("The rules that never arrive", optional=True)
def silent(answer: object) -> str:
    """Hint: Compare this `invoke` with one that worked. How many dictionaries does each one get?
    Hint: The second argument of `invoke` is its config, and files in there are ignored. After you
    move them, compare the two paths letter by letter.
    """
    _rules_arrive_as_memory(answer)
    return (
        "My rules reached the model as memory. Files belong in the input, under exactly the path "
        "in `memory=`. deepagents reports neither mistake, so look at the request."
    )


@exercise("A traveller's own file")
def traveller(answer: object) -> Passed:
    """Hint: What would you note down about this customer, so that it holds for any city?
    Hint: Write a string with two short rules, each on its own line. One says what to avoid, and
    the other says what to always mention.
    """
    text = expect(answer, str, "the file's text as a string")
    runs = _plans({"/AGENTS.md": read_data("AGENTS.md"), "/traveller.md": text}, *TASKS)
    if "/traveller.md" not in runs[0].turns[0].memory:
        fail("nothing_sent", "Your file was not in the request. It is empty, or only a comment.")
    plans = Plans(runs, text)
    if not all("Day 1:" in plan and "Total:" in plan for plan in plans.plans):
        fail("house_rules_lost", "With your file, a plan lost the house format.", plans.plans[0])
    for plan, sights in zip(plans.plans, ON_LAND, strict=True):
        if not all(sight in plan for sight in sights):
            fail("avoids_too_much", "With your file, a plan lost a sight that is on land.", plan)
    return all_met(
        [_no_cruise(plans), plans.reminder("insurance", "no_reminder")],
        "Both files reached the model, and the house rules still held in Paris and in Tokyo.",
    )


@exercise("Keep the history, stop paying for it")
def trim(answer: object) -> Passed:
    """Hint: Which text in a memory file is never sent to the model?
    Hint: Put each piece of history between `<!--` and `-->`, and leave the rules outside.
    """
    text = expect(answer, str, "the file's text as a string")
    runs = _plans({"/AGENTS.md": text}, TOKYO)
    sent, cost = runs[0].turns[0].part("memory"), runs[0].turns[0].tokens["memory"]
    if "<!--" in sent:
        fail("unclosed", "A comment has no `-->`, so it was sent as text:", sent)
    if cost >= BUDGET:
        seen = f"The model is sent {cost} tokens of memory, and the goal is under {BUDGET}."
        fail("too_long", seen, sent, cause="Some text that is not a rule is still being sent.")
    cause = "Is that rule missing, or inside a comment?"
    plans = Plans(runs, sent, given=find_exercise("memory.trim").starter)
    return all_met(
        [
            *plans.house_format("rule_lost", cause),
            attempt("The history is still in the file.", lambda: _has_history(text)),
        ],
        f"The model is now sent {cost} tokens of memory with each request.",
    )


@exercise("An assistant for a library", optional=True)
def library(answer: object) -> Passed:
    """Hint: Which text is the same for every library and every reader? Which two change?
    Hint: The role goes in `system_prompt=`. Give the other two texts a path each. List both paths
    in `memory=`, with the general one first, and seed both in `files`.
    """
    rules, notes = (f"- Always mention {marker()}." for _ in range(2))
    question = "What is in your memory?"
    run = invoked(answer, model=PracticeModel(), rules=rules, notes=notes, question=question)
    first = run.turns[0]

    def role() -> str:
        if not (prompt := first.part("system prompt").strip()):
            cause = "Say in `system_prompt=` who the assistant is."
            fail("no_role", "The request had no system prompt.", cause=cause)
        if rules in prompt or notes in prompt:
            cause = "Text that changes for each library or reader goes in memory."
            fail("not_memory", "My rules or notes were in the system prompt.", cause=cause)
        return f"It says: {prompt[:200]}"

    def asked() -> str:
        if question not in run.task:
            fail("not_asked", f'I passed "{question}", and the model was asked "{run.task}".')
        return f'The model was asked "{question}"'

    return all_met(
        [
            attempt("There is a system prompt, without the rules or the notes.", role),
            attempt(
                "The rules and then the notes arrive as two memory files.",
                lambda: _two_files(first, rules, notes),
            ),
            attempt("The question is the user's message.", asked),
        ],
        "Memory works in the same way in any field.",
        not_judged="whether your system prompt describes the assistant's role well.",
    )


@exercise("Build: house rules in memory")
def build(answer: object) -> Passed:
    """Hint: Memory takes two steps. Where does `agent.py` name the path, and where does it supply
    the file?
    Hint: `seed()` returns `{"/AGENTS.md": create_file_data(text)}`, where `text` is what you read
    from the file. Pass `memory=["/AGENTS.md"]` in `build`, and `"files": seed()` in `invoke`.
    Hint: Write each rule as one short sentence with an example in backticks, as in the house rules
    at the top of this lesson. The practice model can read that form.
    """
    with builds.opened(answer, "AGENTS.md") as project:
        with _paths_asked_for() as named:
            run = project.ask(builds.PARIS)
        requirements = [
            attempt("The planner has the desk's two tools.", lambda: builds.has_desk_tools(run)),
            attempt(
                "`seed()` supplies a file that arrives as memory.",
                lambda: _sent(project, run, named),
            ),
        ]
        if all(each.met for each in requirements):
            cause = "Add that rule to `AGENTS.md`, with an example of the format."
            requirements += [
                attempt("An edit to `AGENTS.md` changes the rules.", lambda: _edited(project)),
                *Plans([run], run.turns[0].part("memory")).house_format("format_missing", cause),
            ]
        else:
            later = "I will try this when the requirements above are met."
            requirements.append(Requirement("The plan keeps the three rules.", None, later))
        requirements.append(project.runs_from_terminal())
    return all_met(requirements, "The desk can now change its rules without changing your code.")


def _plans(memory: dict[str, str], *tasks: str) -> list[Run]:
    agent = create_deep_agent(
        PracticeModel(),
        [search_travel, add_costs],
        system_prompt=SYSTEM_PROMPT,
        memory=list(memory),
    )
    return [ask(agent, task, files=seeded(memory)) for task in tasks]


def _no_cruise(plans: Plans) -> Requirement:
    text = "No plan has a cruise."
    days = [line for plan in plans.plans for line in plan.splitlines() if line.startswith("Day ")]
    if not (sailing := [day for day in days if "cruise" in day]):
        return Requirement(text, True, "The Seine and Sumida cruises were both left out.")
    asked_for = any(
        each.wanted and each.kind in ("include", "prefer") and "cruise" in str(each.about).lower()
        for each in plans.clauses
        if each.judged
    )
    # A clause that was read as being about insurance cannot be the one about cruises.
    maybe = [each for each in plans.unjudged if "insurance" not in str(each.about).lower()]
    cause = "Tell the planner what to avoid, in a rule that holds for every city."
    seen = f"A plan has: {sailing[0]}"
    return unmet(text, seen, [] if asked_for else maybe, "Avoid cruises.", "still_sails", cause)


def _has_history(text: str) -> str:
    for word in ("morning", "42000", "ledger"):
        if word not in text.lower():
            cause = "Keep each piece of history word for word."
            fail("history_lost", f'I did not find the note with "{word}" in it.', cause=cause)
    return "I found the notes about the second morning, 42000 and the ledger."


def _two_files(first: Call, rules: str, notes: str) -> str:
    files = [piece.text for piece in first.standing if piece.part == "memory"]
    places = []
    for name, text in (("rules", rules), ("notes", notes)):
        places.append(next((at for at, file in enumerate(files) if text in file), -1))
        if places[-1] < 0:
            cause = "Name each path in `memory=`, and seed exactly that path in `files`."
            fail("not_in_memory", f"The text in `{name}` was not in memory.", cause=cause)
    if places[0] == places[1]:
        cause = "They have different owners, so give each its own file."
        fail("one_file", "The rules and the notes were in the same file.", cause=cause)
    if places[0] > places[1]:
        cause = "Files arrive in the order of `memory=`. List the general one first."
        fail("wrong_order", "The reader's notes came before the library's rules.", cause=cause)
    return f"The request had {', then '.join(f'`{path}`' for path in first.memory)}."


@contextmanager
def _paths_asked_for() -> Iterator[list[str]]:
    """A request does not name the files that were missing, so watch the default backend."""
    asked, download = [], StateBackend.download_files

    def watched(backend: StateBackend, paths: list[str]) -> Any:
        asked.extend(paths)
        return download(backend, paths)

    with mock.patch.object(StateBackend, "download_files", watched):
        yield asked


def _rules_arrive_as_memory(answer: object) -> None:
    word = marker()
    try:
        with _paths_asked_for() as named:
            run = invoked(answer, model=PracticeModel(), rules=f"- Mention {word}.", request=TOKYO)
    except TypeError as error:
        if "string indices" not in str(error):
            raise
        cause = "A value in `files` is a plain string. Wrap it with `create_file_data`."
        fail("bare_string", "I ran your function, and it raised a `TypeError`.", cause=cause)
    first = run.turns[0]
    if any(word in path for path in named):
        cause = "`memory=` takes paths. The text goes in `files`, under one of those paths."
        fail("text_as_path", "deepagents looked for a file whose name was my rules.", cause=cause)
    if word in first.part("memory"):
        return
    if word in first.part("system prompt") + first.part("conversation"):
        cause = "Put them in a file, and name that file in `memory=`."
        fail("not_memory", "My rules reached the model, but not as memory.", cause=cause)
    if first.memory:
        cause = "Seed the text in the `rules` argument."
        fail("other_rules", "Memory arrived, but it did not have the rules I passed.", cause=cause)
    _explain_missing(first, named)


def _explain_missing(first: Call, named: list[str]) -> None:
    """Fail, with the reason why this request has no memory. `named` is what was looked for."""
    if NO_MEMORY not in first.system:
        cause = "Name the file's path in `memory=`."
        fail("not_named", "I ran your agent, and the request had no memory section.", cause=cause)
    seen = f'I ran your agent, and the request said "{NO_MEMORY}".'
    if not (paths := list(first.state.get("files") or {})):
        cause = (
            "The run started with no files. The first argument of `invoke` needs a `files` key, "
            "with the file under its path."
        )
        fail("not_seeded", seen, cause=cause)
    if "content" in paths:
        fail("no_path", seen, cause="`files` must be a dictionary from each path to its file.")
    if same := [path for path in paths if path in named]:
        cause = f"`{same[0]}` was found, but it is empty or holds only a comment."
        fail("nothing_sent", seen, cause=cause)
    cause = f"You seeded `{paths[0]}`, so `memory=` must be a list with exactly that path."
    if named:
        cause = f"deepagents looked for `{named[0][:80]}`. {cause}"
    fail("paths_differ", seen, cause=cause)


def _sent(project: builds.Project, run: Run, named: list[str]) -> str:
    if not project.seed():
        cause = "Write `def seed():` in `agent.py`, and return the `files` dictionary from it."
        fail("no_seed", "`agent.py` has no `seed()`, or it returns no files.", cause=cause)
    if not run.turns:
        fail("never_ran", "I invoked your agent, and it never called the `model` that I gave.")
    if not run.turns[0].memory:
        _explain_missing(run.turns[0], named)
    return f"The request had `{run.turns[0].memory[0]}`."


def _edited(project: builds.Project) -> str:
    """Try a copy of the project, whose `AGENTS.md` holds only one new rule."""
    word, seen = marker(), "I copied your project, and replaced the text of its `AGENTS.md`."
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        copy = Path(temporary, project.folder.name)
        shutil.copytree(project.folder, copy, ignore=shutil.ignore_patterns(".*", "__pycache__"))
        (copy / "AGENTS.md").write_text(f"- Always mention {word}.", encoding="utf-8")
        with builds.opened(copy) as other:
            run = other.ask(builds.PARIS)
    if word not in run.turns[0].part("memory"):
        cause = 'Read the text from `Path(__file__).parent / "AGENTS.md"` inside `seed()`.'
        fail("not_from_file", f"{seen} The new text did not arrive as memory.", cause=cause)
    if all(each.met for each in Plans([run], "").house_format("")):
        cause = "Are the rules in the system prompt? Keep them only in `AGENTS.md`."
        fail("rules_elsewhere", f"{seen} The plan still kept all three old rules.", cause=cause)
    return f"{seen} The new text reached the model."


MISTAKES = {
    "bare_string": "A file was seeded as a string, without `create_file_data`.",
    "text_as_path": "`memory=` was given the text of the rules, and not a path.",
    "not_memory": "The rules reached the model, but not as memory.",
    "other_rules": "Memory arrived, but not the rules that were passed in.",
    "not_named": "No path was named in `memory=`.",
    "not_seeded": "The run had no files in its input.",
    "no_path": "`files` was one file, not a dictionary of files by path.",
    "paths_differ": "The path in `memory=` is not the path that was seeded.",
    "nothing_sent": "The memory file is empty, or holds only a comment.",
    "house_rules_lost": "With the traveller's file, the plan lost the house format.",
    "still_sails": "The plan still had a cruise in it.",
    "avoids_too_much": "The rule removed sights on land.",
    "no_reminder": "The plan had no reminder about insurance.",
    "rule_lost": "The plan no longer kept one of the three rules.",
    "unclosed": "An HTML comment was not closed, so it was sent as text.",
    "too_long": "The memory that is sent is still over the token budget.",
    "history_lost": "The history was deleted, not moved into comments.",
    "no_role": "The assistant has no system prompt.",
    "not_in_memory": "The library's rules or the reader's notes did not arrive as memory.",
    "one_file": "The rules and the notes were put in one file.",
    "wrong_order": "The specific file was listed before the general one.",
    "not_asked": "The question was not sent as the user's message.",
    "no_seed": "`agent.py` has no `seed()` that returns files.",
    "not_from_file": "The memory is not read from `AGENTS.md`.",
    "rules_elsewhere": "The house rules are in the code as well as, or instead of, `AGENTS.md`.",
    "format_missing": "The plan did not keep one of the three house rules.",
}
