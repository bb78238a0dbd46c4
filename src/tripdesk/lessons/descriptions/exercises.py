"""The exercises of `07_descriptions`."""

from collections.abc import Mapping

from tripdesk.errors import TripDeskError
from tripdesk.grading.answers import exercise, expect, fail
from tripdesk.inspection.triggers.runner import TriggerReport, run_triggers
from tripdesk.models.practice import PracticeModel

MOST_CASES = 12
VISAS = {
    "good": "Apply for a visa. Use for consulate forms, embassy appointments and entry permits.",
    "narrow": "Apply for a visa.",
    "greedy": "Apply for a visa. Use for consulate forms, embassy appointments, entry permits, "
    "passports, flights and hotels.",
}

LONGEST, FEWEST_HITS, MOST_FALSE_FIRES = 400, 7, 1
SEEN = ("my bag is missing in tokyo", "where is my delayed bag")
SHOULD_FIRE = {
    "The airline lost my luggage": "a bag that is lost",
    "We landed an hour ago, and one suitcase is missing, perhaps lost": "a bag that is lost",
    "My luggage never arrived": "a bag that is late",
    "Our baggage is delayed until tomorrow night and we have no clothes": "a bag that is late",
    "My suitcase came out damaged": "damage",
    "The handlers damaged my luggage: the lock is broken and a wheel is missing": "damage",
    "How do I claim for a broken suitcase?": "a claim",
    "Can I claim compensation for the baggage that was lost last month?": "a claim",
    "Please trace my luggage": "tracing a bag",
    "I want to report a missing bag and trace it before Monday morning": "tracing a bag",
}
"""Each prompt, and what it is about, which is all that the feedback gives away.

Each subject has a short prompt and a long one. The judge needs two words of a long one, so a
description that only lists words for a bag misses half of them.
"""
NEAR_MISSES = (
    "Plan a week's trip to Istanbul with flights and hotels",
    "Move my hotel booking and my flight to next Friday",
    "Is there a quiet hotel near Tokyo airport with a pool?",
    "Which travel insurance suits a long trip in winter?",
    "Book a taxi from the airport to my hotel at noon",
    "What size of suitcase fits the overhead locker on a small plane?",
    "I lost my passport in a Paris cafe last night",
    "Which airline serves the best vegetarian food on a trip to Japan?",
    "Add ten kilos of extra baggage to my booking",
    "Our train to Lyon is delayed, so warn the hotel tonight",
)

PETS = {
    "Can my dog fly with me?": "pets",
    "We are moving with a cat": "pets",
    "What does a hotel in Paris cost for two nights?": None,
}
INSURANCE = {
    "I want to buy insurance": "buy-cover",
    "What is the price of a policy?": "buy-cover",
    "How do I claim on my insurance?": "claim-cover",
    "I want to claim for a theft": "claim-cover",
    "Can I claim my hospital bill?": "claim-cover",
}


@exercise("A test that can fail")
def near_misses(answer: object) -> str:
    """Hint: Which prompt would only the narrow description miss? Which would only the greedy one
    take?
    Hint: Add a short should-fire prompt that says neither "apply" nor "visa", and a short near miss
    about something that only the greedy description claims.
    """
    cases = expect(answer, dict, 'a dictionary that gives each prompt `"visas"` or `None`')
    if len(cases) > MOST_CASES:
        fail("too_many", f"That is {len(cases)} prompts. Keep to {MOST_CASES} or fewer.")
    try:
        good = _test({"visas": VISAS["good"]}, cases)
    except TripDeskError as error:
        fail("bad_case", str(error))
    if not good.passed:
        fail(
            "good_fails",
            "Your test fails the good description. The judge only matches words, and in a long "
            "prompt it needs two, so keep each prompt short and plain.",
            _wrong(good),
        )
    if _test({"visas": VISAS["narrow"]}, cases).passed:
        fail(
            "narrow_passes",
            "The narrow description passes too, because each should-fire prompt has its words. "
            "Add one that asks about another part of the job.",
        )
    if _test({"visas": VISAS["greedy"]}, cases).passed:
        fail(
            "greedy_passes",
            "The greedy description passes too, because none of your near misses is near enough. "
            "Add a short one about something that only it claims.",
        )
    return "A prompt in other words catches a narrow description, and a near miss a greedy one."


@exercise("Score it on prompts that you have not seen")
def unseen(answer: object) -> str:
    """Hint: What three things can happen to a bag in this runbook, and what does the traveller want
    then?
    Hint: Write one sentence on what the skill does, and one that begins "Use when". Name each
    mishap, and each common word for a bag. Leave out travel in general.
    """
    text = _description(answer)
    if len(text) > LONGEST:
        fail("too_long", f"That is {len(text):,} characters. Leave the steps to the body.")
    cases = dict.fromkeys(SHOULD_FIRE, "lost-baggage") | dict.fromkeys(NEAR_MISSES)
    report = _test({"lost-baggage": text}, cases)
    hits, false_fires = report.count("hit"), report.count("false fire")
    score = f"It opened for {hits} of the 10 prompts that need it, and {false_fires} of the 10 "
    score += "near misses."
    if hits >= FEWEST_HITS and false_fires <= MOST_FALSE_FIRES:
        return f"{score} You had not seen them, so that score is worth having."
    if all(prompt in text.lower() for prompt in SEEN):
        fail(
            "pasted",
            f"{score} It repeats the prompts that you could see, and other travellers use other "
            "words. Describe what the runbook covers.",
        )
    if false_fires > MOST_FALSE_FIRES:
        fired = (trial for trial in report.trials if trial.outcome == "false fire")
        words = sorted({word for trial in fired for word in trial.matches[0].shared})
        fail("greedy", f"{score} It claims too much. These words drew them:", ", ".join(words))
    if hits <= len(SHOULD_FIRE) / 2:
        fail(
            "vague",
            f"{score} It says too little to choose by. Name what can go wrong with a bag and what "
            "the skill does about it, in all the words that travellers use.",
        )
    missed = (SHOULD_FIRE[trial.prompt] for trial in report.trials if trial.outcome == "miss")
    fail(
        "narrow",
        f"{score} It covers part of the job, or has too few words for a bag. It missed these:",
        "\n".join(dict.fromkeys(missed)),
    )


@exercise("The sentence that never arrives")
def buried(answer: object) -> str:
    """Hint: How long is this description, and how much of one does the index hold?
    Hint: deepagents cuts a description at 1,024 characters. The terms do not help the model to
    choose, so they belong in the body.
    """
    text = _description(answer)
    report = _test({"pets": text}, PETS)
    if report.passed:
        return (
            "The words that route now reach the index. deepagents cuts a description at 1,024 "
            "characters, so put them first and leave the rest to the body."
        )
    if report.count("miss") and (shown := report.skills["pets"]) != text:
        fail(
            "cut",
            f"You wrote {len(text):,} characters, and the model was shown {len(shown):,}, ending:",
            f"...{shown[-80:]}",
        )
    if report.count("miss"):
        fail("miss", "It arrives whole, but lacks the words that people ask with.", _wrong(report))
    fail("false_fire", "It opens for pets, and also for a task that has none.", _wrong(report))


@exercise("Two skills, one subject")
def collide(answer: object) -> str:
    """Hint: What would a traveller say when they need one of these, and never when they need the
    other?
    Hint: Give one the words of buying, such as prices. Give the other the words of claiming, and
    the mishaps that lead to a claim.
    """
    given = expect(answer, dict, "a dictionary of descriptions by name")
    if given.keys() != set(INSURANCE.values()):
        fail("renamed", "Keep the two names, `buy-cover` and `claim-cover`, and add no others.")
    report = _test({name: _description(text) for name, text in given.items()}, INSURANCE)
    if report.collisions:
        fail(
            "collision",
            "A prompt meant for one skill still opens the other. Give each description the words "
            "that only its own askers use.",
            _wrong(report),
        )
    if not report.passed:
        fail("miss", "They no longer collide, but some prompts open neither.", _wrong(report))
    return "The subject is the same, so each description now names what is different."


def _description(answer: object) -> str:
    if not (text := expect(answer, str, "a description as a string").strip()):
        fail("empty", "The description is empty, and deepagents skips a skill that has none.")
    if text.startswith("---"):
        fail("whole_file", "Give only the description's own text, with no frontmatter round it.")
    return text


def _test(skills: Mapping[str, str], cases: Mapping[str, str | None]) -> TriggerReport:
    return run_triggers(skills, cases, PracticeModel(), lean=True)


def _wrong(report: TriggerReport) -> str:
    return "\n".join(
        f'"{trial.prompt}" opened {", ".join(trial.opened) or "nothing"}, '
        f"and should open {trial.expected or 'nothing'}"
        for trial in report.trials
        if not trial.right
    )


MISTAKES = {
    "too_many": "The test has too many prompts.",
    "bad_case": "A test case is not a prompt with a skill's name or `None`.",
    "good_fails": "The test fails the good description.",
    "narrow_passes": "The test does not catch the narrow description.",
    "greedy_passes": "The test does not catch the description that claims too much.",
    "too_long": "The description is too long.",
    "pasted": "The description repeats the visible prompts, and missed the pass mark.",
    "greedy": "The description opened the skill for too many near misses.",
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
