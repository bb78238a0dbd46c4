"""What `04_skills` and its quiz say about deepagents. If one fails, revise that lesson."""

import pytest
from deepagents import create_deep_agent

from tripdesk import ScriptedModel
from tripdesk.inspection.probes import ask, seeded

PATH = "/skills/visas/SKILL.md"
SKILL = "---\nname: visas\ndescription: Visa rules.\n---\nCall `ls` before you reply.\n"
OPEN = ("read_file", {"file_path": PATH})


def run(*turns, task="Hello.", files=None, skills=("/skills/",), **options):
    agent = create_deep_agent(ScriptedModel([*turns, "Done."]), skills=skills, **options)
    return ask(agent, task, files=seeded({PATH: SKILL} if files is None else files))


def test_the_library_does_not_match_tasks_to_skills():
    [named], [other] = run(task="Use the visas skill: visa rules.").calls, run().calls
    assert named.system == other.system
    assert named.part("skill bodies") == ""


def test_a_longer_body_costs_nothing_until_it_is_opened():
    assert run(files={PATH: SKILL + "Another step.\n" * 500}).total == run().total


def test_an_opened_body_is_in_every_later_request():
    calls = run(OPEN, *[("ls", {"path": "/"})] * 7).calls
    assert ["Call `ls`" in call.part("skill bodies") for call in calls] == [False] + [True] * 8


def test_nothing_enforces_a_body():
    ignored = run(OPEN)
    assert [action.name for action in ignored.actions] == ["read_file"]
    assert ignored.reply == "Done."


@pytest.mark.parametrize(
    "path",
    [
        "/runbooks/visas/SKILL.md",
        "/skills/desk/visas/SKILL.md",
        "/skills/visas/skill.md",
        "/skills/visas/README.md",
        "/skills/visas.md",
    ],
)
def test_a_misplaced_skill_is_passed_over_in_silence(path, caplog):
    assert run(files={path: SKILL}).calls[0].skills == []
    assert not caplog.records


def test_a_string_for_the_list_of_sources_lists_nothing_in_silence(caplog):
    assert run(skills="/skills/").calls[0].skills == []
    assert not caplog.records


def test_a_skills_own_folder_works_as_a_source():
    assert run(skills=["/skills/visas/"]).calls[0].skills == ["visas"]


def test_the_disk_is_not_searched(tmp_path, monkeypatch):
    (tmp_path / "skills/visas").mkdir(parents=True)
    (tmp_path / "skills/visas/SKILL.md").write_text(SKILL, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    sources = ["/skills/", "skills/", (tmp_path / "skills").as_posix()]
    assert run(files={}, skills=sources).calls[0].skills == []
