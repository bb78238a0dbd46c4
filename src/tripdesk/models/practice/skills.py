"""Opening the skill that fits a task, and the files that its steps point to."""

import posixpath
import re

from tripdesk.compat import LONG_READ, file_text, listed_skills, skill_body
from tripdesk.models.practice.request import Request, Steps, failed
from tripdesk.models.practice.routing import pick
from tripdesk.models.practice.words import affirms, has, sentences, stems

_FILE = r"(?<![\w/.])(?:\./)?((?:/[\w./-]*/)?(?:references|assets)/[\w./-]*\w|(?<=\]\()[\w-]+\.md)"


def open_skills(request: Request, task: str) -> Steps[tuple[dict[str, str], list[str]]]:
    """The texts that were opened or pinned, by path, and a note on each that could not be."""
    opened, notes = dict(request.pinned), []
    listed = {skill.name: skill for skill in listed_skills(request.system)}
    name = pick(task, {name: skill.description for name, skill in listed.items()})
    queue = [listed[name].path] if name and listed[name].path not in opened else []
    for path, body in request.pinned.items():
        queue += _references(path, body, task)
    # The library's own instructions ask for a long read. Without them, the tool's default stands.
    limit = {"limit": 1000} if LONG_READ in request.system else {}
    for path in queue:
        if "read_file" not in request.tools:
            notes.append(f"I have no read_file tool, so I could not open {path}.")
        elif failed(result := (yield "read_file", {"file_path": path, **limit})):
            notes.append(f"I could not open {path}. {result}")
        else:
            opened[path] = skill_body(file_text(result))
            if path.endswith("/SKILL.md"):
                queue += [new for new in _references(path, opened[path], task) if new not in queue]
    return opened, notes


def quote(opened: dict[str, str], task: str) -> str:
    """The lines of the last opened file that share most words with the task."""
    path, text = list(opened.items())[-1]
    asked, lines = stems(task).keys(), sentences(text)
    best = sorted(lines, key=lambda line: -len(asked & stems(line).keys()))[:3]
    said = [f"I can only quote {path}; a real model can act on it."]
    said += [f"> {line}" for line in lines if line in best]
    scripts = re.findall(r"\bscripts/[\w./-]*\w", "\n".join(opened.values()))
    return "\n".join(said + [f"I cannot run {script}." for script in scripts[:1]])


def _references(path: str, body: str, task: str) -> list[str]:
    """The files that a body says to read: always, or on a condition that the task meets."""
    wanted = []
    for line in sentences(body):
        rest = re.sub(_FILE, "", line)
        conditional = has(r"\b(if|when|for|in case)\b|^with\b|:", rest)
        if not conditional or stems(rest).keys() & stems(task).keys():
            wanted += [name for name in re.findall(_FILE, line) if affirms(re.escape(name), line)]
    return [posixpath.join(posixpath.dirname(path), name) for name in dict.fromkeys(wanted)]
