"""A run as a few lines of text: what the model did, and what it got back."""

import json
from collections import defaultdict
from collections.abc import Iterator
from textwrap import indent

from tripdesk.inspection.xray.run import Action, Call, Run
from tripdesk.inspection.xray.view import XRay

LONGEST_RESULT = 400


def transcript(run: Run) -> str:
    """The task, each tool call with its result, and the reply. A subagent's calls are indented."""
    turns: defaultdict[Action | None, list[Call]] = defaultdict(list)
    for call in run.turns:
        turns[call.parent].append(call)

    def steps(parent: Action | None) -> Iterator[str]:
        for action in (action for call in turns[parent] for action in call.actions):
            who = action.call.agent if parent else "Model"
            yield f"{who} calls {action.name}({json.dumps(action.args, ensure_ascii=False)})"
            for text in (*steps(action), _shortened(action.result)):
                yield indent(text, "    ")

    stopped = run.stopped if isinstance(run, XRay) else ""
    lines = [f"User: {run.task}", *steps(None), stopped or f"Reply: {run.reply or '(empty)'}"]
    last = run.turns[-1].reply if run.turns else None
    if last and last.response_metadata.get("finish_reason") == "length":
        lines.append("(The reply was cut off at the limit on its length.)")
    return "\n".join(filter(None, lines))


def _shortened(result: str) -> str:
    left_out = len(result) - LONGEST_RESULT
    return (
        result if left_out <= 0 else f"{result[:LONGEST_RESULT]} [and {left_out:,} more characters]"
    )
