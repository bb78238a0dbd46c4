import pytest
from deepagents import create_deep_agent
from deepagents.backends.utils import create_file_data

from doctor_support import skill
from tripdesk import ScriptedModel, TripDeskError, frontmatter_editor, xray
from tripdesk.inspection.doctor.editor import verdicts

CHANGED = "loads it, but not as you wrote it"


@pytest.mark.parametrize(
    ("text", "specification", "library"),
    [
        (skill(), "valid", "loads it"),
        (skill(name="Visas"), "invalid", "loads it and logs a warning"),
        (skill("description: Form #7"), "valid", CHANGED),
        (skill("description: " + "v" * 1025), "invalid", CHANGED),
        (skill("description: Use when: asked"), "invalid", "skips it"),
        ("\ufeff" + skill(), "invalid", "skips it"),
        (skill("description: 2031-02-30"), "invalid", "crashes"),
        (skill("description: " + "v" * 70_000), "not checked", "skips it"),
    ],
    ids=range(8),
)
def test_both_verdicts(text, specification, library):
    view = verdicts(text, "visas")
    assert (view.validity(), view.outcome()) == (specification, library)
    assert f"The specification: <b>{specification}</b>" in view.html()
    assert f"deepagents: {library}" in repr(view)


@pytest.mark.parametrize("over", [0, 1])
def test_the_counters_turn_at_each_limit(over):
    name = "n" * (64 + over)
    fields = f'description: "{"d" * (1024 + over)}"\ncompatibility: {"c" * (500 + over)}'
    editor = frontmatter_editor(skill(fields, name), name)
    assert list(editor.report.lengths.values()) == [64 + over, 1024 + over, 500 + over]
    assert editor.html().count("1 over") == len(editor.report.breaches) == 3 * over


def test_the_verdicts_follow_what_is_typed():
    editor = frontmatter_editor()
    folder, source, result, _ = editor.widget().children
    source.value = skill()
    assert "must match its folder" in result.value
    folder.value = "visas"
    assert "<b>valid</b>" in result.value
    assert (editor.source, editor.report.name) == (skill(), "visas")


@pytest.mark.parametrize("folder", ["visas", "a/visas", "", ".", "..", "visas/", "a\\visas"])
def test_the_folder_decides_as_it_does_for_a_real_agent(folder):
    agent = create_deep_agent(ScriptedModel(["Done."]), skills=["/skills/"])
    files = {f"/skills/{folder}/SKILL.md": create_file_data(skill())}
    listed = xray(agent, {"messages": "Hi", "files": files}, show=False).calls[0].skills
    report = verdicts(skill(), folder).report
    assert (report.status == "loaded", report.ok) == (bool(listed), folder == "visas")


def test_every_keystroke_gets_a_verdict():
    text = skill('description: "Visas"\nmetadata:\n  a: [b]')
    for end in range(len(text)):
        assert "deepagents: <b>" in verdicts(text[:end], "visas"[: end % 6]).html()


def test_the_static_twin_is_saved_beside_the_widget():
    text = skill("description: <img src=x> help")
    data, metadata = frontmatter_editor(text, "visas")._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in data
    assert metadata["tripdesk"]["twin"]
    assert data["text/html"] == frontmatter_editor(text, "visas").html()
    assert "5 / 64" in data["text/html"]
    assert "<img" not in data["text/html"]


def test_a_wrong_argument_is_explained():
    with pytest.raises(TripDeskError, match="as strings"):
        frontmatter_editor({"name": "visas"})
