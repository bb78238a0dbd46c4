"""Whole projects, repeated findings, references, and the guard."""

import pytest
from deepagents import create_deep_agent
from deepagents.backends.utils import create_file_data

from doctor_support import codes, save, skill
from tripdesk import ScriptedModel, TripDeskError, doctor
from tripdesk.inspection.doctor.guard import guarded_skills


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    (tmp_path / "project").mkdir()
    monkeypatch.chdir(tmp_path / "project")


def add_skills(*folders):
    for folder in folders:
        save(f"{folder}/SKILL.md", skill(name=folder.rpartition("/")[2]))


def test_a_project_is_searched():
    add_skills("skills/visas", ".agents/skills/visas", "skills/old/bags", "env/lib/skills/seats")
    for path in ("env/pyvenv.cfg", "AGENTS.md", "docs/AGENTS.md", "README.md"):
        save(path, "Be brief.")
    view = doctor(".")
    assert {entry.path: codes(entry) for entry in view.skills} == {
        ".agents/skills/visas/SKILL.md": [],
        "skills/visas/SKILL.md": [],
        "skills/old/bags/SKILL.md": ["too-deep"],
    }
    assert [entry.path for entry in view.memory] == ["AGENTS.md", "docs/AGENTS.md"]
    assert "Skills sources: `.agents/skills`, `skills`." in repr(view)


def test_a_root_can_be_a_source_too():
    add_skills("template", "skills/visas", "travel/bags")
    save(".git/HEAD", "")
    save("agents/helper.md", skill())
    assert {entry.path: entry.ok for entry in doctor(".").skills} == {
        "skills/visas/SKILL.md": True,
        "template/SKILL.md": True,
        "travel/bags/SKILL.md": False,
    }


@pytest.mark.parametrize("inner", ["travel", "skills"])
def test_a_source_with_nested_skills_is_not_taken_for_a_project(inner):
    add_skills(f"skills/{inner}/visas")
    assert codes(doctor("skills").skills[0]) == ["too-deep"]


def test_a_repeated_finding_is_said_once():
    add_skills(*(f"skills/travel/s{number}" for number in range(30)))
    save("skills/travel/s0/SKILL.md", skill("description: Row #7", name="s0"))
    view = doctor("skills")
    for form in (repr(view), view.html()):
        assert form.count("too deep") == 1
        assert "and 25 more" in form
        assert "as a comment" in form
    assert sum("too-deep" in codes(entry) for entry in view.skills) == 30


def test_marker_comments_share_one_finding():
    save("AGENTS.md", "".join(f"<!-- {n} -->\nRule.\n" for n in range(9)) + "<!-- a\n<!-- b -->")
    assert codes(doctor("AGENTS.md").memory[0]) == ["runaway-comment", "memory-comments"]


def test_what_deepagents_ignores_is_in_the_headline():
    save("skills/visas/SKILL.md", skill("description: Visas.\ndisable-model-invocation: true"))
    assert "deepagents ignores something in 1 file" in doctor("skills").headline()
    assert "can open it" in repr(doctor("skills"))


@pytest.mark.parametrize(
    ("body", "line"),
    [
        ("Then:\n\n```bash\n# Check it\npython scripts/check.py --all\n```", 9),
        ('1. Run:\n   ~~~\n   sh "$SKILL_DIR/scripts/check"\n   ~~~', 7),
        ("Ask.\nThe list is in `references/list.md`.", 6),
        ("For examples, see references/list.md.", 5),
        ("- **Examples**: see `references/list.md`", 5),
        ("It would help. The list is `references/list.md`.", 5),
        ("Mark ![the zones](assets/zones.png).", 5),
        ("![Logo](https://example.com/logo.png)", None),
        ("| List | [here](list.md#top) |", 5),
        ("**Example**: `scripts/rotate.py` for rotation", None),
        ("A `references/schema.md` file would be useful.", None),
        ("Keep images, such as `assets/logo.png`, apart.", None),
        ("Run `scripts/your_script.py` or `scripts/<name>.py`.", None),
        ("```bash\nplot --out assets/map.png scripts/*.py scripts/run_$N.sh\n```", None),
        ("```markdown\nSee [forms](FORMS.md) and run scripts/fill.py\n```", None),
        ("Write `[text](target.md)`.", None),
        ("```bash\nscripts/build.sh\n```", None),
    ],
)
def test_only_a_needed_file_is_reported_missing(body, line):
    save("scripts/build.sh", "")
    save("skills/visas/SKILL.md", skill(body=body))
    found = [(each.code, each.line) for each in doctor("skills").skills[0].findings]
    assert found == ([("missing-reference", line)] if line else [])


def test_a_script_in_another_skill_is_pointed_out():
    save("skills/visas/SKILL.md", skill(body="```sh\npython scripts/draw.py\n```\n"))
    save("skills/maps/scripts/draw.py", "")
    assert "The skill `maps` has" in repr(doctor("skills"))


def test_the_guard_covers_any_agent_inside_its_block_and_none_outside():
    aliases = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 6)]
    text = skill("\n".join(["a0: &a0 [words]", *aliases, "description: *a5"]))

    def listed():
        agent = create_deep_agent(ScriptedModel(["Done."]), skills=["/s/"])
        inputs = {"messages": "Hi", "files": {"/s/visas/SKILL.md": create_file_data(text)}}
        return agent.invoke(inputs, output_keys="skills_metadata")

    with guarded_skills(), pytest.raises(TripDeskError, match=r"/s/visas/SKILL\.md`: YAML aliases"):
        listed()
    with guarded_skills(skip=True) as refused:
        assert not listed()
    assert list(refused) == ["/s/visas/SKILL.md"]
    assert listed()
