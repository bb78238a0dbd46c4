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
from tripdesk.models.practice import calling, remembering, skills
from tripdesk.models.practice.choosing import thing
from tripdesk.models.practice.formats import format_of
from tripdesk.models.practice.grammar import GRAMMAR
from tripdesk.models.practice.planning import plan
from tripdesk.models.practice.reading import Reading, read, report
from tripdesk.models.practice.repairing import repair
from tripdesk.models.practice.request import Request, Steps, read_request
from tripdesk.models.practice.reviewing import review
from tripdesk.models.practice.routing import pick
from tripdesk.models.practice.words import stems

CANNOT = "I can't do that; a real model can."

_JOBS = {*GRAMMAR["requests"], *GRAMMAR["calls"]}
_NEEDS = {"plan": "search_travel", "look_up": "search_travel", "repair": "run_tests"}
_NEEDS |= {"file": "read_file"}
_FOLLOW_RULES = {"plan", "repair", "review", "call", "look_up"}
_CHECKS = re.compile("review|check|audit", re.IGNORECASE)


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
            reply, used = finished.value
            return AIMessage(reply, response_metadata={"readings": [vars(each) for each in used]})
        return as_message([call], len(messages))


def _act(request: Request) -> Steps[tuple[str, list[Reading]]]:
    """The reply, and the readings that it rests on."""
    asked = read(request.task, request=True)
    skill, helper = _route(request, asked)
    if helper:
        return (yield from _delegate(request, helper, request.task)), []
    opened, remarks = yield from skills.open_skills(request, skill)
    asked += _carried(asked)
    runbook = skills.steps_in(opened)
    told = [*read(request.instructions), *runbook, *asked]
    for each in told:
        each.problem = _obstacle(request, each) or each.problem
    rules = [each for each in told if not each.problem]
    jobs = [each for each in asked if each.kind in _JOBS and not each.problem]
    kinds = {job.kind for job in jobs}

    replies: list[str] = []
    for job in jobs:
        alike = [each for each in jobs if each.kind == job.kind]
        if job.kind == "plan" and job is alike[0]:
            more, text = yield from plan(request, alike, rules)
            remarks += more
        elif job.kind == "repair" and job is alike[0]:
            text = yield from repair(request, rules, [*runbook, *asked])
        elif job.kind == "review":
            draft = job.slot("attached") or (replies[-1] if replies else request.last_reply)
            text = review(draft, [each for each in rules if each not in jobs])
        else:
            text = yield from _small_job(request, job, rules)
        replies += [text] if text else []
    reviewers = {rule.slot("name"): rule for rule in rules if rule.kind == "second_opinion"}
    planned = replies[0] if replies and "plan" in kinds else ""
    for name, rule in reviewers.items():
        if draft := planned or (request.last_reply if rule.by_user else ""):
            verdict = yield from _delegate(request, name, f"Review this plan:\n{draft}")
            replies.insert(0, f"{verdict}\n" if replies else verdict)

    if not replies and opened and kinds <= {"skill"}:
        # A skill is there for requests that no form reads, so the quotation says all there is.
        meant = [each for each in asked if each.problem or each.nearest.startswith(("Plan", "Fix"))]
        return "\n".join([*remarks, *report(meant), skills.quote(opened, request.task)]), told
    if not replies and "plan" not in kinds:
        remarks.append(_why_nothing(asked))
        replies = [_examples(request)]
    reported = told if kinds & _FOLLOW_RULES else asked
    return "\n".join([*remarks, *report(reported), *replies]), told


def _carried(asked: list[Reading]) -> list[Reading]:
    """The request that follows "Use the X skill to", and any rule that follows "Remember:"."""
    found = []
    for each in asked:
        if each.kind == "skill":
            found += read(each.slot("rest"), request=True)
        elif each.kind == "remember":
            found += [rule for rule in read(each.slot("rest")) if rule.kind != "unread"]
    return found


def _obstacle(request: Request, clause: Reading) -> str:
    if (place := clause.slot("place")) and not stems(place) <= stems(request.task):
        return f"Your message does not name {place}."
    if (tool := _NEEDS.get(clause.kind)) and tool not in request.tools:
        return f"I have no {tool} tool."
    return ""


def _why_nothing(asked: list[Reading]) -> str:
    if not asked:
        return "Hello."
    if all(each.judged and each.kind not in _JOBS for each in asked):
        return "I read that as a rule, but you asked for nothing."
    return CANNOT


def _route(request: Request, asked: list[Reading]) -> tuple[str | None, str | None]:
    """The path of a skill to open, or else a subagent to hand the whole task to."""
    listed = {skill.name: skill for skill in listed_skills(request.system)}
    kinds = {each.kind for each in asked}
    for each in (each for each in asked if each.kind == "skill"):
        if each.slot("name") in listed:
            return listed[each.slot("name")].path, None
        each.problem = f"I have no such skill. {_skill_names(request)}"
    if kinds & {"skill", "skills", "remember", "recall"} or any(
        each.slot("name") in {*request.subagents, *request.tools} and each.kind != "second_opinion"
        for each in asked
    ):
        return None, None
    # A plan that is attached for review is no part of what is asked.
    task = request.task.removesuffix(asked[-1].slot("attached")) if asked else request.task
    if name := pick(task, {name: skill.description for name, skill in listed.items()}):
        return listed[name].path, None
    about_a_new_plan = "plan" in kinds or ("plan" in stems(task) and not _CHECKS.search(task))
    helpers = {
        name: text
        for name, text in request.subagents.items()
        if name != "general-purpose" and not (about_a_new_plan and _CHECKS.search(name + text))
    }
    stays = (
        request.pinned or "second_opinion" in kinds or ("review" in kinds and task == request.task)
    )
    return None, None if stays else pick(task, helpers)


def _small_job(request: Request, job: Reading, rules: list[Reading]) -> Steps[str]:
    match job.kind:
        case "remember":
            return (yield from remembering.remember(request, job))
        case "recall":
            return remembering.recall(request)
        case "skills":
            return _skill_names(request)
        case "help":
            return _examples(request)
        case "file":
            return file_text((yield "read_file", {"file_path": job.slot("path")}))
        case "delegate":
            return (yield from _delegate(request, job.slot("name"), job.slot("rest")))
        case "look_up":
            args = {"city": job.slot("city"), "kind": thing(job.slot("kind") or "hotel").kind}
            result = yield "search_travel", args
        case "call":
            result = yield from calling.call(request, job)
        case _:
            return ""
    for rule in rules:
        if rule.kind in ("day", "price", "commas", "total", "include", "prefer", "only"):
            rule.problem = "That is a rule for plans. I pass on a tool's result unchanged."
    style = format_of(rules)
    return result and "\n".join(filter(None, [result, *style.notes, style.closing]))


def _delegate(request: Request, name: str, task: str) -> Steps[str]:
    if name not in request.subagents:
        return (
            f"I have no subagent called {name}. I have: {', '.join(request.subagents) or 'none'}."
        )
    return f"The {name} says: {(yield 'task', {'description': task, 'subagent_type': name})}"


def _skill_names(request: Request) -> str:
    names = [skill.name for skill in listed_skills(request.system)]
    return f"My skills: {', '.join(names)}." if names else "I have no skills listed."


def _examples(request: Request) -> str:
    """Up to three requests that would work with this agent's tools, skills and memory."""
    forms, tools = GRAMMAR["requests"], request.tools
    can = [forms[kind]["examples"][0] for kind in ("plan", "repair") if _NEEDS[kind] in tools]
    can += [calling.example(request, name) for name in request.own_tools[:1]]
    can += [f"Use the {skill.name} skill." for skill in listed_skills(request.system)[:1]]
    can += [forms[kind]["examples"][0] for kind in ("recall", "review")]
    return "I can read requests such as:\n" + "\n".join(f"- {example}" for example in can[:3])
