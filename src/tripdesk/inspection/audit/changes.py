"""What differs between a saved audit and a new one."""

import json
import os
from collections.abc import Iterator
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from tripdesk.errors import TripDeskError
from tripdesk.inspection.audit.report import VERSION, AgentRow, AuditReport

TOKEN_TOLERANCE = 0.05
"""Always-on tokens may differ by this share, so that rewording a sentence fails no check."""

Remarks = dict[tuple[str, ...], list[str]]

_WORDING = {
    "memory": ("now gets the memory file {}", "no longer gets the memory file {}"),
    "skills": ("gained the skill {}", "no longer loads the skill {}"),
    "tools": ("gained the tool {}", "lost the tool {}"),
    "hidden_tools": ("gained the hidden tool {}", "no longer has the hidden tool {}"),
    "needs_approval": ("now needs approval for {}", "no longer always needs approval for {}"),
    "may_need_approval": (
        "now needs approval for some calls to {}",
        "no longer has an approval condition on {}",
    ),
    "can_rewrite": ("can now rewrite {}", "can no longer rewrite {} without approval"),
    "can_rewrite_with_approval": (
        "now needs approval to rewrite {}",
        "no longer asks for approval to rewrite {}",
    ),
    "may_rewrite": ("may now be able to rewrite {}", "is no longer in doubt for {}"),
    "can_add_skills": ("can now add skills to {}", "can no longer add skills to {}"),
}


def read_report(path: str | os.PathLike[str]) -> AuditReport:
    again = "Save one with `tripdesk audit FILE.py:FUNCTION --json`."
    try:
        saved = json.loads(Path(path).read_bytes())
        if (version := saved["version"]) != VERSION:
            raise TripDeskError(
                f"{path} is an audit of version {version!r}, and this Trip Desk reads {VERSION}."
            )
        return TypeAdapter(AuditReport).validate_python(saved)
    except OSError as error:
        raise TripDeskError(f"I cannot read {path}: {error.strerror}. {again}") from None
    except json.JSONDecodeError as error:
        cause = f"Line {error.lineno} is not valid JSON." if error.doc.strip() else "It is empty."
    except ValidationError as error:
        first = error.errors()[0]
        cause = f"At `{'.'.join(map(str, first['loc']))}`: {first['msg']}."
    except (ValueError, KeyError, TypeError, RecursionError):
        cause = "It is not a JSON object with a `version`."
    raise TripDeskError(f"{path} is not a saved audit. {cause} {again}")


def find_changes(old: AuditReport, new: AuditReport) -> list[str]:
    """One sentence for each change."""
    before, after = ({row.name: row for row in report.agents} for report in (old, new))
    changes = [f"The subagent `{name}` is gone." for name in before if name not in after]
    for name, row in after.items():
        if name in before:
            changes += [f"`{name}` {change}." for change in _row_changes(before[name], row)]
        else:
            changes.append(f"The subagent `{name}` is new.")
    was, now = _remarks(old), _remarks(new)
    changes += [f"New: {text}" for text in _only_in(now, was)]
    return changes + [f"No longer reported: {text}" for text in _only_in(was, now)]


def _row_changes(old: AgentRow, new: AgentRow) -> Iterator[str]:
    if old.examined != new.examined:
        yield "can now be examined" if new.examined else "can no longer be examined"
        return
    if old.model != new.model:
        was, now = (row.model or "the model given to `build`" for row in (old, new))
        yield f"now uses {now}, and used {was}"
    for key, (gained, lost) in _WORDING.items():
        before, after = set(getattr(old, key)), set(getattr(new, key))
        yield from (gained.format(f"`{item}`") for item in sorted(after - before))
        yield from (lost.format(f"`{item}`") for item in sorted(before - after))
    if abs(new.always_on_tokens - old.always_on_tokens) > TOKEN_TOLERANCE * old.always_on_tokens:
        yield f"went from {old.always_on_tokens:,} to {new.always_on_tokens:,} always-on tokens"


def _remarks(report: AuditReport) -> Remarks:
    """Keyed so that a finding which only moved, or whose numbers changed, is the same finding."""
    remarks: Remarks = {}
    for n in report.notes:
        remarks[n.agent, n.code, n.title] = [f"`{n.agent}`: {n.title} {n.advice}"]
    for f in report.findings:
        remarks.setdefault((f.path, f.code), []).append(f"`{f.path}`: {f.message}")
    for row in report.agents:
        remarks |= {(row.name, text): [f"`{row.name}`: {text}"] for text in row.unknown}
    return remarks


def _only_in(these: Remarks, others: Remarks) -> Iterator[str]:
    for key, texts in these.items():
        if len(texts) > len(other := others.get(key, [])):
            yield from [text for text in texts if text not in other] or texts[-1:]
