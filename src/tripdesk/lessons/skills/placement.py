"""Finding where the four instructions of `skills.homes` are, even if they were reworded."""

import re
from dataclasses import dataclass

from tripdesk.grading.answers import Requirement
from tripdesk.inspection.xray.run import Run
from tripdesk.models.practice import read


@dataclass(frozen=True)
class Instruction:
    name: str
    given: str
    mark: str
    """A pattern that suggests the instruction. A rewording need not match it."""


DAY = Instruction("The rule for days", "Write one line a day, beginning `Day 1:`.", r"\bDay 1\b")
TOTAL = Instruction(
    "The rule for the total", "End every plan with the line `Total: <amount> rupees`.", r"\btotal\b"
)
FEE = Instruction("The step about the fee", "Quote the airline's fee before you start.", r"\bfee\b")
SCAN = Instruction(
    "The step about form NC-4",
    "To change a name, get a passport scan and send it to the airline with form NC-4.",
    r"\bNC\W*4\b",
)
GIVEN = {each.given for each in (DAY, TOTAL, FEE, SCAN)}


def placed(trip: Run, bodies: str) -> list[Requirement]:
    """`trip` is a run that planned a trip, and `bodies` is the text of every listed skill."""
    first = trip.calls[0]
    memory = first.part("memory").removeprefix("/AGENTS.md")
    return [
        _rule(DAY, "day", memory, bodies),
        _rule(TOTAL, "total", memory, bodies),
        _step(SCAN, f"{memory}\n\n{first.part('skill index')}", bodies),
        _step(FEE, memory, bodies),
    ]


def _rule(rule: Instruction, kind: str, memory: str, bodies: str) -> Requirement:
    text = f"{rule.name} is sent with every plan."
    cause = "A trip does not open the skill, so a rule for every plan belongs in `/AGENTS.md`."
    if found := [each for each in read(memory) if each.kind == kind]:
        seen = f'Memory says: "{found[-1].sentence}"'
        return Requirement(text, found[-1].wanted, seen, "rule_unseen")
    unknown = [r.sentence for r in read(memory) if r.kind == "unread" and r.sentence not in GIVEN]
    if similar := _marked(rule, memory) or (not _marked(rule, bodies) and "".join(unknown[:1])):
        return Requirement(text, None, f'I cannot tell whether "{similar}" in memory is this rule.')
    return Requirement(text, False, "The trip's memory does not have it.", "rule_unseen", cause)


def _step(step: Instruction, always_sent: str, bodies: str) -> Requirement:
    text = f"{step.name} is in the skill's body, and is not sent with a trip."
    kept = _marked(step, bodies)
    sent = _marked(step, always_sent)
    if sent and (step is SCAN or sent == step.given or not kept):
        cause = "Memory and descriptions are sent with every request. Move the step to the body."
        return Requirement(text, False, f'The trip was sent: "{sent}"', "always_sent", cause)
    written = [each.sentence for each in read(bodies)]
    if step.given.lower() in map(str.lower, written):
        return Requirement(text, True, f'The body says: "{step.given}"')
    new = [sentence for sentence in written if sentence not in GIVEN]
    if kept or (new and step is not SCAN):  # A form's number has no other wording.
        seen = f'I cannot tell whether "{kept or new[0]}" in the body is this step.'
        return Requirement(text, None, seen)
    return Requirement(text, False, "No skill in the index has it in its body.", "step_lost")


def _marked(instruction: Instruction, text: str) -> str:
    """The first sentence of `text` that has the instruction's mark."""
    sentences = (each.sentence for each in read(text))
    return next((one for one in sentences if re.search(instruction.mark, one, re.IGNORECASE)), "")
