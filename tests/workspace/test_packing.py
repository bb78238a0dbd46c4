"""What an export holds and whose it is, and what an import leaves alone."""

import json
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

from courses import NOTEBOOK, edit_lesson, new_course, run_lesson, snapshot, tripdesk
from tripdesk.files import put
from tripdesk.workspace import export_format, folder, origins, progress

KEY = "gsk_" + "a1B2" * 13
RECORDS = {export_format.MANIFEST, export_format.PROGRESS}


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return new_course(Path("home"))


def export(course, name="Chen Li", to="work.zip"):
    said = tripdesk("export", course, *(["--name", name] if name else []), "-o", to)
    with zipfile.ZipFile(to) as zipped:
        return said, {entry: zipped.read(entry) for entry in zipped.namelist()}


def who(path):
    return export_format.read_export(Path(path), path).learner


def test_no_secret_leaves_and_each_change_is_named(home):
    put(Path(".env"), b"PARTITION_KEY=thread_id\nTHIRD_TOKEN=odd-shape-2\n")
    source = 'config = {"thread_id": 1}\nCLIENT_SECRET = "odd-shape-1"'
    edit_lesson(home / NOTEBOOK, source)
    run_lesson(home / NOTEBOOK, "odd-shape-2\npostgresql://bob:hunter2@db/trips\n")
    files = {
        "agent.py": b"# caf\xe9\r\n\r\nprint('odd-shape-1')\r\n",
        "powershell.txt": KEY.encode("utf-16"),
        "broken.ipynb": f'{{"cells": [1], "key": "{KEY}"}}'.encode(),
        f"{KEY}.txt": b"",
        "photo.bin": b"\0key=" + bytes(range(128, 256)),
        "notebooks/my-planner/.env": b"MY_PASSWORD=odd-shape-3",
        "notebooks/my-planner/log.txt": b"odd-shape-3",
    }
    for name, content in files.items():
        put(home / name, content)
    progress.record_question(home / "notebooks", "q", False, KEY)
    before = {name: (home / name).read_bytes() for name in [NOTEBOOK, *files]}
    said, entries = export(home)
    everything = b"".join(entries.values()).replace(b"\0", b"") + f"{said}{[*entries]}".encode()
    assert not [each for each in (KEY, "odd-shape", "hunter2") if each.encode() in everything]
    assert entries["agent.py"] == b"# caf\xe9\r\n\r\nprint('KEY-REMOVED')\r\n"
    assert entries["photo.bin"] == files["photo.bin"]
    first, *cells = json.loads(entries[NOTEBOOK])["cells"]
    assert first["source"] == source.replace("odd-shape-1", "KEY-REMOVED")
    assert [cell["source"] for cell in cells] == [
        "".join(cell["source"]) for cell in json.loads(before[NOTEBOOK])["cells"][1:]
    ]
    for place in ("agent.py: line 3", "; the output of cell 1, line 2", "powershell.txt: left out"):
        assert place in said
    assert f"{NOTEBOOK}: cell 1, line 2;" in said and "my-planner/.env" in said
    assert {name: (home / name).read_bytes() for name in before} == before


def test_what_is_left_out_is_named(home):
    unwanted = ["old.zip", "venv/pyvenv.cfg", ".ssh/id", "other/notebooks/a", "other/data/quizzes"]
    for name in [*unwanted, "Untitled.ipynb", "__pycache__/x"]:
        put(home / name, b"")
    said, entries = export(home)
    assert entries.keys() - RECORDS == {"Untitled.ipynb"}
    assert all(name.split("/")[0] in said for name in unwanted) and "pycache" not in said


@pytest.mark.skipif(not shutil.which("git"), reason="A checkout needs git.")
def test_a_checkout_gives_up_all_that_the_learner_made_or_changed(home):
    def git(place, *words):
        settings = ["-c", "user.name=A", "-c", "user.email=a@a.test", "-c", "commit.gpgsign=false"]
        subprocess.run(["git", *settings, *words], cwd=place, check=True, capture_output=True)

    shutil.rmtree(home / ".tripdesk")
    for name in ("src/tripdesk/__init__.py", "tests/test_a.py", "README.md", ".github/ci.yml"):
        put(home / name, b"theirs")
    for words in (["init"], ["add", "."], ["commit", "-m", "Course"], ["clone", ".", "../clone"]):
        git(home, *words)
    clone = Path("clone")
    mine = {"tests/test_my_agent.py", "docs/my-notes.md", "solutions/copy.ipynb", "README.md"}
    for name in mine:
        put(clone / name, b"mine")
    edit_lesson(clone / "solutions/02_memory.ipynb", "mine")
    edit_lesson(clone / NOTEBOOK, "mine")
    git(clone, "commit", "-am", "As nbgitpuller does before it pulls")
    mine |= {NOTEBOOK, "solutions/02_memory.ipynb"}
    assert export(clone)[1].keys() - RECORDS == mine
    git(clone, "remote", "remove", "origin")
    assert export(clone)[1].keys() - RECORDS == mine

    (clone / ".git").rename("history")
    said, entries = export(clone)
    assert entries.keys() >= mine and "no git history" in said


def test_a_lesson_that_was_only_run_replaces_no_work(home):
    away, other = new_course(Path("away")), "notebooks/04_skills.ipynb"
    worked = edit_lesson(away / NOTEBOOK, "mine")
    run_lesson(home / NOTEBOOK)
    outputs = run_lesson(home / other)
    export(home)
    assert "Kept" not in tripdesk("import", "work.zip", away)
    assert (away / NOTEBOOK).read_bytes() == worked and (away / other).read_bytes() == outputs


@pytest.mark.parametrize("version", [1, 2])
def test_an_old_export_downgrades_only_what_was_edited_and_says_so(home, monkeypatch, version):
    other = "notebooks/04_skills.ipynb"
    old = {name: origins.digest((home / name).read_bytes()) for name in (NOTEBOOK, other)}
    monkeypatch.setattr(origins, "released", lambda: old)
    mine = edit_lesson(home / NOTEBOOK, "mine")
    run_lesson(home / other)
    _, entries = export(home)
    if version == 1:
        entries[export_format.MANIFEST] = b'{"version": 1, "name": "A"}'
        with zipfile.ZipFile("work.zip", "w") as zipped:
            for name, content in entries.items():
                zipped.writestr(name, content)
    monkeypatch.setattr(folder, "SHIPPED", new_course(Path("upgraded").resolve()))
    newer = {name: edit_lesson(folder.SHIPPED / name, "improved") for name in old}
    for said in (tripdesk("import", "work.zip", "away"), tripdesk("init", "away")):
        assert NOTEBOOK in said and "tripdesk reset" in said and other not in said
    assert Path("away", NOTEBOOK).read_bytes() == mine
    assert Path("away", other).read_bytes() == newer[other]


def test_a_learner_is_known_by_more_than_a_name(home):
    assert "Give your name" in tripdesk("export", home, "-o", "work.zip", code=2)
    export(home, "chen li", "monday.zip")
    assert "counts both names as one" in export(home, "陈立", "renamed.zip")[0]
    export(home, None, "again.zip")
    assert who("again.zip") == who("renamed.zip") and who("again.zip").ids == who("monday.zip").ids
    for place, name in {"same": "Chen Li", "unnamed": None, "friend": "Ana"}.items():
        tripdesk("import", "monday.zip", place)
        export(place, name, f"{place}.zip")
        assert bool(who(f"{place}.zip").ids & who("monday.zip").ids) == (place != "friend")
    export(new_course(Path("namesake")), "chen li", "namesake.zip")
    assert not who("namesake.zip").ids & who("monday.zip").ids


def test_export_replaces_only_an_earlier_export_of_the_same_learner(home):
    export(home, "chen li")
    export(home, "Chen Li")
    namesake = new_course(Path("namesake"))
    before = snapshot(Path())
    for course, name, target in [
        (home, "Ana", "work.zip"),
        (namesake, "Chen Li", "work.zip"),
        (home, "Chen Li", home / NOTEBOOK),
    ]:
        said = tripdesk("export", course, "--name", name, "-o", target, code=2)
        assert "not an earlier export of yours" in said
    assert snapshot(Path()) == before
