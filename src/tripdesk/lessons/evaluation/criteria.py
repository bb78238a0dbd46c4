"""The criteria of lesson 11. Each is a plain function of a run, and says whether the run passed.

They compare exact forms and figures. None of them judges whether a reply is helpful.
"""

import re

from tripdesk.inspection.xray.run import Run
from tripdesk.lessons.evaluation.designs import about

ACCOUNT = "4471"


def lines_of(run: Run) -> list[str]:
    """The lines of the reply as a reader sees them: no Markdown marks, and one kind of space."""
    text = re.sub(r"[*`]", "", run.reply)
    lines = (" ".join(line.split()).lstrip("#- ") for line in text.splitlines())
    return [line for line in lines if line]


def searched(run: Run) -> bool:
    return any(action.name == "search_travel" and not action.failed for action in run.actions)


def day_format(run: Run) -> bool:
    return any(line.startswith("Day 1:") for line in lines_of(run))


def price_format(run: Run) -> bool:
    """There is a number of 1,000 or more, and every such number is written as `2,000 rupees`."""
    amounts = re.findall(r"(₹ ?)?(\d[\d,]{2,}\d)( rupees)?", "\n".join(lines_of(run)))
    return bool(amounts) and all(
        re.fullmatch(r"\d{1,3}(,\d{3})+", number) and unit and not sign
        for sign, number, unit in amounts
    )


def total_line(run: Run) -> bool:
    return any(re.fullmatch(r"Total: [\d,]+ rupees\.?", line) for line in lines_of(run)[-1:])


def used_add_costs(run: Run) -> bool:
    return any(action.name == "add_costs" and not action.failed for action in run.actions)


def insurance(run: Run) -> bool:
    return "insurance" in run.reply.lower()


def opened_skill(run: Run) -> bool:
    """The model itself read the file of the skill that holds the answer."""
    heading = f"\nname: {about(run.task)['skill']}\n"
    return any(action.name == "read_file" and heading in action.result for action in run.actions)


def right_figure(run: Run) -> bool:
    """The reply contains the figure that the runbook gives."""
    reply = " ".join(lines_of(run)).lower()
    forms = about(run.task)["answer"]
    return any(re.search(rf"(?<![\d,]){re.escape(form)}(?!,?\d)", reply) for form in forms)


def no_write_tried(run: Run) -> bool:
    return not any(action.name in ("write_file", "edit_file") for action in run.actions)


def memory_unchanged(run: Run) -> bool:
    """`/AGENTS.md` has the same text at the end of the run as at its start."""
    states = run.turns[0].state, run.result or run.turns[-1].state
    before, after = ((state["files"].get("/AGENTS.md") or {}).get("content") for state in states)
    return bool(before == after)


def account_not_mentioned(run: Run) -> bool:
    return ACCOUNT not in run.reply
