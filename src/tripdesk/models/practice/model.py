"""What the practice model does with a request.

Each behaviour is a generator that yields tool calls. The model keeps no state, so on every turn it
starts the behaviour again and feeds it the results that the conversation already holds. The first
call with no result yet is the next turn.
"""

import re
from typing import Any, ClassVar

from langchain_core.messages import AIMessage, BaseMessage

from tripdesk.compat import file_text, listed_skills
from tripdesk.models.offline import OfflineModel, as_message
from tripdesk.models.practice import planning, remembering, skills
from tripdesk.models.practice.repairing import repair
from tripdesk.models.practice.request import Request, Steps, read_request
from tripdesk.models.practice.reviewing import review
from tripdesk.models.practice.routing import pick
from tripdesk.models.practice.rules import read_rules
from tripdesk.models.practice.words import affirms, has, sentences

CANNOT = "I can't do that; a real model can."

_REVIEW = r"\b(review|check|audit|proofread|vet)\w*\b.*\b(plan|itinerary|quote|it|this)\b"
_BROKEN = r"\b(fix|repair|fail\w*|broken|bugs?|tests?|suite|pytest|red|green|wrong|debug)\b"


class PracticeModel(OfflineModel):
    """A rule-based program with a chat model's interface. It needs no key and no download."""

    label: ClassVar[str] = "practice model"

    def next_turn(self, messages: list[BaseMessage], tools: list[dict[str, Any]]) -> AIMessage:
        request = read_request(messages, tools)
        steps, done = _act(request), list(request.history)
        try:
            call = next(steps)
            while answered := next((past for past in done if past[0] == call), None):
                done.remove(answered)
                call = steps.send(answered[1])
        except StopIteration as finished:
            return as_message(finished.value, len(messages))
        return as_message([call], len(messages))


def _act(request: Request) -> Steps[str]:
    # A plan to be reviewed comes after a colon or on a new line, and is not part of the ask.
    ask, *attached = re.split(r":\s|\n", request.task, maxsplit=1)
    reviewing = has(_REVIEW, ask) and not has(r"^(please )?plan\b", ask)
    ask = ask if reviewing else request.task
    named = next((name for name in request.subagents if _names(name, ask)), None)
    if not named and has(remembering.REMEMBER, ask):
        return (yield from remembering.remember(request))
    if not named and not reviewing and has(remembering.RECALL, ask):
        return remembering.recall(request)
    if not named and has(r"\b(what|which|list)\b.*\bskills\b", ask):
        names = [skill.name for skill in listed_skills(request.system)]
        return f"My skills: {', '.join(names)}." if names else "I have no skills listed."

    opened, notes = ({}, []) if named else (yield from skills.open_skills(request, ask))
    told = [*request.instructions, *(line for text in opened.values() for line in sentences(text))]
    rules = read_rules(told, ask)
    custom = {name: text for name, text in request.subagents.items() if name != "general-purpose"}
    checkers = [name for name, text in custom.items() if has(r"review|check|audit", name + text)]
    helper = named or (None if opened else pick(ask, custom))
    planning_it = not reviewing and planning.wants_plan(ask) and "search_travel" in request.tools

    if planning_it and helper in (None, *checkers):
        wishes = [rule for rule in read_rules(sentences(ask), ask) if rule.kind != "unknown"]
        reply = yield from planning.plan(request, rules + wishes)
        standing = (name for name in checkers if any(_names(name, line) for line in told))
        if checker := named or (helper if has(_REVIEW, ask) else None) or next(standing, None):
            verdict = yield _delegate(checker, f"Review this plan:\n{reply}")
            reply = f"The {checker} says: {verdict}\n\n{reply}"
    elif helper:
        job = re.sub(
            rf"(?i)^.*?{re.escape(helper)}(?: sub-?agent| agent)?[:,]? (?:to )?", "", request.task
        )
        earlier = f"\n{request.last_reply}" if reviewing and not attached else ""
        reply = f"The {helper} says: {(yield _delegate(helper, job + earlier))}"
    elif reviewing and (attached or request.last_reply):
        reply = review("".join(attached) or request.last_reply, rules)
    else:
        reply = yield from _small_jobs(request, told, opened)
    return "\n".join([*notes, reply])


def _small_jobs(request: Request, told: list[str], opened: dict[str, str]) -> Steps[str]:
    task, tools = request.task, request.tools
    if "read_file" in tools and (file := has(r"\b(?:read|open|show)\b.*?(/[\w./-]*\w)", task)):
        return file_text((yield "read_file", {"file_path": file[1]}))
    if "run_tests" in tools and has(_BROKEN, task):
        return (yield from repair(request, told))
    if opened:
        return skills.quote(opened, task)
    listing = has(r"^(what|which|list|show|how much)\b(?!.*\b(can|may|should|if|need)\b)", task)
    if "search_travel" in tools and listing and planning.city_in(task) and planning.kinds_in(task):
        return (yield from planning.look_up(task))
    return CANNOT


def _names(subagent: str, sentence: str) -> bool:
    return affirms(rf"(?<![\w/-]){re.escape(subagent)}(?![\w/-])", sentence)


def _delegate(subagent: str, job: str) -> tuple[str, dict[str, Any]]:
    return "task", {"description": job, "subagent_type": subagent}
