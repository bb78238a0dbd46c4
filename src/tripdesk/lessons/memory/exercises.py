"""The exercises of `02_memory`."""

import re

from deepagents import create_deep_agent

from tripdesk.compat import NO_MEMORY
from tripdesk.desk import SYSTEM_PROMPT, add_costs, read_data, search_travel
from tripdesk.grading.answers import HOUSE_FORMAT, exercise, expect, fail, invoked
from tripdesk.inspection.probes import ask, marker, seeded
from tripdesk.inspection.xray.run import Run
from tripdesk.models.practice import PracticeModel, readings

TOKYO = "Plan two days in Tokyo, sights only."
BUDGET = 60


@exercise("A planner for any desk")
def seed(answer: object) -> str:
    """Hint: The agent needs to know a path, and to find a file there. Which gap does which?
    Hint: `memory` is a list of paths. `files` maps the same path to `create_file_data(rules)`.
    """
    _rules_arrive_as_memory(answer)
    return (
        "`memory=` names the path and `files` puts the text there, so new rules need no new code."
    )


@exercise("The rules that never arrive")
def silent(answer: object) -> str:
    """Hint: Set this `invoke` beside one that worked. How many dictionaries does each get?
    Hint: The second argument of `invoke` is its config, which holds no files. Then compare the two
    paths letter by letter.
    """
    _rules_arrive_as_memory(answer)
    return (
        "Files belong in the input, under exactly the path in `memory=`. "
        "deepagents reports neither mistake, so the request is the place to look."
    )


@exercise("A traveller's own file")
def traveller(answer: object) -> str:
    """Hint: What would you write on this customer's card, so that it holds for any city?
    Hint: Write a string of two short rules, one a line. One says what to avoid, and the other what
    to always mention.
    """
    text = expect(answer, str, "the file's text as a string")
    run = _plan({"/AGENTS.md": read_data("AGENTS.md", shipped=True), "/traveller.md": text})
    days = "\n".join(line for line in run.reply.splitlines() if line.startswith("Day"))
    if not days or "Total:" not in run.reply:
        fail("house_rules_lost", "With your file, the plan lost the house format.", run.reply)
    unread = " ".join(r.sentence.lower() for r in readings(run) if r.kind == "unread")
    if "cruise" in days and "cruise" not in unread:
        fail(
            "still_sails",
            "I asked for a plan in Tokyo, and it has a cruise. The practice model cannot work out "
            "what seasickness or a boat rules out. Tell it what to avoid, in the catalog's word.",
            run.reply,
        )
    if not all(sight in days for sight in ("Skytree", "Museum", "Fuji", "temple", "market")):
        fail("avoids_too_much", "The cruise is gone, and so is a sight on dry land.", run.reply)
    if not re.search(r"(?im)^Note: .*insurance", run.reply) and "insurance" not in unread:
        fail(
            "no_reminder",
            "The cruise is gone, but the plan has no reminder about insurance. Give that a "
            "sentence of its own, as an instruction to mention it.",
            run.reply,
        )
    if unread:
        return "Both files reached the model. I did not judge the sentences that it could not read."
    return "Both files reached the model, so one traveller's wishes changed nobody else's rules."


@exercise("Keep the history, stop paying for it")
def trim(answer: object) -> str:
    """Hint: Which text in a memory file never reaches the model?
    Hint: Put each piece of history between `<!--` and `-->`, and leave the rules outside.
    """
    text = expect(answer, str, "the file's text as a string")
    run = _plan({"/AGENTS.md": text})
    first = run.calls[0]
    if not HOUSE_FORMAT.search(run.reply):
        fail(
            "rule_lost",
            "The plan no longer keeps all three rules. Is one inside a comment? "
            "This is all the memory that was sent:",
            first.part("memory") or NO_MEMORY,
        )
    if "<!--" in first.part("memory"):
        fail("unclosed", "A comment has no `-->`, so it was sent as text:", first.part("memory"))
    if (cost := first.tokens["memory"]) >= BUDGET:
        fail(
            "too_long",
            f"The model is still sent {cost} tokens of memory, and the goal is under {BUDGET}:",
            first.part("memory"),
        )
    if not all(word in text for word in ("morning", "42000", "ledger")):
        fail("history_lost", "It is short now, but some of the history is gone from the file.")
    return (
        f"Comments are dropped as the request is made: {cost} tokens a call, and nothing is lost."
    )


def _plan(memory: dict[str, str]) -> Run:
    agent = create_deep_agent(
        PracticeModel(),
        [search_travel, add_costs],
        system_prompt=SYSTEM_PROMPT,
        memory=list(memory),
    )
    return ask(agent, TOKYO, files=seeded(memory))


def _rules_arrive_as_memory(answer: object) -> None:
    word = marker()
    try:
        run = invoked(
            answer, model=PracticeModel(), rules=f"- Always mention {word}.", request=TOKYO
        )
    except TypeError as error:
        if "string indices" not in str(error):
            raise
        fail("bare_string", "A value in `files` is a bare string. Use `create_file_data`.")
    first = run.calls[0]
    paths = list(first.state.get("files") or {})
    if word in first.part("memory"):
        return
    if word in first.part("system prompt") + first.part("conversation"):
        fail("not_memory", "My rules reached the model, but not as memory. Put them in a file.")
    if first.memory:
        fail(
            "other_rules", "Memory arrived, but not the rules I passed. Seed the `rules` argument."
        )
    if NO_MEMORY not in first.system:
        fail("not_named", "The request has no place for memory. Name the path in `memory=`.")
    said = f'I ran your function and the request said "{NO_MEMORY}".'
    if not paths:
        fail("not_seeded", f"{said} The run had no files: `files` goes beside `messages`.")
    if "content" in paths:
        fail("no_path", f"{said} `files` must be a dictionary from each path to its file.")
    fail(
        "paths_differ",
        f"{said} You seeded `{paths[0]}`, so `memory=` must be a list with exactly that path.",
    )


MISTAKES = {
    "bare_string": "A file was seeded as a string, without `create_file_data`.",
    "not_memory": "The rules reached the model, but not as memory.",
    "other_rules": "Memory arrived, but not the rules that were passed in.",
    "not_named": "No path was named in `memory=`.",
    "not_seeded": "The run had no files in its input.",
    "no_path": "`files` was one file, not a dictionary of files by path.",
    "paths_differ": "The path in `memory=` is not the path that was seeded.",
    "house_rules_lost": "With the traveller's file, the plan lost the house format.",
    "still_sails": "The plan still had a cruise in it.",
    "avoids_too_much": "The rule removed sights on land as well as the cruise.",
    "no_reminder": "The plan had no reminder about insurance.",
    "rule_lost": "One of the three rules no longer shaped the plan.",
    "unclosed": "An HTML comment was not closed, so it was sent as text.",
    "too_long": "The memory that is sent is still over the token budget.",
    "history_lost": "The history was deleted, not moved into comments.",
}
