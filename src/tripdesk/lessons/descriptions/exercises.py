"""The exercises of `07_descriptions`.

The embedding judge is only a guide, so no check asks it to get every prompt right.
"""

import re
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from tripdesk.errors import TripDeskError
from tripdesk.grading.answers import Passed, exercise, expect, fail
from tripdesk.inspection.doctor.fields import LIMITS
from tripdesk.inspection.triggers.cases import read_cases
from tripdesk.inspection.triggers.judge import (
    ACCURACY,
    THRESHOLD,
    claims,
    closest,
    phrases,
    rank,
    sentences,
)
from tripdesk.inspection.triggers.subjects import from_skills

NOT_JUDGED = f"what a language model would open. An embedding model decided. {ACCURACY}"
JUDGE = f"An embedding model decided this. {ACCURACY}"

MOST_CASES = 12
ALL_THREE = ["Apply for a visa"]
NOT_IN_NARROW = ["consulate forms", "embassy appointments", "entry permits"]
ONLY_IN_GREEDY = ["passports", "flights", "hotels"]
CLEARLY, ALMOST_AS_CLOSE = 0.7, 0.15
"""A similarity that leaves no doubt, and a difference that the judge cannot resolve."""

# docs/triggers.md says how these pass marks were set, and how well they did on other answers.
LONGEST, FEWEST_HITS = 400, 6
SEEN = re.compile("my bag is missing in tokyo|where is my delayed bag", re.IGNORECASE)
OTHER_SKILLS = [
    "Explain how much baggage a traveller may bring, and buy extra kilos.",
    "Find, book and change flights and seats.",
    "Find a hotel, or solve a problem with a room.",
    "Help with passports and visas.",
    "Work out a refund for a cancelled trip.",
    "Choose travel insurance.",
    "Plan a trip, with sights and local transport.",
]
PROBLEMS = ["lost baggage", "delayed baggage", "damaged baggage"]
RELATED, SPECIFIC = 0.2, 0.08
"""How close to one of those some part must be, and how much closer than to "baggage"."""
BAGGAGE_TASKS = [
    *(*PROBLEMS, "luggage", "receipts", "a claim for compensation", "get money back"),
    *("the airline", "the airport", "after the flight", "claim from the insurer"),
]
ANY_TASK = ["Plan a trip", "any travel question", "any request", "everything else"]
OTHER_TASKS = [
    *("hotels", "visas", "ticket refunds", "bookings", "taxis", "stolen money"),
    *("book flights", "rebook a flight", "flight delays and missed connections", "cancellations"),
    *("seats", "passports", "all baggage questions", "weight limits", "extra bag fees"),
    "cabin bag sizes",
]

PETS = ["Can my dog fly with me?", "We are moving with a cat", "Travel with a pet"]
FEWEST_RIGHT, FEWEST_OPENED = 7, 5
JOBS = {  # As the exercise states them.
    "buy-cover": "Sell an insurance policy before a trip.",
    "claim-cover": "Get money from the insurer after a theft or an illness.",
}


@exercise("A test that can fail")
def near_misses(answer: object) -> Passed:
    """Hint: What does the good description cover that the narrow one leaves out? What does only
    the greedy one claim?
    Hint: Add a prompt about another part of the visa job, which should open the skill. Then add a
    near miss about something that only the greedy description claims.
    """
    given = expect(answer, dict, 'a dictionary that gives each prompt `"visas"` or `None`')
    if len(given) > MOST_CASES:
        fail("too_many", f"That is {len(given)} prompts. Use {MOST_CASES} or fewer.")
    try:
        cases = read_cases(given)
    except TripDeskError as error:
        fail("bad_case", str(error))
    catches_narrow = catches_greedy = False
    readings = []
    for case in cases:
        if case.skill not in ("visas", None):
            fail("bad_case", f'{case.place} expects {case.skill!r}. Write `"visas"` or `None`.')
        part, score = closest(case.prompt, ALL_THREE + NOT_IN_NARROW + ONLY_IN_GREEDY)
        about = part if score >= THRESHOLD else None
        readings.append(f'"{case.prompt}": {about or "no part of these descriptions"}')
        if case.skill:
            wider = closest(case.prompt, NOT_IN_NARROW)[1]
            catches_narrow |= wider >= max(THRESHOLD, score - ALMOST_AS_CLOSE)
            on_visas = closest(case.prompt, ALL_THREE + NOT_IN_NARROW)[1]
            mislabelled = about in ("flights", "hotels") and on_visas < score - 2 * ALMOST_AS_CLOSE
        else:
            catches_greedy |= about in ONLY_IN_GREEDY
            mislabelled = about not in ONLY_IN_GREEDY and score >= CLEARLY
        if mislabelled:
            fail(
                "good_fails",
                f'"{case.prompt}" expects `{case.skill}`, and it seems to be about "{part}". '
                f"So the good description would fail your test. {JUDGE}",
            )
    seen = f"{JUDGE} It took each prompt to be about this:"
    if not catches_narrow:
        message = "I found no should-fire prompt about a part that the narrow one leaves out."
        fail("narrow_passes", f"{message} {seen}", "\n".join(readings))
    if not catches_greedy:
        message = "I found no near miss about something that only the greedy one claims."
        fail("greedy_passes", f"{message} {seen}", "\n".join(readings))
    return Passed(
        "One prompt tests what the narrow description leaves out, and a near miss tests what "
        "only the greedy one claims.",
        NOT_JUDGED,
    )


@exercise("Score it on prompts that you have not seen")
def unseen(answer: object) -> Passed:
    """Hint: What can go wrong with a bag in this runbook, and what does the desk do about it?
    Hint: Write one sentence on what the skill does, and one that begins "Use when" and names the
    situations. Leave out travel in general.
    """
    text = _description(answer)
    if len(text) > LONGEST:
        fail("too_long", f"That is {len(text):,} characters. Leave the steps to the skill's body.")
    if SEEN.search(text) and len(SEEN.sub("", text).split()) < 5:
        fail("pasted", "That only repeats the prompts that you could see. Say what the skill does.")
    _refuse_greedy("greedy", text, BAGGAGE_TASKS, ANY_TASK + OTHER_TASKS)
    # The embedding of a long text is an average, so each prompt meets the part that fits it best.
    parts = [" ".join(sentences(text)), *sentences(text), *phrases(text)]
    needed, not_needed = (_by_subject("lost-baggage", kind) for kind in ("needed", "not needed"))
    opened = {
        prompt
        for prompt in needed | not_needed
        if closest(prompt, parts)[1] >= max(THRESHOLD, closest(prompt, OTHER_SKILLS)[1])
    }
    hits, false_fires = len(opened & needed.keys()), len(opened & not_needed.keys())
    score = (
        f"It opened for {hits} of the {len(needed)} prompts that need it, "
        f"and for {false_fires} of the {len(not_needed)} that do not."
    )
    if hits < FEWEST_HITS:
        subjects = dict.fromkeys(subject for p, subject in needed.items() if p not in opened)
        fail("vague", f"{score} {JUDGE} It missed prompts about:", "\n".join(subjects))
    doubt = ""
    if not any(map(_names_a_problem, parts)):
        # That reading is often wrong, so it fails an answer only if a false fire bears it out.
        if subjects := dict.fromkeys(subject for p, subject in not_needed.items() if p in opened):
            fail(
                "vague",
                f"{score} It does not seem to say what has gone wrong with the bag. {JUDGE} "
                "It wrongly opened for prompts about:",
                "\n".join(subjects),
            )
        doubt = "whether it says what has gone wrong with the bag, or "
    return Passed(f"{score} You had not seen them, so this is a fair test.", doubt + NOT_JUDGED)


@exercise("The sentence that never arrives")
def buried(answer: object) -> Passed:
    """Hint: How long is this description, and how much of a description does the index hold?
    Hint: deepagents cuts a description at 1,024 characters. The legal text does not help the model
    to choose, so it belongs in the skill's body.
    """
    text = _description(answer)
    shown = from_skills({"pets": text}, lean=False).skills[0]["description"]
    if not any(closest(sentence, PETS)[1] >= THRESHOLD for sentence in sentences(shown)):
        if shown != text:
            fail(
                "cut",
                "The model is shown nothing about pets. The skill's entry in the index ends:",
                f"...{shown[-80:]}",
                cause=f"You wrote {len(text):,} characters, and deepagents keeps {len(shown):,}.",
            )
        seen = "All of it reaches the model, but no sentence seems to offer help with pets."
        fail("miss", f"{seen} {JUDGE}")
    _refuse_greedy("false_fire", shown, PETS, ANY_TASK)
    return Passed(
        f"The part about pets now reaches the index. deepagents cuts a description at "
        f"{LIMITS['description']:,} characters, so keep it short and put the rest in the body.",
        f"how good the description is, or {NOT_JUDGED}",
    )


@exercise("Two skills, one subject")
def collide(answer: object) -> Passed:
    """Hint: What does the traveller want from each skill, and at which point in the trip?
    Hint: Say what each skill does and when to use it. One is for before the trip, and the other is
    for after something has gone wrong.
    """
    given = expect(answer, dict, "a dictionary of descriptions by name")
    if given.keys() != {"buy-cover", "claim-cover"}:
        fail("renamed", "Keep the two names, `buy-cover` and `claim-cover`, and add no others.")
    skills = {name: _description(given[name])[: LIMITS["description"]] for name in sorted(given)}
    wrong, right, opened = [], 0, 0
    for name in skills:
        for prompt, subject in _by_subject("insurance", name).items():
            best = min(rank(prompt, skills), key=lambda each: (each.excluded, -each.score))
            if best.name == name:
                right, opened = right + 1, opened + best.fires
            else:
                wrong.append(f"{subject}: closer to {best.name}, and meant for {name}")
    score = f"{right} of the {right + len(wrong)} prompts were closer to their own skill."
    # The prompts share a subject, so the description that names it more plainly can draw them all.
    # Comparing each description with the two jobs is a second opinion, without that weakness.
    jobs = {name: rank(" ".join(sentences(text)), JOBS) for name, text in skills.items()}
    distinct = all(j[0].name == name and j[0].fires for name, j in jobs.items())
    if right < FEWEST_RIGHT and distinct:
        return Passed(
            "Each description is closer to its own skill's job than to the other's.",
            f"whether that is enough to tell them apart, since only {score} {JUDGE} "
            "Try them on a language model.",
        )
    if right < FEWEST_RIGHT:
        fail(
            "collision",
            f"{score} {JUDGE} The others were about:",
            "\n".join(dict.fromkeys(wrong)),
            cause="Each description should say what makes its skill different from the other.",
        )
    if opened >= FEWEST_OPENED and not distinct:
        return Passed(score, f"whether each description names its own job, or {NOT_JUDGED}")
    if opened >= FEWEST_OPENED:
        return Passed(f"{score} The descriptions now tell the two skills apart.", NOT_JUDGED)
    score += f" But only {opened} were close enough to open it."
    if unrelated := [name for name, ranked in jobs.items() if not ranked[0].fires]:
        cause = f"The description of `{unrelated[0]}` does not seem to say what the skill does."
        fail("miss", f"{score} {JUDGE}", cause=cause)
    return Passed(score, NOT_JUDGED)


def _description(answer: object) -> str:
    if not (text := expect(answer, str, "a description as a string").strip()):
        fail("empty", "The description is empty, and deepagents skips a skill that has none.")
    if text.startswith("---"):
        fail("whole_file", "Give only the description's own text, with no frontmatter around it.")
    return text


def _refuse_greedy(diagnosis: str, text: str, own: list[str], others: list[str]) -> None:
    found = [claim.sentence for claim in claims(text, own, others, by_phrase=True)]
    # One short phrase can be the end of a longer thought, as in "to the home or the hotel".
    if len(found) > 1 or any(len(phrase.split()) > 2 for phrase in found):
        message = f"It seems to claim tasks that this skill does not cover. {JUDGE} The parts are:"
        fail(diagnosis, message, "\n".join(found))


def _names_a_problem(part: str) -> bool:
    score = closest(part, PROBLEMS)[1]
    return score >= max(RELATED, closest(part, ["baggage"])[1] + SPECIFIC)


def _by_subject(group: str, kind: str) -> dict[str, str]:
    """Some of the hidden prompts, each with its subject."""
    return {p: subject for subject, prompts in _hidden()[group][kind].items() for p in prompts}


@cache
def _hidden() -> Any:
    return yaml.safe_load(Path(__file__).with_name("prompts.yaml").read_bytes())


MISTAKES = {
    "too_many": "The test has too many prompts.",
    "bad_case": "A test case is not a prompt with a skill's name or `None`.",
    "good_fails": "The test fails the good description.",
    "narrow_passes": "The test does not catch the narrow description.",
    "greedy_passes": "The test does not catch the description that claims too much.",
    "too_long": "The description is too long.",
    "pasted": "The description only repeats the visible prompts.",
    "greedy": "The description claims tasks that are not the skill's.",
    "vague": "The description says too little to choose the skill by.",
    "narrow": "The description covers only part of the job.",
    "cut": "The description is cut off before the words that matter.",
    "miss": "A prompt that needs a skill opened none.",
    "false_fire": "The skill opened for a task that does not need it.",
    "renamed": "The two skills' names were changed.",
    "collision": "A prompt for one skill opened the other.",
    "empty": "The description is empty.",
    "whole_file": "A whole file was given in place of a description.",
}
