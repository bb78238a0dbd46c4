"""Conventions of other programs that load skills, such as Claude Code, which deepagents ignores."""

import re
from collections.abc import Iterator

from tripdesk.inspection.doctor.fences import Frontmatter
from tripdesk.inspection.doctor.findings import Finding, excerpt, finding

IGNORED_FIELDS = {
    "agent": "The skill runs in whichever agent opens it.",
    "context": "The skill runs in whichever agent opens it.",
    "disable-model-invocation": "The model still sees the skill, and can open it.",
    "disallowed-tools": "The agent keeps those tools.",
    "hooks": "No hook runs.",
    "model": "The agent keeps its own model.",
    "paths": "The skill is listed whichever files are in use.",
    "when_to_use": "The model does not see this text when it chooses a skill.",
}
"""What happens instead. Any other unknown field gets a general message."""

_IN_BODY = {
    "host-placeholder": re.compile(r"\$ARGUMENTS\b|\$\{?CLAUDE_[A-Z_]+\}?|\{baseDir\}"),
    "host-command": re.compile(r"!(?<!\S!)`[^`\n]{1,200}`"),
}


def check_allowed_tools(block: Frontmatter) -> Iterator[Finding]:
    if field := re.search(r"(?m)^allowed-tools:", block.text):
        yield finding("tools-not-enforced", block.line(field.start()))


def check_placeholders(block: Frontmatter) -> Iterator[Finding]:
    for code, pattern in _IN_BODY.items():
        if first := pattern.search(block.body):
            typed = list(dict.fromkeys(pattern.findall(block.body)))[:5]
            listed = ", ".join(f"`{excerpt(each.strip('!`'))}`" for each in typed)
            line = block.body_line + block.body.count("\n", 0, first.start())
            yield finding(code, line, typed=listed)
