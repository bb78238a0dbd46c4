"""The exercises of `05_frontmatter`."""

import re
from itertools import pairwise, permutations
from typing import Any, NoReturn

from deepagents import create_deep_agent

from tripdesk import compat
from tripdesk.grading.answers import Passed, Requirement, exercise, expect, fail
from tripdesk.grading.requirements import all_met, attempt
from tripdesk.inspection.doctor import Finding, SkillReport, examine_text
from tripdesk.inspection.probes import ask, seeded
from tripdesk.inspection.xray.run import Run
from tripdesk.models.practice import PracticeModel

SKILL_FILE = "the text of a `SKILL.md` as a string"

OLD_NAMES = {
    "Visa-Checks": "visa|check",
    "24-hour-desk": "24|hour|desk",
    "seat_upgrades": "seat|upgrad",
    "group-booking": "group|booking",
    "rebook-a-traveller-...": "rebook|travel|flight|cancel|delay|overnight",
}
"""Each name in the exercise, and the stems of its main words."""

CANCEL = "I want to cancel my booking."
FARES = {(n, n * 100): f"Class {n} keeps {n * 100} rupees" for n in range(1, 41)}
TELL = "Tell the traveller how much the airline keeps"

COMPLAINT = "Escalate a complaint: use when a ticket is marked #urgent."
APOLOGISE = "Apologise, then pass the ticket to the duty manager"


@exercise("Five skill names")
def names(answer: object) -> str:
    """Hint: A name has rules about its characters, its length and its folder. Which rule does each
    name break?
    Hint: Look for a capital letter, an underscore, a missing letter and a name of over 64
    characters. When you change a name, change its folder to match.
    """
    wanted = "a dictionary of folders and names, all strings"
    named = expect(answer, dict, wanted)
    for folder, name in named.items():
        text = f"---\nname: {expect(name, str, wanted)!r}\ndescription: A skill.\n---\nSmile.\n"
        report = examine_text(text, expect(folder, str, wanted))
        if problems := _problems(report):
            _fail_on(problems[0], f"I saved a skill named `{name}` in the folder `{folder}`.")
    if len(named) != len(OLD_NAMES):
        fail(
            "skill_lost" if len(named) < len(OLD_NAMES) else "skill_added",
            f"The desk has five skills, and your dictionary has {len(named)}.",
            cause="Keep one entry for each skill, each with its own folder.",
        )
    # One new name cannot stand for two old ones, so try each way of pairing them.
    if lost := min(map(_without_successor, permutations(named.values())), key=len):
        fail(
            "skill_lost",
            f"All five names are valid, but I cannot tell which one was `{lost[0]}`.",
            cause="Keep at least one main word of each old name.",
        )
    return "deepagents loads all five skills, and each name meets the specification."


def _without_successor(new_names: tuple[str, ...]) -> list[str]:
    pairs = zip(OLD_NAMES.items(), new_names, strict=True)
    return [old for (old, stems), new in pairs if not re.search(stems, new.replace("-", ""))]


@exercise("The skill that never opens")
def overlong(answer: object) -> Passed:
    """Hint: How long is `fares`, and what comes after it? Does the model need the fares in order to
    choose this skill?
    Hint: Leave only the last sentence in the description, and move `{fares}` to the body. The body
    is sent only when the skill is opened.
    """
    text = expect(answer, str, SKILL_FILE)
    report = _loaded(text, "cancellations")
    if in_index := _fares_in(report.index_entry):
        fail(
            "fares_in_index",
            f"The index has {in_index} of the 40 fares, and it is sent with every request. "
            "This is the end of the description that the model gets.",
            (report.description or "")[-80:],
            cause="Which part of a skill is sent only when the skill is opened?",
        )
    body = _on_one_line(compat.skill_body(text))
    if (in_body := _fares_in(body)) < len(FARES):
        fail(
            "fares_lost",
            f"I looked in the body for each class with its amount, and found {in_body} of the 40.",
            cause="Put `{fares}` below the second `---`, and keep the `f` before the string.",
        )
    if not re.search(r"[^\W\d]", re.sub("|".join(FARES.values()), "", body)):
        fail(
            "instruction_lost",
            "The body has the fares and nothing else.",
            cause=f'Keep the instruction too: "{TELL}."',
        )
    _require_no_problem(report)

    unjudged = []
    if not all(sentence in body for sentence in [TELL, *FARES.values()]):
        unjudged.append("whether your new wording of the body means the same as the old")
    why = "The whole description is in the index, and the 40 amounts are only in the body."
    if _run(text, "cancellations", CANCEL).calls[-1].part("skill bodies"):
        why += f' The practice model opened the skill for "{CANCEL}"'
    else:
        unjudged.append(
            f'whether a language model would open the skill for "{CANCEL}" The practice model '
            "did not, but it only compares words. Check that your description says when to use it"
        )
    return Passed(why, not_judged=", and ".join(unjudged) + "." if unjudged else "")


def _fares_in(text: str) -> int:
    """How many classes are followed by their amounts, in sentences, a list or a table."""
    numbers = re.findall(r"\d{1,3}(?:,\d{3})+\b|\d{1,9}", text)
    return len(FARES.keys() & pairwise(int(number.replace(",", "")) for number in numbers))


@exercise("Not what the author wrote")
def mangled(answer: object) -> Passed:
    """Hint: What is the first character of this string? Which values will YAML not read as plain
    text?
    Hint: A backslash directly after the three opening quotes removes the blank first line. Then put
    quotes around the description and the version.
    """
    text = expect(answer, str, SKILL_FILE)
    report = _loaded(text, "complaints")
    if report.description != COMPLAINT:
        fail(
            "description_changed",
            "The skill is in the index, but its description is not the original one.",
            f"Original: {COMPLAINT}\nSent:     {report.description}",
            cause="Keep every character, and put quotes around the whole value.",
        )
    if (version := _fields(text, "complaints")["metadata"].get("version")) is None:
        fail(
            "version_lost",
            "The description is right, but deepagents found no `version` under `metadata`.",
            cause="Keep that line, indented below `metadata:`.",
        )
    if version != "1.10":
        fail(
            "version_changed",
            f"The description is right, but deepagents read the version as `{version}`.",
            cause='Write `"1.10"`. Without quotes, YAML reads it as the number 1.1.',
        )
    _require_no_problem(report)
    same_body = APOLOGISE in _on_one_line(compat.skill_body(text))
    return Passed(
        "The skill is in the index with its whole description, and its version is still `1.10`.",
        not_judged="" if same_body else "whether your new body means the same as the old one.",
    )


@exercise("Write a whole skill")
def whole(answer: object) -> Passed:
    """Hint: Which two fields does every skill have? Which of the other four holds keys that you
    choose?
    Hint: The other four are `license`, `compatibility`, `metadata` and `allowed-tools`. Indent
    `owner` on a line below `metadata:`, and put only a space between the two tools.
    """
    text = expect(answer, str, SKILL_FILE)
    report = _loaded(text, "seat-upgrades")
    read = _fields(text, "seat-upgrades")
    licence, needs, tools = read["license"], read["compatibility"], read["allowed_tools"]
    owner = read["metadata"].get("owner")
    return all_met(
        [
            attempt("The file is valid and has a body.", lambda: _require_no_problem(report)),
            _field("The licence is MIT.", "license", licence, _has_word(licence, "MIT")),
            _field("It has a `compatibility` field.", "compatibility", needs, bool(needs)),
            _field(
                "Its owner is `accounts`.", "metadata.owner", owner, _has_word(owner, "accounts")
            ),
            _field(
                "It lists `search_travel` and `add_costs`, and no other tool.",
                "allowed-tools",
                " ".join(tools),
                set(tools) == {"search_travel", "add_costs"},
            ),
        ],
        "The file meets the specification, and deepagents read all six fields.",
        not_judged="what your description, `compatibility` and steps mean. "
        "Lesson 7 shows how to test a description.",
    )


def _field(text: str, field: str, value: str | None, met: bool) -> Requirement:
    seen = f"read `{field}` as `{value}`" if value else f"found no `{field}`"
    return Requirement(text, met, f"deepagents {seen}.", "field_missing")


def _has_word(text: str | None, word: str) -> bool:
    return word.lower() in re.findall(r"\w+", (text or "").lower())


def _on_one_line(text: str) -> str:
    return " ".join(text.split())


def _problems(report: SkillReport) -> list[Finding]:
    """The findings that break the specification or lose something. The rest are only advice."""
    return [
        found
        for found in report.findings
        if found.rule or found.severity == "error" or found.code == "no-instructions"
    ]


def _loaded(text: str, folder: str) -> SkillReport:
    if (report := examine_text(text, folder)).status != "loaded":
        code = report.errors[0].code.replace("-", "_")
        cause = f"{report.errors[0].message} {report.errors[0].fix}"
        seen = "crashed" if report.status == "crashes" else "left the skill out of the index"
        fail(code, f"I saved this as `{report.path}`, and deepagents {seen}.", cause=cause)
    return report


def _require_no_problem(report: SkillReport) -> str:
    if problems := _problems(report):
        _fail_on(problems[0], "The skill loads, but it has a problem.")
    return "It follows the specification, and deepagents lost none of it."


def _fail_on(problem: Finding, tried: str) -> NoReturn:
    fail(problem.code.replace("-", "_"), f"{tried} {problem.message}", cause=problem.fix)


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
    "skill_lost": "One of the five skills is missing, or has no word of its old name.",
    "skill_added": "There are more than five skills.",
    "stays_shut": "The skill was not opened for a cancellation.",
    "fares_in_index": "Fares are still in the index.",
    "fares_lost": "Some fares are missing from the body, or were changed.",
    "instruction_lost": "The body has the fares, but its instruction was deleted.",
    "too_long": "A field is longer than the specification allows.",
    "text_before_frontmatter": "The file does not begin with `---`.",
    "colon": "A value has a colon and no quotes, so the YAML is invalid.",
    "description_changed": "The model gets a different description from the original.",
    "version_lost": "The version is missing from `metadata`.",
    "version_changed": "The version is no longer `1.10`, usually because it has no quotes.",
    "misspelt_key": "A field's name is misspelt.",
    "unknown_field": "The frontmatter has a field that is not in the specification.",
    "tools_form": "`allowed-tools` is not one string with spaces between the names.",
    "no_instructions": "The skill has no body.",
    "field_missing": "A required detail is not in the field meant for it.",
    "*": "The skill doctor found another problem in the file.",
}
