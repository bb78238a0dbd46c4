"""The booking shop as an agent meets it: files to seed, and a tool that runs its tests."""

from collections.abc import Mapping
from typing import Any

from deepagents import FilesystemPermission
from deepagents.backends.protocol import FileData
from deepagents.backends.utils import create_file_data, file_data_to_string
from langchain.tools import ToolRuntime

from tripdesk.data import read_folder, read_yaml
from tripdesk.desk.approval import refusal, watch
from tripdesk.desk.sandbox import run_pytest
from tripdesk.errors import TripDeskError

ROOT = "/buggy-shop"

PROTECT_TESTS = FilesystemPermission(operations=["write"], paths=[f"{ROOT}/tests/**"], mode="deny")
"""Tells the agent at once that the tests are not its to edit. Edits to them never run anyway."""


def shop_files(*bugs: str) -> dict[str, FileData]:
    """The shop, ready for `files=`: as saved, or with exactly the named bugs switched on."""
    watch()
    texts = read_folder("buggy-shop", ROOT)
    known = read_yaml("shop_bugs.yaml")
    if unknown := [bug for bug in bugs if bug not in known]:
        raise TripDeskError(f"The shop has no bug {unknown[0]!r}. It has: {', '.join(known)}.")
    for name, bug in known.items() if bugs else ():
        old, new = (bug["right"], bug["wrong"]) if name in bugs else (bug["wrong"], bug["right"])
        path = f"{ROOT}/{bug['file']}"
        texts[path] = texts[path].replace(old, new)
    return {path: create_file_data(text) for path, text in texts.items()}


def retest(state: Mapping[str, Any]) -> str:
    """Run the shop's tests on the code in an agent's state, such as what `invoke` returned.

    Only the shop's own modules are taken from the state. The tests always come from `data/`.
    """
    saved = read_folder("buggy-shop", ROOT)
    files = state.get("files") or {}
    modules = [path for path in saved if path.startswith(f"{ROOT}/shop/")]
    if missing := [path for path in modules if path not in files]:
        return f"Not run: {missing[0]} is not among the agent's files. Seed shop_files()."
    code = {path: files[path] for path in modules}
    if reason := refusal(code, saved):
        return reason
    texts = saved | {path: file_data_to_string(file) for path, file in code.items()}
    report = run_pytest({path.removeprefix(f"{ROOT}/"): text for path, text in texts.items()})
    return f"rootdir: {ROOT}\n{report}"


def run_tests(runtime: ToolRuntime) -> str:
    """Run the booking shop's pytest suite on the current files."""
    return retest(runtime.state)
