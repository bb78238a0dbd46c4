"""Set up Trip Desk in .venv, with nothing but Python.

python launch.py [OPTIONS]              open the course; options go to `tripdesk start`
python launch.py test [OPTIONS]         run the tests; options go to pytest
python launch.py site [DIR]             build the web edition, by default in site/
python launch.py install                set up, and stop
python launch.py wheelhouse [3.13 ...]  download what an install with no network needs
"""

# No f-strings or annotations here: an old Python must parse this file to say that it is too old.
import sys

if sys.version_info < (3, 11):
    sys.exit(
        "Trip Desk needs Python 3.11 or later, and this is {}.{}. ".format(*sys.version_info)
        + "Get a newer one from https://www.python.org/downloads/ and run this again with it."
    )

import contextlib
import hashlib
import os
import shutil
import signal
import subprocess
import tomllib
from pathlib import Path

WINDOWS = os.name == "nt"
ROOT = Path(__file__).resolve().parent
WHEELHOUSE = ROOT / "wheelhouse"
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
LOG = VENV / "install.log"
# Empty while an install is under way. Then it says where the install was made, and of what.
STAMP = VENV / "tripdesk-stamp"

PIP = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "--no-input"]
PIP += ["-r", "requirements.txt"]

# The cells of a notebook must stay on one worker, which is what loadscope does.
IN_PARALLEL = ["--numprocesses=logical", "--maxprocesses=4", "--dist=loadscope"]
COMMANDS = {
    "test": ["-m", "pytest", "--nbval", "-m", "not ci"] + IN_PARALLEL,
    "site": ["-m", "tripdesk", "site"],
    "install": ["-m", "tripdesk", "--version"],
    "wheelhouse": ["scripts/wheelhouse.py"],
}


def fingerprint(*parts):
    # type: (*bytes) -> str
    return hashlib.sha256(b"\0".join(parts)).hexdigest()


def set_up():
    # type: () -> None
    """Bring .venv up to date. One that somebody made by hand is installed into as it is."""
    place = fingerprint(bytes(ROOT))
    sources = [ROOT / "requirements.txt", ROOT / "pyproject.toml"]
    sources += sorted(ROOT.glob("jupyter-config/**/*.js*"))  # An install copies these.
    wanted = place + fingerprint(*(source.read_bytes() for source in sources))
    if STAMP.exists():
        found = STAMP.read_text(encoding="utf-8")
        if not (found.startswith(place) and PYTHON.exists()):
            shutil.rmtree(VENV)  # Unfinished, moved, or made by a Python that has gone.
        elif found == wanted:
            return
    if STAMP.exists() or not VENV.exists():
        VENV.mkdir(exist_ok=True)
        STAMP.write_bytes(b"")
    if not PYTHON.exists():
        advice = "On Debian or Ubuntu, install python3-venv"
        step("Making .venv", [sys.executable, "-m", "venv", str(VENV)], advice)
    install()
    STAMP.write_text(wanted, encoding="utf-8")


def set_up_site():
    # type: () -> None
    """Add the tools that build the web edition, which learners do not need."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    stamp = VENV / "tripdesk-site-stamp"
    if not stamp.exists() or stamp.read_bytes() != STAMP.read_bytes():
        command = PIP + project["dependency-groups"]["site"]
        step("Installing the tools for the web edition", command, "Check the network")
        stamp.write_bytes(STAMP.read_bytes())


def install():
    # type: () -> None
    pip = list(PIP)
    title = "Installing the course's packages (a few minutes, once)"
    advice = "Check the network and the free disk space (docs/install.md has more)"
    if WHEELHOUSE.is_dir():
        pip += ["--no-index", "--find-links", WHEELHOUSE.name]
        title = "Installing from wheelhouse/"
        advice = "Make wheelhouse/ again for this Python, or remove it to use the network"
    if not STAMP.exists():
        advice += "; or delete .venv, which launch.py did not make"
    step(title, pip, advice)


def step(title, command, advice):
    # type: (str, list[str], str) -> None
    """Run a command with its output in the log, and a dot every few seconds."""
    sys.stdout.write(title + " ")
    with LOG.open("wb") as log:
        process = subprocess.Popen(command, stdout=log, stderr=log)
    while process.returncode is None:
        sys.stdout.write(".")
        sys.stdout.flush()
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(3)
    sys.stdout.write(" failed\n" if process.returncode else " done\n")
    sys.stdout.flush()
    if process.returncode:
        lines = LOG.read_text(encoding="utf-8", errors="replace").strip().splitlines()
        ending = "\n".join("    " + line[:200] for line in lines[-5:])
        message = "Trip Desk could not be installed. The end of {}:\n\n{}\n\n{}, then try again."
        sys.exit(message.format(LOG.relative_to(ROOT), ending, advice))


def hand_over(arguments):
    # type: (list[str]) -> None
    """Become .venv's Python, as if it were activated, so that Ctrl-C reaches JupyterLab."""
    os.environ["VIRTUAL_ENV"] = str(VENV)
    os.environ["PATH"] = os.pathsep.join([str(PYTHON.parent)] + os.get_exec_path())
    command = [str(PYTHON)] + arguments
    if WINDOWS:  # There, exec would give the prompt back at once.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def main(arguments):
    # type: (list[str]) -> None
    if arguments in (["-h"], ["--help"]):
        sys.stdout.write(__doc__)
        return
    os.chdir(ROOT)
    try:
        set_up()
        if arguments[:1] == ["site"]:
            set_up_site()
    except OSError as error:
        sys.exit("Trip Desk could not be installed: {}".format(error))
    except KeyboardInterrupt:
        sys.exit("\nStopped. The next try starts clean.")
    if arguments and arguments[0] in COMMANDS:
        hand_over(COMMANDS[arguments[0]] + arguments[1:])
    else:
        hand_over(["-m", "tripdesk", "start"] + arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
