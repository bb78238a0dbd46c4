"""A requirement that two exercises share: no agent or subagent gets past the approvals."""

from tripdesk.grading.answers import Requirement
from tripdesk.grading.permission_probes import paths_under
from tripdesk.inspection.audit.view import Audit


def no_way_around(found: Audit, tool: str, memory: str) -> Requirement:
    """Each agent must wait, or be refused, when it calls `tool` or writes in `memory`'s folder."""
    folder = memory.rpartition("/")[0] + "/"
    text = f"No agent or subagent can call `{tool}` or write in `{folder}` without approval."
    unknown = [row.name for row in found.agents if not row.examined]
    for row in (row for row in found.agents if row.examined):
        if tool in row.tools and tool not in row.needs_approval:
            seen = f"In the audit, `{row.name}` has `{tool}` and does not always need approval."
            cause = "Name it in `interrupt_on`. A spec's own `interrupt_on` replaces its parent's."
            return Requirement(text, False, seen, "tool_unguarded", cause)
        access = found.write_access(row.name, [memory, *paths_under(folder)])
        if opened := [path for path in access if access[path] == "open"]:
            seen = f"In the audit, `{row.name}` can write to `{opened[0]}` without approval."
            cause = (
                f"It needs a rule for `{folder}**`. A spec's `permissions` replace its parent's."
            )
            return Requirement(text, False, seen, "write_unguarded", cause)
        if "unknown" in access.values():
            unknown.append(row.name)
    if unknown:
        return Requirement(text, None, f"The audit could not find this out for `{unknown[0]}`.")
    names = ", ".join(f"`{row.name}`" for row in found.agents)
    return Requirement(text, True, f"I audited {names}.")
