"""`tripdesk report` and `links`."""

import csv
import subprocess
from pathlib import Path

import pytest

from courses import EXERCISES, QUESTIONS, tripdesk
from tripdesk.workspace import packing, progress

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
    tries = {"a": ["slash", "slash", "case"], "b": ["slash", ""], "c": ["", "after"]}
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
    assert f"{FIRST}: a\n" in said and "after" not in said
    assert said.index(f"2  {FIRST}: slash") < said.index(f"1  {FIRST}: case")
    assert f"2 of 3  {QUESTIONS[0]}, most often with: 64" in said
    assert "self-reported" in said and "self-reported" in page


def test_a_bad_export_does_not_stop_the_report():
    hand_in(learner("a", ""), "A", "good.zip")
    Path("bad.zip").write_bytes(b"PK")
    said, rows, page = report("bad.zip", "good.zip", "missing.zip")
    assert list(rows) == ["A"]
    assert all(name in text for name in ("bad.zip", "missing.zip") for text in (said, page))
    assert "bad.zip is damaged" in tripdesk("report", "bad.zip", code=2)
    assert "overwrite" in tripdesk("report", "--csv", "good.zip", "bad.zip", code=2)


def test_one_person_counts_once_and_namesakes_twice():
    early = hand_in(learner("a", "slash"), "Same", "early.zip")
    late = hand_in(learner("a", ""), "Same", "late.zip")
    assert [row[FIRST] for row in report(late, early)[1].values()] == ["passed"]
    other = hand_in(learner("b", "case"), "Same", "other.zip")
    assert list(report(early, late, other)[1]) == ["Same (late.zip)", "Same (other.zip)"]


def test_names_and_diagnoses_stay_text():
    plain = ["李雷", "نور", "अनु", 'A, "B"; C', "<script>x</script>", "{{ 7 * 7 }}"]
    formulas = ["=1+1", "+1", "-1", "@SUM(A1)", "\uff1d1", "007"]
    notebooks = learner("a", "<img src=x>\x1b[2J\ud800")
    files = [hand_in(notebooks, name, f"{n}.zip") for n, name in enumerate(plain + formulas)]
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
