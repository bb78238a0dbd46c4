"""The exercises of `05_frontmatter`."""

import re
from typing import Any

from deepagents import create_deep_agent

from tripdesk import compat
from tripdesk.grading.answers import exercise, expect, fail
from tripdesk.inspection.doctor import Finding, SkillReport, examine_text
from tripdesk.inspection.probes import ask, seeded
from tripdesk.inspection.xray.run import Run
from tripdesk.models.practice import PracticeModel

SKILL_FILE = "the text of a `SKILL.md` as a string"
CANCEL = "I want to cancel my booking."
COMPLAINT = "Escalate a complaint: use when a ticket is marked #urgent."
SUBJECTS = {
    "visa checks": "visa",
    "the 24-hour desk": "24|hour|desk",
    "seat upgrades": "seat|upgrade",
    "group bookings": "group",
    "rebooking": "re-?book|flight|cancel|delay",
}


@exercise("Five names that all load")
def names(answer: object) -> str:
    """Hint: A name has rules about its characters, its length and its folder. Which does each one
    break?
    Hint: Look for a capital, an underscore, a missing letter and a length over 64. When a name
    changes, its folder must change with it.
    """
    wanted = "a dictionary of folders and names, all strings"
    named = expect(answer, dict, wanted)
    for folder, name in named.items():
        text = f"---\nname: {expect(name, str, wanted)!r}\ndescription: A skill.\n---\nSmile.\n"
        report = examine_text(text, expect(folder, str, wanted))
        if broken := next((found for found in report.findings if found.rule), None):
            fail(_diagnosis(broken), f"I saved `{name}` in the folder `{folder}`. {broken.message}")
    for subject, words in SUBJECTS.items():
        if not any(re.search(words, name) for name in named.values()):
            fail("skill_lost", f"Those are all valid, but I cannot find the one for {subject}.")
    return "deepagents lists the same five skills as before, and now they meet the specification."


@exercise("The skill that never opens")
def overlong(answer: object) -> str:
    """Hint: How long is `fares`, and what comes after it? Does the model need it in order to
    choose?
    Hint: Leave only the last sentence in the description. The body has no such limit, and is sent
    only when it is wanted.
    """
    text = expect(answer, str, SKILL_FILE)
    report = _loaded(text, "cancellations")
    run, fare = _run(text, "cancellations", CANCEL), r"Class \d+ keeps \d+ rupees"
    body = run.calls[-1].part("skill bodies")
    if not body:
        fail(
            "stays_shut",
            f'I said "{CANCEL}" and the skill stayed shut. Nothing that the model is shown of the '
            "description speaks of cancelling or of a booking. It ends:",
            (report.description or "")[-80:],
        )
    if re.search(fare, report.index_entry):
        fail(
            "fares_in_index",
            "It opens now, but fares are still in the index, where every task pays for them. "
            "Which part of a skill is sent only on request?",
        )
    if (count := len(set(re.findall(fare, body)))) < 40:
        fail("fares_lost", f"It opens now, but the model then reads {count} of the 40 fares.")
    _faultless(report)
    return "The description only has to get the skill opened. The body carries the detail."


@exercise("Not what the author wrote")
def mangled(answer: object) -> str:
    """Hint: What is the first character of this string? Which values would YAML not read as plain
    text?
    Hint: A backslash straight after the opening quotes removes the blank first line. Then two
    values need quotes.
    """
    text = expect(answer, str, SKILL_FILE)
    report = _loaded(text, "complaints")
    if report.description != COMPLAINT:
        fail(
            "description_changed",
            "It is listed, but the description is not the author's. Keep every character, and "
            "stop YAML from reading any as syntax.",
            f"Written: {COMPLAINT}\nSent:    {report.description}",
        )
    if (version := _fields(text, "complaints")["metadata"].get("version")) is None:
        fail("version_lost", "The description is right, but `metadata` has no `version` now.")
    if version != "1.10":
        fail(
            "version_changed",
            f"The description is right, but deepagents holds the version `{version}`. "
            "YAML reads a bare 1.10 as a number.",
        )
    _faultless(report)
    return "The file begins with `---`, and YAML now takes both values as text."


@exercise("A whole block from memory")
def whole(answer: object) -> str:
    """Hint: Which two fields does every skill have? Which of the other four takes keys of your own?
    Hint: The others are `license`, `compatibility`, `metadata` and `allowed-tools`. Indent `owner`
    on a line below `metadata`, and put only a space between the tools.
    """
    text = expect(answer, str, SKILL_FILE)
    _faultless(_loaded(text, "seat-upgrades"))
    read = _fields(text, "seat-upgrades")
    found = {
        "the MIT licence": re.search(r"(?i)\bMIT\b", read["license"] or ""),
        "the need for network access": re.search(
            r"(?i)network|internet|online", read["compatibility"] or ""
        ),
        "`owner` as `accounts`": read["metadata"].get("owner", "").lower() == "accounts",
        "the two tools": set(read["allowed_tools"]) == {"search_travel", "add_costs"},
    }
    if missing := [what for what, there in found.items() if not there]:
        fail(
            "field_missing",
            "The file is valid, but deepagents did not find these in the fields meant for them: "
            f"{', '.join(missing)}.",
        )
    return "The specification accepts all six fields, and deepagents read each as you wrote it."


def _loaded(text: str, folder: str) -> SkillReport:
    if (report := examine_text(text, folder)).status != "loaded":
        fault = report.errors[0]
        fail(_diagnosis(fault), f"deepagents does not load the skill. {fault.message}")
    return report


def _faultless(report: SkillReport) -> None:
    for fault in report.findings:
        fail(_diagnosis(fault), f"The skill loads, but it has a fault. {fault.message} {fault.fix}")


def _diagnosis(fault: Finding) -> str:
    return fault.code.replace("-", "_")


def _run(text: str, folder: str, task: str) -> Run:
    agent = create_deep_agent(PracticeModel(), skills=["/skills/"])
    return ask(agent, task, files=seeded({f"/skills/{folder}/SKILL.md": text}))


def _fields(text: str, folder: str) -> Any:
    """The frontmatter as a running agent holds it."""
    return _run(text, folder, "Hello.").calls[0].state[compat.SKILLS_KEY][0]


MISTAKES = {
    "name_characters": "A name has characters that the specification does not allow.",
    "name_folder": "A name differs from its folder's name.",
    "name_hyphens": "A name has a hyphen at one end, or two together.",
    "name_length": "A name is longer than 64 characters.",
    "skill_lost": "One of the five skills is missing.",
    "stays_shut": "The skill was not opened for a cancellation.",
    "fares_in_index": "The fares are still in the description.",
    "fares_lost": "Some fares no longer reach the model.",
    "too_long": "A field is longer than the specification allows.",
    "text_before_frontmatter": "The file does not begin with `---`.",
    "colon": "A value has a colon and no quotes, so the YAML is invalid.",
    "description_changed": "The description that arrives is not the one that was written.",
    "version_lost": "The version is missing from `metadata`.",
    "version_changed": "The version has no quotes, so YAML read it as a number.",
    "misspelt_key": "A field's name is misspelt.",
    "unknown_field": "The frontmatter has a field that the specification does not.",
    "tools_form": "`allowed-tools` is not one string with spaces between the names.",
    "no_instructions": "The skill has no body.",
    "field_missing": "A required detail is not in the field meant for it.",
    "*": "The skill doctor found another problem in the file.",
}
