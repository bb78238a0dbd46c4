"""One thing that is wrong with a file. The wording of every kind is in `findings.toml`."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

from tripdesk.text import spelt_out

KINDS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


@dataclass(frozen=True)
class Finding:
    code: str
    severity: str
    """`error` where something the author wrote is lost, else `warning`."""
    line: int | None
    message: str
    fix: str
    rule: str = ""
    """The demand of the Agent Skills specification that this breaks, if any."""

    @property
    def ignored(self) -> bool:
        """Whether this is something that works in another program and not in deepagents."""
        return bool(KINDS[self.code].get("ignored"))


def finding(
    code: str, line: int | None = None, *, harmless: bool = False, **facts: object
) -> Finding:
    """Word a finding. `harmless` lowers an error to a warning, where this case loses nothing."""
    kind = KINDS[code]
    message, fix, rule = (kind.get(part, "").format(**facts) for part in ("message", "fix", "rule"))
    return Finding(code, "warning" if harmless else kind["severity"], line, message, fix, rule)


def excerpt(text: str, length: int = 80) -> str:
    """The start of `text` on one line, with invisible characters spelt out, for a message."""
    line = re.sub(r"[ \t\r\n]+", " ", text[: 4 * length]).strip(" ")
    start = spelt_out(line[:length])
    return start if len(line) <= length else f"{start}..."


def line_at(text: str, index: int) -> int:
    return text.count("\n", 0, index) + 1


def not_utf8(error: UnicodeDecodeError, code: str) -> Finding:
    line = error.object.count(b"\n", 0, error.start) + 1
    return finding(code, line, byte=f"0x{error.object[error.start]:02X}")
