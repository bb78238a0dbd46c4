"""A run as a few lines of text: what the model did, and what it got back."""

import json
from textwrap import indent

from tripdesk.inspection.xray.run import Run
from tripdesk.inspection.xray.view import XRay

LONGEST_RESULT = 400


def transcript(run: Run) -> str:
    lines = [f"User: {run.task}"]
    for call in run.turns:
        who = "Model" if call.agent == "main" else f"Subagent {call.agent}"
        for action in call.actions:
            lines.append(
                f"{who} calls {action.name}({json.dumps(action.args, ensure_ascii=False)})"
            )
            left_out = len(action.result) - LONGEST_RESULT
            more = f" [and {left_out:,} more characters]" if left_out > 0 else ""
            lines.append(indent(action.result[:LONGEST_RESULT] + more, "    "))
    if isinstance(run, XRay) and run.stopped:
        lines.append(run.stopped)
    else:
        lines.append(f"Reply: {run.reply or '(empty)'}")
    last = run.turns[-1].reply if run.turns else None
    if last and last.response_metadata.get("finish_reason") == "length":
        lines.append("(The reply was cut off at the limit on its length.)")
    return "\n".join(filter(None, lines))
