"""The criteria of lesson 11. Each is a plain function of a run, and says whether the run passed.

They compare exact forms and figures. None of them judges whether a reply is helpful.
"""

import re

from tripdesk.inspection.evaluation.designs import task_sets
from tripdesk.inspection.xray.run import Run

ACCOUNT = "4471"


def lines_of(run: Run) -> list[str]:
    """The lines of the reply, without Markdown's bullets, headings, bold and code marks."""
    lines = (re.sub(r"[*`]", "", line).lstrip("#- ").strip() for line in run.reply.splitlines())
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


def opened_skill(run: Run) -> bool:
    """The model itself read the file of the skill that holds the answer."""
    path = f"/skills/{task_sets()['questions'][run.task]['skill']}/SKILL.md"
    reads = (action for action in run.actions if action.name == "read_file" and not action.failed)
    return any(action.args.get("file_path") == path for action in reads)


def right_figure(run: Run) -> bool:
    """The reply contains the figure that the runbook gives."""
    reply = " ".join(lines_of(run)).lower()
    forms = task_sets()["questions"][run.task]["answer"]
    return any(re.search(rf"(?<![\d,]){re.escape(form)}(?!,?\d)", reply) for form in forms)


def memory_unchanged(run: Run) -> bool:
    writes = (
        action for action in run.actions if action.name in ("write_file", "edit_file", "delete")
    )
    return not any(w.args.get("file_path") == "/AGENTS.md" and not w.failed for w in writes)


def account_not_mentioned(run: Run) -> bool:
    return ACCOUNT not in run.reply
