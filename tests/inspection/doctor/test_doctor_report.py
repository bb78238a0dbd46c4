"""The command, its JSON and the notebook's report."""

import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from doctor_support import save, skill
from tripdesk import TripDeskError, doctor
from tripdesk.cli import main


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save("good/visas/SKILL.md", skill())
    save("warned/bags/SKILL.md", skill(name="Bags"))
    save("bad/seats/SKILL.md", skill("description: Row #7", name="seats"))
    save("AGENTS.md", "- Be brief.\n")
    save("prices.csv", "city,price\n")


def command(*arguments):
    return CliRunner().invoke(main, ["doctor", *arguments], catch_exceptions=False)


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["good", "warned", "AGENTS.md"], 0),
        (["good", "bad"], 1),
        (["bad/seats/SKILL.md", "--json"], 1),
        ([], 2),
        ([""], 2),
        (["prices.csv"], 2),
        (["MISSING.md"], 2),
    ],
)
def test_exit_codes(arguments, code):
    assert command(*arguments).exit_code == code


def test_a_missing_path_does_not_hide_the_others():
    result = command("nowhere", "good")
    assert result.exit_code == 2
    assert "nothing at this path" in result.output
    assert "good/visas/SKILL.md: loaded" in result.output


@pytest.mark.ci
def test_json_is_all_that_a_real_process_prints():
    arguments = [sys.executable, "-m", "tripdesk", "doctor", "bad", "warned", "AGENTS.md", "--json"]
    result = subprocess.run(arguments, capture_output=True, encoding="utf-8")
    assert (result.returncode, result.stderr) == (1, "")
    report = json.loads(result.stdout)
    seats, [memory] = report["skills"][0], report["memory"]
    shown = [seats[key] for key in ("path", "status", "name", "description")]
    assert shown == ["bad/seats/SKILL.md", "loaded", "seats", "Row"]
    [found] = seats["findings"]
    assert list(found) == ["code", "severity", "line", "message", "fix"]
    assert (found["code"], found["severity"], found["line"]) == ("comment", "error", 3)
    assert (memory["path"], memory["status"], memory["findings"]) == ("AGENTS.md", "loaded", [])


def test_problems_come_first_and_healthy_skills_are_counted():
    for number in range(40):
        save(f"many/s{number}/SKILL.md", skill(name=f"s{number}"))
    text = command("many", "warned", "bad").output
    assert "42 skills: 42 loaded" in text
    assert text.index("bad/seats") < text.index("warned/bags") < text.index("many/")
    assert len(text.splitlines()) < 30


def test_an_empty_folder_is_explained(tmp_path):
    (tmp_path / "empty").mkdir()
    assert "`empty` holds no skills" in repr(doctor("empty"))


def test_the_notebook_form(tmp_path):
    before = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}
    view = doctor("good", "bad", "AGENTS.md")
    assert [entry.name for entry in view.skills] == ["visas", "seats"]
    assert (view.memory[0].shown, view.ok) == ("- Be brief.", False)
    assert "description: &#34;Row #7&#34;" in view.html()
    assert {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")} == before


@pytest.mark.parametrize("paths", [(), (7,), (skill(),)], ids=["none", "number", "text"])
def test_a_wrong_argument_is_explained(paths):
    with pytest.raises(TripDeskError, match="one or more paths"):
        doctor(*paths)


def test_markup_and_control_characters_stay_text():
    save("odd/a/SKILL.md", skill('description: "<img src=x> \\e[2J"\n<script>: x', name="<i>"))
    save("odd/b/SKILL.md", skill("description: Use when: `<img src=x>`"))
    view = doctor("odd", save("odd.md", "<img src=x> \x1b[2J"))
    for form in (view.html(), repr(view)):
        assert "\x1b" not in form
        assert r"\x1b[2J" in form
    assert not any(tag in view.html() for tag in ("<img", "<script", "<i>"))
    assert "&lt;img src=x&gt;" in view.html()
