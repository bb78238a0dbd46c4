"""Running pytest on a temporary copy, with a time limit, capped output and no secrets.

This keeps accidents small. It is not a security boundary: see `approval` for that.
"""

import os
import re
import site
import subprocess
import sys
import tempfile
import threading
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

TIME_LIMIT = 20
"""Seconds."""
OUTPUT_LIMIT = 4_000
"""Bytes of the report that are kept."""

_PYTHON = [sys.executable, "-B", "-X", "utf8"]
_PYTEST = ["-m", "pytest", "-q", "--tb=short", "--color=no", "-rN", "-pno:cacheprovider", "tests"]
_NEEDED_TO_START = ("SYSTEMROOT", "LD_LIBRARY_PATH")


def run_pytest(files: Mapping[str, str]) -> str:
    """Run pytest on `files` in a new folder, and return a report with no times or paths in it.

    Identical files are run once in a process. A run that timed out is tried again.
    """
    try:
        return _report(frozenset(files.items()))
    except TimeoutError:
        return f"The tests were stopped after {TIME_LIMIT} seconds."


@lru_cache(maxsize=256)
def _report(files: frozenset[tuple[str, str]]) -> str:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        folder = Path(temporary).resolve()
        for name, text in {**dict(files), "pytest.ini": "[pytest]\n"}.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, encoding="utf-8")
        report = _run(folder).replace(f"{folder}{os.sep}", "")
    report = re.sub(r"(?m)^\S+\.py:\d+", lambda place: place[0].replace("\\", "/"), report)
    report = re.sub(r"(?m) in [\d.]+s( \(.*\))?$", "", report)
    # Progress dots and banners cost a hosted model tokens and tell it nothing.
    noise = re.compile(r"[.FE]+ +\[ *\d+%\]$|=+ \w+ =+$|E *$|E +Use -v| *\^+$")
    lines = [line for line in report.splitlines() if not noise.match(line)]
    return "\n".join(re.sub(r"^_+ (.*) _+$", r"FAILED \1", line) for line in lines)


def _run(folder: Path) -> str:
    environment = {name: os.environ[name] for name in _NEEDED_TO_START if name in os.environ}
    environment |= dict.fromkeys(["HOME", "TMPDIR", "TEMP"], str(folder))
    environment |= {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "COLUMNS": "80"}
    # Python finds what `pip install --user` installed by way of HOME, which has just been moved.
    environment["PYTHONUSERBASE"] = site.getuserbase()
    with subprocess.Popen(
        [*_PYTHON, *_PYTEST],
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        assert process.stdout
        timer = threading.Timer(TIME_LIMIT, process.kill)
        timer.start()
        try:
            output = process.stdout.read(OUTPUT_LIMIT + 1)
            timed_out = timer.finished.is_set()
        finally:
            timer.cancel()
            process.kill()
    if timed_out:
        raise TimeoutError
    cut = "\n[The rest of the report was cut.]" if len(output) > OUTPUT_LIMIT else ""
    return output[:OUTPUT_LIMIT].decode("utf-8", "replace").replace("\r\n", "\n") + cut
