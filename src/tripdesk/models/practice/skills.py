"""Opening a skill, and the files that its steps point to."""

import posixpath
import re

from tripdesk.compat import LONG_READ, file_text, skill_body
from tripdesk.models.practice.reading import LIMITING, Reading, read, sentences
from tripdesk.models.practice.request import Request, Steps, failed
from tripdesk.models.practice.words import stems

FILE = r"(?<![\w/.])(?:\./)?((?:/[\w./-]*/)?(?:references|assets)/[\w./-]*\w|(?<=\()[\w-]+\.md)"


def open_skills(request: Request, path: str | None) -> Steps[tuple[dict[str, str], list[str]]]:
    """The texts that were opened or pinned, by path, and a remark on each that could not be."""
    opened, remarks = dict(request.pinned), []
    queue = [path] if path and path not in opened else []
    for path, body in request.pinned.items():
        queue += _references(path, body, request.task)
    # The library's own instructions ask for a long read. Without them, the tool's default stands.
    limit = {"limit": 1000} if LONG_READ in request.system else {}
    for path in queue:
        if "read_file" not in request.tools:
            remarks.append(f"I have no read_file tool, so I could not open {path}.")
        elif failed(result := (yield "read_file", {"file_path": path, **limit})):
            remarks.append(f"I could not open {path}. {result}")
        else:
            opened[path] = body = skill_body(file_text(result))
            if path.endswith("/SKILL.md"):
                queue += [new for new in _references(path, body, request.task) if new not in queue]
    return opened, remarks


def steps_in(opened: dict[str, str]) -> list[Reading]:
    """What the opened texts say. A sentence that points to a file is not reported as unread."""
    found = [each for text in opened.values() for each in read(text)]
    return [each for each in found if each.kind != "unread" or not re.search(FILE, each.sentence)]


def quote(opened: dict[str, str], task: str) -> str:
    """The lines of the last opened file that share most words with the task."""
    path, text = list(opened.items())[-1]
    asked, lines = stems(task), [" ".join(line.split()) for line in sentences(text)]
    best = sorted(lines, key=lambda line: -len(asked & stems(line)))[:3]
    said = [f"I can only quote {path}; a real model can act on it."]
    said += [f"> {line}" for line in lines if line in best]
    scripts = re.findall(r"\bscripts/[\w./-]*\w", "\n".join(opened.values()))
    return "\n".join(said + [f"I cannot run {script}." for script in scripts[:1]])


def _references(path: str, body: str, task: str) -> list[str]:
    """The files that a body names. One with a condition is picked by shared words, like a skill."""
    wanted = []
    for line in sentences(body):
        rest = re.sub(FILE, "", line)
        conditional = re.search(r"(?i)\b(if|when|for|in case)\b|^with\b|:", rest)
        forbidden = LIMITING.search(re.sub(r"(?i)\b(only|ask)\b", "", rest))
        if not forbidden and (not conditional or stems(rest) & stems(task)):
            wanted += re.findall(FILE, line)
    return [posixpath.join(posixpath.dirname(path), name) for name in dict.fromkeys(wanted)]
