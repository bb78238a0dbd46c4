"""`tripdesk report` and `links`."""

import csv
import json
import subprocess
import zipfile
from pathlib import Path

import pytest

from courses import EXERCISES, QUESTIONS, tripdesk
from tripdesk import journal
from tripdesk.course.diagnoses import SHARED
from tripdesk.workspace import packing, progress
from tripdesk.workspace.export_format import MANIFEST, PROGRESS

FIRST, SECOND = EXERCISES[:2]


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def learner(place, *tries):
    """A course in which FIRST was tried with these diagnoses. An empty one is a pass."""
    (notebooks := Path(place, "notebooks")).mkdir(parents=True, exist_ok=True)
    for diagnosis in tries:
        progress.record_exercise(notebooks, FIRST, not diagnosis, diagnosis)
    return notebooks


def hand_in(notebooks, name, file):
    Path(file).write_bytes(packing.pack(notebooks.parent, name)[0])
    return file


def report(*paths):
    said = tripdesk("report", *paths, "--csv", "out.csv", "--html", "out.html")
    with Path("out.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["learner"]: row for row in csv.DictReader(file)}
    return said, rows, Path("out.html").read_text(encoding="utf-8")


def test_a_hub_of_homes_shows_who_is_stuck_and_what_was_missed():
    tries = {"a": ["loop", "loop", "exception"], "b": ["loop", ""], "c": ["", "never_ran"]}
    for name, answer in zip(tries, ["64", "64", ""], strict=True):
        notebooks = learner(f"homes/{name}/course", *tries[name])
        progress.record_question(notebooks, QUESTIONS[0], not answer, answer)
    said, rows, page = report("homes")
    assert {name: row[FIRST] for name, row in rows.items()} == {
        "a": "stuck",
        "b": "passed",
        "c": "passed",
    }
    assert rows["b"][SECOND] == "" and rows["b"]["exercises passed"] == "1"
    assert f"{FIRST}: a\n" in said and SHARED["never_ran"] not in said
    assert f"2  {FIRST}: {SHARED['loop']}\n    1  {FIRST}: {SHARED['exception']}" in said
    assert SHARED["exception"] in page and "exception" not in page
    assert f"2 of 3  {QUESTIONS[0]}, most often with: 64" in said
    assert "self-reported" in said and "self-reported" in page


def test_a_bad_export_does_not_stop_the_report():
    hand_in(learner("a", ""), "A", "good.zip")
    Path("bad.zip").write_bytes(b"PK")
    said, rows, page = report("bad.zip", "good.zip", "missing.zip")
    assert list(rows) == ["A"]
    assert all(name in text for name in ("bad.zip", "missing.zip") for text in (said, page))
    assert "bad.zip is damaged" in tripdesk("report", "bad.zip", code=2)


def test_one_person_counts_once_and_namesakes_twice():
    early = hand_in(learner("a", "slash"), "Same", "early.zip")
    late = hand_in(learner("a", ""), "Same", "late.zip")
    assert [row[FIRST] for row in report(late, early)[1].values()] == ["passed"]
    other = hand_in(learner("b", "case"), "Same", "other.zip")
    assert list(report(early, late, other)[1]) == ["Same (late.zip)", "Same (other.zip)"]


def version_1(notebooks, name, file):
    with zipfile.ZipFile(file, "w") as export:
        export.writestr(MANIFEST, json.dumps({"version": 1, "name": name}))
        export.writestr(PROGRESS, journal.encode(journal.read(notebooks / progress.FILE)))
    return file


@pytest.mark.parametrize("export", [hand_in, version_1])
def test_spelling_and_an_export_before_any_work_make_no_second_learner(export):
    files = [
        export(learner("a"), "Chen Li", "0.zip"),
        export(learner("a", "loop"), "chen li", "1.zip"),
        export(learner("a", ""), "Chen Li", "2.zip"),
        export(learner("other-machine"), "LI CHEN", "3.zip"),
        export(learner("b"), "Chen", "4.zip"),
    ]
    said, rows, _ = report(*files)
    assert {name: row[FIRST] for name, row in rows.items()} == {"Chen Li": "passed", "Chen": ""}
    assert "1.zip (chen li)" in said


def test_a_new_name_from_the_same_folder_is_one_learner():
    early = hand_in(learner("a", "loop"), "cl", "1.zip")
    assert list(report(early, hand_in(learner("a", ""), "Chen Li", "2.zip"))[1]) == ["Chen Li"]


@pytest.mark.parametrize("where", ["box", "box/unpacked", "teacher"])
def test_an_unpacked_export_or_a_teachers_course_hides_no_zip(where):
    Path("box").mkdir()
    for name in "ABC":
        hand_in(learner(name, ""), name, f"box/{name}.zip")
    if where == "teacher":
        Path("box/notebooks").mkdir()
    else:
        with zipfile.ZipFile("box/A.zip") as export:
            export.extractall(where)
    Path("box/late").mkdir()
    Path("box/C.zip").rename("box/late/C.zip")
    assert list(report("box")[1]) == ["A", "B", "C"]


def test_a_learners_folder_and_the_export_in_it_are_one_learner():
    hand_in(learner("homes/a/course", "loop"), "Chen Li", "homes/a/course/work.zip")
    learner("homes/a/course", "")
    learner("homes/b/course", "loop")
    rows = report("homes")[1]
    assert {name: row[FIRST] for name, row in rows.items()} == {"Chen Li": "passed", "b": "stuck"}


def test_work_in_another_form_is_listed_as_left_out():
    Path("box").mkdir()
    hand_in(learner("a", ""), "A", "box/a.zip")
    Path("box/02_memory.ipynb").touch()
    assert "02_memory.ipynb is not an export" in report("box")[0]


@pytest.mark.parametrize("option", ["--csv", "--html"])
def test_a_report_replaces_only_an_earlier_report_of_its_kind(option):
    export = hand_in(learner("a", ""), "A", "a.zip")
    report(export)
    Path("lesson.ipynb").write_text('{"title": "<title>Trip Desk class report<"}', "utf-8")
    for name in ["lesson.ipynb", export, "out.html" if option == "--csv" else "out.csv"]:
        before = Path(name).read_bytes()
        assert "is not an earlier" in tripdesk("report", export, option, name, code=2)
        assert Path(name).read_bytes() == before
    report(export)


def test_names_and_diagnoses_stay_text():
    plain = ["李雷", "نور", "अनु", 'A, "B"; C', "<script>x</script>", "{{ 7 * 7 }}"]
    formulas = ["=1+1", "+2", "-3", "@SUM(A1)", "\uff1d4", "007"]
    files = [
        hand_in(learner(str(n), "<img src=x>\x1b[2J\ud800"), name, f"{n}.zip")
        for n, name in enumerate(plain + formulas)
    ]
    said, rows, page = report(*files)
    assert rows.keys() == {*plain, *(f"'{name}" for name in formulas)}
    assert "<script" not in page and "<img" not in page and "&lt;script&gt;" in page
    assert "李雷" in page and "{{ 7 * 7 }}" in page and "\x1b" not in said


@pytest.mark.parametrize(
    "address",
    [
        "https://github.com/owner/name/",
        "https://me:hunter2@github.com/owner/name.git?token=hunter2",
        "git@github.com:owner/name.git",
        "ssh://git@github.com:22/owner/name.git",
    ],
)
def test_links_are_the_same_for_every_form_of_address(address):
    said = tripdesk("links", address, "--hub", "https://me:hunter2@hub.example/j/hub/home")
    assert (
        "https://mybinder.org/v2/gh/owner/name/HEAD?urlpath=lab/tree/notebooks/00_start.ipynb"
        in said
    )
    assert (
        "https://hub.example/j/hub/user-redirect/git-pull?repo=https%3A%2F%2Fgithub.com%2Fowner"
        "%2Fname&urlpath=lab%2Ftree%2Fname%2Fnotebooks%2F00_start.ipynb"
    ) in said
    assert "hunter2" not in said


def test_links_for_other_hosts_and_branches():
    assert "/v2/gl/a%2Fb%2Fc/HEAD" in tripdesk("links", "git@gitlab.com:a/b/c.git")
    assert "/v2/git/https%3A%2F%2Fgit.example%2Fa/HEAD" in tripdesk(
        "links", "https://git.example/a"
    )
    said = tripdesk("links", "https://github.com/a/b/tree/class/may")
    assert "/v2/gh/a/b/class%2Fmay?" in said and "branch=class%2Fmay" in said


@pytest.mark.parametrize(
    "address", ["/srv/a.git", "C:\\a", "file:///a", "https://hunter2@x", "me:a/b"]
)
def test_links_invent_no_address(address):
    said = tripdesk("links", address, code=2)
    assert "mybinder" not in said and "hunter2" not in said


def test_links_default_to_the_git_remote():
    subprocess.run(["git", "init", "-q"], check=True)
    assert "no git remote" in tripdesk("links", code=2)
    subprocess.run(["git", "remote", "add", "up", "git@github.com:a/b.git"], check=True)
    assert "/v2/gh/a/b/HEAD" in tripdesk("links")
