"""Splits of the long prompt, sound and unsound."""

import yaml
from deepagents import FilesystemPermission, MemoryMiddleware
from deepagents.backends import StateBackend

from tripdesk.desk import add_costs, read_data, search_travel, sections

OLD = read_data("bloated-prompt.md", shipped=True)
PART = sections(OLD)
RULES = PART["Plan format"] + PART["Desk facts"] + "- Always mention travel insurance.\n"
LOCK = FilesystemPermission(["write"], ["/**"], mode="deny")
DESCRIPTIONS = {
    "Refunds": "Cancel a booking and refund it.",
    "Visas": "Passports and visas.",
    "Groups": "Bookings for a group.",
    "Disruption": "Delays and lost baggage.",
    "Invoices": "Company invoices.",
    "Complaints": "Answer a complaint.",
}
REVIEWER = {
    "name": "reviewer",
    "description": "Reviews.",
    "system_prompt": PART["Review checklist"],
}


def skill(name, description, body, source="/skills/"):
    header = yaml.safe_dump({"name": name, "description": description})
    return {f"{source}{name}/SKILL.md": f"---\n{header}---\n{body}"}


def runbooks(source="/skills/", **descriptions):
    files = {}
    for name, description in (DESCRIPTIONS | descriptions).items():
        if description:
            files |= skill(name.lower(), description, PART[name], source)
    return files


def reviewer(*sources, **more):
    memory = MemoryMiddleware(backend=StateBackend(), sources=list(sources or ["/AGENTS.md"]))
    return [REVIEWER | {"middleware": [memory]} | more]


def split(files=None, **changes):
    settings = {
        "tools": [search_travel, add_costs],
        "system_prompt": PART["Role"],
        "memory": ["/AGENTS.md"],
        "skills": ["/skills/"],
        "permissions": [LOCK],
        "subagents": reviewer(),
    }
    return settings | changes, {"/AGENTS.md": RULES} | (runbooks() if files is None else files)


def edited(old, new):
    settings, files = split()
    assert any(old in text for text in files.values())
    return settings, {path: text.replace(old, new) for path, text in files.items()}


REWORDED_REFUNDS = """
First get the booking reference and departure date; discuss figures afterwards.
Days to departure are counted from the written cancellation. Phone calls don't start the clock.
- 30 days or more: we keep 10% of hotel and food costs.
- 8 to 29 days: we keep 50% of hotel and food costs.
- Seven days or fewer: nothing is returned on hotel and food.
- Flights are refunded separately, minus the airline fee (3500 rupees per seat).
- Never refund sight tickets once issued, as they are dated.
- With a hospital letter, move the cancellation up a band. The duty manager must see the original.
- Show the refund line by line: paid, kept, and what comes back.
- Pay the money back to the same card or account in 10 working days. No cash.
- Refunds above 50,000 rupees need a signature from accounts.
- Instead of cancelling, travellers can move dates once: a 2,000 rupee fee plus the fare difference.
"""
FIRST_HALF, SECOND_HALF = PART["Refunds"].split("7. Sight")

SOUND = {
    "one skill a runbook": split(),
    "merged and renamed": split(
        runbooks("/kb/", Refunds="", Invoices="")
        | skill("money", "Refunds and invoices.", PART["Refunds"] + PART["Invoices"], "/kb/")
        | {"/desk/rules.md": RULES},
        memory=["/desk/rules.md"],
        skills=["/kb/"],
        subagents=reviewer("/desk/rules.md", name="second-reader"),
    ),
    "steps in a reference": split(
        runbooks()
        | skill("visas", "Visas.", "Follow references/steps.md.")
        | {"/skills/visas/references/steps.md": PART["Visas"]}
    ),
    "one runbook in two skills": split(
        runbooks()
        | skill("refunds", "Pay a refund.", "7. Sight" + SECOND_HALF)
        | skill("cancelling", "Cancel a booking.", FIRST_HALF)
    ),
    "writable preferences, and a reviewer with a skill and a copy of the rules": split(
        runbooks()
        | skill("checklist", "Review a plan.", PART["Review checklist"], "/review/")
        | {"/memories/me.md": "- Likes quiet streets."},
        memory=["/AGENTS.md", "/memories/me.md"],
        permissions=[FilesystemPermission(["write"], ["/memories/**"]), LOCK],
        subagents=[REVIEWER | {"system_prompt": PART["Plan format"], "skills": ["/review/"]}],
    ),
    "writes need approval": split(
        permissions=[FilesystemPermission(["write"], ["/AGENTS.md"], mode="interrupt")]
    ),
    "a fork": split(subagents=[REVIEWER | {"mode": "fork"}]),
    "saved on Windows": edited("\n", "\r\n"),
}

READ_DENIED = FilesystemPermission(["read"], ["/skills/visas/**"], mode="deny")
UNSOUND = {
    "a runbook dropped": (split(runbooks(Visas="")), "kept", 'no sentence of "Visas"'),
    "a buried rule dropped": (edited("- Always mention travel insurance.", ""), "kept", "insur"),
    "a rule in a comment": (
        edited("- A quote is valid for 48 hours.", "<!-- A quote is valid for 48 hours. -->"),
        "kept",
        "48 hours",
    ),
    "a wrong source": (split(skills=["/skill/"]), "kept", "is in no skill index"),
    "broken frontmatter": (edited("description: Pass", "description: a: Pass"), "kept", "visas"),
    "a wrong memory path": (split(memory=["/agents.md"]), "kept", "not in the request"),
    "an unreadable skill": (split(permissions=[READ_DENIED, LOCK]), "kept", '"Visas"'),
    "a reference that nothing names": (
        split(runbooks() | skill("visas", "Visas.", "Hm.") | {"/skills/visas/x.md": PART["Visas"]}),
        "kept",
        '"Visas"',
    ),
    "all in memory": (split({"/AGENTS.md": OLD}), "homes", "Move it to a skill"),
    "copied, not moved": (split(system_prompt=OLD), "homes", "Take that copy out"),
    "no saving": (split(system_prompt=OLD), "tokens", "Move more out"),
    "rules in a skill": (
        split(runbooks() | skill("style", "Style.", RULES) | {"/AGENTS.md": "Hello."}),
        "homes",
        '"Plan format" is in a skill',
    ),
    "a reviewer without rules": (split(subagents=[REVIEWER]), "homes", "nothing to check against"),
    "a vague description": (split(runbooks(Visas="A procedure.")), "skills", "None of 4 tasks"),
    "a greedy description": (
        split(runbooks(Groups="Bookings for a group. Use for any trip plan.")),
        "skills",
        "should open no skill",
    ),
    "no lock": (split(permissions=[]), "protected", "The agent can overwrite"),
    "a reviewer that unlocks": (
        split(subagents=reviewer(permissions=[READ_DENIED])),
        "protected",
        "`reviewer` can overwrite",
    ),
}
