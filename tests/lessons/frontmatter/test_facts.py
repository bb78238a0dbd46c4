"""What `05_frontmatter` and its quiz say about deepagents. If one fails, revise that lesson."""

import pytest
from deepagents import create_deep_agent

from tripdesk import ScriptedModel, doctor
from tripdesk.course.outline import find_lesson
from tripdesk.inspection.doctor import examine_text
from tripdesk.inspection.probes import ask, seeded
from tripdesk.quizzes.questions import lesson_questions

QUIZ = lesson_questions(find_lesson("05"))


def first_call(text, path="/skills/a/SKILL.md"):
    agent = create_deep_agent(ScriptedModel(["Done."]), skills=["/skills/"])
    return ask(agent, "Hello.", files=seeded({path: text})).calls[0]


def skill(fields):
    return f"---\nname: a\n{fields}\n---\n# Heading\n"


@pytest.mark.parametrize(("length", "warns"), [(64, False), (65, True), (70, True)])
def test_a_long_name_is_listed_whole(length, warns, caplog):
    name = "r" * length
    text = f"---\nname: {name}\ndescription: A.\n---\n"
    assert first_call(text, f"/skills/{name}/SKILL.md").skills == [name]
    assert bool(caplog.records) == warns


@pytest.mark.parametrize(
    ("field", "limit"), [("description:", 1024), ("description: A.\ncompatibility:", 500)]
)
@pytest.mark.parametrize("over", [0, 1])
def test_a_long_text_is_cut_with_a_warning(field, limit, over, caplog):
    assert (
        first_call(skill(f"{field} {'z' * (limit + over)}")).part("skill index").count("z") == limit
    )
    assert len(caplog.records) == over


@pytest.mark.parametrize(
    "text", [skill("description: A: b."), skill("license: MIT"), "\n" + skill("description: A.")]
)
def test_unreadable_frontmatter_is_skipped_with_a_warning(text, caplog):
    assert first_call(text).skills == []
    assert caplog.records


@pytest.mark.parametrize(("written", "sent"), [("Use #1.", "Use"), ("", "None")])
def test_yaml_changes_a_description_in_silence(written, sent, caplog):
    assert f"**a**: {sent}\n" in first_call(skill(f"description: {written}")).part("skill index")
    assert not caplog.records


def test_an_impossible_date_stops_the_run():
    with pytest.raises(ValueError, match="day"):
        first_call(skill("description: A.\nmetadata:\n  reviewed: 2026-02-30"))


def test_metadata_is_kept_as_yaml_read_it_and_is_not_sent():
    call = first_call(skill("description: A.\nmetadata:\n  edition: 1.10"))
    assert call.state["skills_metadata"][0]["metadata"] == {"edition": "1.1"}
    assert "edition" not in call.system
    assert "Heading" not in call.system


@pytest.mark.parametrize(
    ("name", "listed", "warns"),
    [("underscore", ["pdf_extraction"], True), ("colon", [], True), ("hash", ["kiosk"], False)],
)
def test_each_listing_in_the_quiz_has_its_symptom_and_one_broken_line(name, listed, warns, caplog):
    question = QUIZ[f"frontmatter.{name}"]
    text, path = question.listing + "\nA step.\n", question.caption
    assert first_call(text, path).skills == listed
    assert bool(caplog.records) == warns
    report = examine_text(text, path.split("/")[2])
    assert {found.line for found in report.findings} == {question.answer}


@pytest.mark.parametrize(
    ("file", "fields", "severities"),
    [
        ("SKILL.md", "description: Use for the #refunds queue.", {"error"}),
        ("SKILL.md", "description: A.\nmetadata:\n  version: 1.10", {"error"}),
        ("SKILL.md", "description: A.\nmetadata:\n  reviewed: 2026-02-30", {"error"}),
        ("skill.md", "description: A.", {"error"}),
        ("SKILL.md", "description: A.\nallowed-tools: read_file, ls", {"warning"}),
        ("SKILL.md", "description: A.\nmetadata: {owner: accounts}", set()),
    ],
)
def test_the_doctors_column_in_the_comparison_with_skills_ref(file, fields, severities, tmp_path):
    (tmp_path / "a").mkdir()
    (tmp_path / "a" / file).write_text(skill(fields), encoding="utf-8")
    (report,) = doctor(tmp_path).skills
    assert {found.severity for found in report.findings} == severities
    assert report.ok == ("error" not in severities)
    assert report.status == "loaded" or not report.ok
