"""What runbooks cost in the system prompt, and what the same runbooks cost as skills.

The planner does one task twice, with every runbook in each home. The requests for a smaller number
are those requests with the later runbooks cut out, which is what a run of their own would send.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from deepagents import create_deep_agent
from deepagents.backends.utils import create_file_data

from tripdesk import compat
from tripdesk.desk import SYSTEM_PROMPT, add_costs, search_travel
from tripdesk.errors import TripDeskError
from tripdesk.inspection.doctor.guard import guarded_skills
from tripdesk.inspection.silence import quietly
from tripdesk.inspection.xray.record import recording
from tripdesk.inspection.xray.run import Call
from tripdesk.models.scripted import ScriptedModel, Turn
from tripdesk.models.tokens import estimate

MOST_SKILLS = 200
TASK = "Price the sights of Paris."
TURNS: list[Turn] = [
    ("search_travel", {"city": "Paris", "kind": "sight"}),
    ("add_costs", {"amounts": [3100, 2000, 1500, 2600]}),
    "They come to 9,200 rupees.",
]

Requests = tuple[dict[str, int], ...]
"""The calls of one task, each as estimated tokens by part."""

_PATH = re.compile(r"/skills/[^/]+/SKILL\.md")


@dataclass(frozen=True)
class Cost:
    """The task's requests with `count` runbooks. As skills, it first opens one of them."""

    count: int
    in_prompt: Requests
    as_skills: Requests

    def tokens(self, calls: int | None = None) -> tuple[int, int]:
        """In the prompt, and as skills: over the first so many calls, or over the whole task."""
        prompt, skills = (
            sum(sum(call.values()) for call in requests[:calls])
            for requests in (self.in_prompt, self.as_skills)
        )
        return prompt, skills


def measure(skills: Mapping[str, str]) -> list[Cost]:
    """The cost of the first skill, of the first two, and so on. `skills` is `{path: text}`."""
    texts = _skill_files(skills)
    paths, bodies = list(texts), [compat.skill_body(text) for text in texts.values()]
    files = {path: create_file_data(text) for path, text in texts.items()}
    opening: Turn = ("read_file", {"file_path": paths[0], "limit": 1000})
    listed = _run([opening, *TURNS], files, system_prompt=SYSTEM_PROMPT, skills=["/skills/"])
    entries = {skill.path: skill.entry for skill in compat.listed_skills(listed[0].system)}
    if missing := [path for path in paths if path not in entries]:
        raise TripDeskError(f"deepagents does not list {missing[0]}. The doctor says why.")
    pasted = _run(TURNS, {}, system_prompt="\n\n".join([SYSTEM_PROMPT, *bodies]))
    return [
        Cost(
            count,
            _with(pasted, "system prompt", "\n\n".join([SYSTEM_PROMPT, *bodies[:count]])),
            _with(listed, "skill index", "\n".join(entries[path] for path in paths[:count])),
        )
        for count in range(1, len(paths) + 1)
    ]


def pays_from(costs: Sequence[Cost], calls: int | None = None) -> int | None:
    """The number from which skills always cost less, or None if they do not even at the last."""
    first = None
    for cost in reversed(costs):
        prompt, skills = cost.tokens(calls)
        if skills >= prompt:
            break
        first = cost.count
    return first


def _skill_files(skills: object) -> dict[str, str]:
    given = skills.items() if isinstance(skills, Mapping) else ()
    texts = {path: text for path, text in given if _PATH.fullmatch(str(path))}
    if not texts or not all(isinstance(text, str) for text in texts.values()):
        raise TripDeskError('Give the skills as plain text: {"/skills/NAME/SKILL.md": text}.')
    if len(texts) > MOST_SKILLS:
        raise TripDeskError(f"That is {len(texts):,} skills, and the chart takes {MOST_SKILLS}.")
    return texts


def _run(turns: list[Turn], files: Mapping[str, Any], **settings: Any) -> list[Call]:
    agent: Any = create_deep_agent(ScriptedModel(turns), [search_travel, add_costs], **settings)
    with quietly(), guarded_skills(), recording() as run:
        agent.invoke({"messages": TASK, "files": files})
    return run.calls


def _with(calls: list[Call], part: str, text: str) -> Requests:
    return tuple(call.tokens | {part: estimate(text)} for call in calls)
