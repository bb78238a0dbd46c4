"""Reading memory out, and adding to it."""

import re

from tripdesk.compat import NOT_FOUND, file_text, memory_files
from tripdesk.models.practice.reading import LIMITING, Reading, sentences
from tripdesk.models.practice.request import Request, Steps, failed

_PATH = r"(?<![\w/])/[\w./-]+\.\w+"


def recall(request: Request) -> str:
    files = memory_files(request.system)
    return "\n\n".join(f"{path} says:\n{text}" for path, text in files.items()) or (
        "There is nothing in my memory."
    )


def remember(request: Request, asked: Reading) -> Steps[str]:
    fact = " ".join(asked.slot("rest").split()).rstrip(".?!")
    if not fact or (path := asked.slot("path") or _where(request)) is None:
        return "I have no memory file to write to, so I will not remember that."
    line = f"- {fact[0].upper()}{fact[1:]}."
    result = yield "read_file", {"file_path": path, "limit": 1000}
    text = file_text(result).rstrip()
    if line in text.split("\n"):
        return f"That is already in {path}."
    if failed(result) and NOT_FOUND not in result:
        return f"I could not save that. {result}"
    if failed(result) or text == result.rstrip():  # The file is missing or empty.
        tool, args = "write_file", {"content": f"{line}\n"}
    else:
        last = text.rpartition("\n")[2]
        anchor = last if text.count(last) == 1 else text
        tool, args = "edit_file", {"old_string": anchor, "new_string": f"{anchor}\n{line}"}
    if tool not in request.tools:
        return f"I could not save that: I have no {tool} tool."
    result = yield tool, {"file_path": path, **args}
    return f"I could not save that. {result}" if failed(result) else f"I saved that in {path}."


def _where(request: Request) -> str | None:
    """The file that the instructions say to save in; else one in /memories/, or the last."""
    named = [
        path
        for line in sentences(request.instructions)
        if re.search(r"(?i)\b(save|remember|record|store)", line) and not LIMITING.search(line)
        for path in re.findall(_PATH, line)
    ]
    loaded = list(memory_files(request.system))
    paths = named or [path for path in loaded if "/memories/" in path] or loaded[-1:]
    return paths[0] if paths else None
