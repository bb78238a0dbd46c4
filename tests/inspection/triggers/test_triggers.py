import json

import pytest
from click.testing import CliRunner
from deepagents.backends.utils import create_file_data
from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.language_models import GenericFakeChatModel
from langchain_core.messages import AIMessage

from tripdesk import ScriptedModel, TripDeskError, triggers
from tripdesk.cli import main
from tripdesk.inspection.triggers.case_files import SIZE_LIMIT
from tripdesk.inspection.triggers.cases import read_cases
from tripdesk.inspection.triggers.runner import ERRORS_IN_A_ROW, run_triggers
from tripdesk.models.hosted.failures import FinalRefusal

SKILLS = {
    "refunds": "Refund a cancelled booking.",
    "visas": "Visa forms and passport rules. Not for refunds.",
}
CASES = {"Refund my booking": "refunds", "Which visa forms?": "visas", "Sing a song": None}


def opens(name):
    return ("read_file", {"file_path": f"/skills/{name}/SKILL.md"})


def skill_file(name, description):
    return f"---\nname: {name}\ndescription: {description}\n---\nDo it.\n"


class Hosted(GenericFakeChatModel):
    def bind_tools(self, tools, **kwargs):
        return self


def hosted(*turns):
    """A model that is not one of the course's own, and replies or raises as listed."""

    def play(turn):
        if isinstance(turn, BaseException):
            raise turn
        return turn

    return Hosted(messages=map(play, turns))


def outcomes(report):
    return [trial.outcome for trial in report.trials]


@pytest.fixture
def folder(tmp_path):
    for name, description in SKILLS.items():
        (tmp_path / "skills" / name).mkdir(parents=True)
        path = tmp_path / "skills" / name / "SKILL.md"
        path.write_text(skill_file(name, description), encoding="utf-8")
    return tmp_path / "skills"


@pytest.fixture
def saved(tmp_path):
    def save(content, name="cases.yaml"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


def test_each_outcome_is_told_apart():
    cases = dict.fromkeys("abcd", "refunds") | dict.fromkeys("ef")
    both = [opens("refunds"), opens("visas")]
    turns = [opens("refunds"), ("ls", {"path": "/"}), opens("visas"), both, opens("visas"), "Hi."]
    report = run_triggers(SKILLS, cases, ScriptedModel(turns))
    assert outcomes(report) == ["hit", "miss", "wrong skill", "wrong skill", "false fire", "quiet"]
    assert report.collisions == {("refunds", "visas"): 2}
    assert report.trials[1].other_calls == ("ls",)
    assert (report.right, report.passed) == (2, False)


def test_no_tool_runs():
    subagent = ("task", {"description": "Go.", "subagent_type": "general-purpose"})
    model = ScriptedModel([subagent, "Never asked for."])
    assert outcomes(run_triggers(SKILLS, {"a": None}, model)) == ["quiet"]
    assert model.invoke("Next?").text == "Never asked for."


@pytest.mark.embedding
def test_every_form_of_skills_gives_the_same_index(folder):
    texts = {f"/team/{name}/SKILL.md": skill_file(name, text) for name, text in SKILLS.items()}
    seeded = {path: create_file_data(text) for path, text in texts.items()}
    for skills in (SKILLS, folder, str(folder), texts, seeded):
        report = run_triggers(skills, CASES, "practice")
        assert report.skills == SKILLS
        assert outcomes(report) == ["hit", "hit", "quiet"]


@pytest.mark.parametrize("lean", [False, True])
def test_the_request_has_the_index_and_the_estimate_is_near_its_size(lean):
    sent = []

    class Watch(BaseCallbackHandler):
        def on_chat_model_start(self, serialized, messages, *, invocation_params, **kwargs):
            sent.append(messages[0][0].text + json.dumps(invocation_params["tools"]))

    report = run_triggers(
        SKILLS, {"a": None}, ScriptedModel(["Hi."], callbacks=[Watch()]), lean=lean
    )
    assert SKILLS["visas"] in sent[0]
    assert ("Progressive Disclosure" in sent[0]) != lean
    assert report.estimated_tokens == pytest.approx(len(sent[0]) / 4.8, rel=0.02)


@pytest.mark.embedding
def test_the_embedding_judge_is_labelled_with_its_accuracy():
    view = triggers(SKILLS, {"Refund my <b>booking</b>\x1b[2J": "visas"}, "practice")
    for form in (repr(view), view.html()):
        assert "not by a language model" in form
        assert "of the time" in form
        assert "refunds: 0." in form
    assert "<b>booking" not in view.html()
    assert "\x1b" not in repr(view)


def test_a_hosted_test_states_its_cost_first_and_repeats(capsys):
    view = triggers(SKILLS, {"a": None, "b": None}, hosted(*["Hi."] * 4), repeat=2)
    cost, progress = capsys.readouterr().err.split("\n", 1)
    assert f"about {view.report.estimated_tokens:,} tokens" in cost
    assert "Request 4 of 4" in progress
    assert [trial.prompt for trial in view.report.trials] == ["a", "b", "a", "b"]
    assert "(2 times)" in repr(view)
    assert "embedding" not in repr(view)


def test_a_failed_request_is_an_error_and_the_test_goes_on():
    garbled = AIMessage("", invalid_tool_calls=[{"name": "read_file", "args": "{", "id": "1"}])
    model = hosted(ConnectionError("dropped"), garbled, "", "Hi.")
    report = run_triggers(SKILLS, dict.fromkeys("abcd"), model)
    assert outcomes(report) == ["error", "error", "error", "quiet"]
    assert report.trials[0].error == "dropped"


@pytest.mark.parametrize(
    ("turns", "kept"),
    [
        ([KeyboardInterrupt()], []),
        ([FinalRefusal("The day's limit.")], ["error"]),
        ([OSError("down")] * 9, ["error"] * ERRORS_IN_A_ROW),
    ],
)
def test_a_test_cut_short_keeps_what_it_has(turns, kept):
    view = triggers(SKILLS, dict.fromkeys("abcdefghij"), hosted("Hi.", *turns))
    assert outcomes(view.report) == ["quiet", *kept]
    assert not view.report.passed
    assert f"Stopped at {len(kept) + 1} of 10." in repr(view)


@pytest.mark.parametrize(
    ("name", "advice"),
    [("Refund", "Did you mean 'refunds'"), ("broken", "does not list it"), ("no", "Write none")],
)
def test_an_expected_skill_must_be_loaded(name, advice):
    skills = SKILLS | {"/skills/broken/SKILL.md": "No frontmatter."}
    with pytest.raises(TripDeskError, match=advice):
        run_triggers(skills, {"a": name}, ScriptedModel([]))


def test_a_skill_that_does_not_load_is_named(folder):
    (folder / "visas" / "SKILL.md").write_text(skill_file("visas", "Visas."), encoding="utf-16")
    view = triggers(folder, {"a": None}, ScriptedModel(["Hi."]))
    assert "Not loaded, so not in the test: `visas`" in repr(view)


def test_a_skill_of_aliases_is_left_out_and_named(folder):
    aliases = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 30)]
    text = "\n".join(["---", "name: visas", "a0: &a0 x", *aliases, "description: *a29", "---\n"])
    (folder / "visas" / "SKILL.md").write_text(text, encoding="utf-8")
    view = triggers(folder, {"a": None}, ScriptedModel(["Hi."]))
    assert list(view.report.skills) == ["refunds"]
    assert "YAML aliases" in repr(view)


def test_skill_creators_cases_are_about_one_skill(folder, saved):
    cases = [{"query": "a\tb", "should_trigger": True, "note": "Any extra field is fine."}]
    cases += [{"query": query, "should_trigger": False} for query in "cd"]
    text = json.dumps(cases, indent="\t").encode("utf-8-sig")
    outside, inside = saved(text, "eval.json"), saved(text, "skills/visas/eval.json")

    def run(skills, path, **options):
        model = ScriptedModel([opens("visas"), opens("refunds"), opens("visas")])
        return outcomes(run_triggers(skills, path, model, **options))

    expected = ["hit", "quiet", "false fire"]
    assert run(folder, outside, skill="visas") == expected
    assert run(folder, inside) == run(folder / "visas", outside) == expected
    with pytest.raises(TripDeskError, match="--skill NAME"):
        run(folder, outside)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('[{"query": "a", "should_trigger": true},]', "not valid JSON.*line 1"),
        ('[{"query": "a", "should_trigger": "maybe"}]', "case 1: `should_trigger` must be"),
        ('[{"should_trigger": true}]', "`query` must be"),
        ('{"skill_name": "visas", "evals": []}', "not a list of cases"),
        ('{"Hi": "a", "Hi": "b"}', "the same prompt"),
        ('["Hi"]', "not a case"),
    ],
)
def test_wrong_json_is_explained(saved, content, message):
    with pytest.raises(TripDeskError, match=message):
        read_cases(saved(content, "cases.json"), "visas")


def test_wrong_calls_are_explained(folder):
    crashing = {"/skills/a/SKILL.md": skill_file("a", "2024-13-45")}
    for skills, message in [
        (folder / "absent", "no folder"),
        (["refunds"], "as a folder"),
        ({"a": None}, "needs a description"),
        ({"skills/a/SKILL.md": ""}, "cannot find"),
        ({"a": ""}, "loads none"),
        (crashing, "crashes"),
    ]:
        with pytest.raises(TripDeskError, match=message):
            run_triggers(skills, {"a": None}, "practice")
    with pytest.raises(TripDeskError, match="repeat"):
        run_triggers(SKILLS, CASES, "practice", 0)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "- prompt: yes  # a comment\n  skill: 007\n- Prompt: 'Café #1' # too\n  Skill: None\n",
        "- {prompt: yes, skill: '007'}\n- {prompt: 'Café #1', skill: null}",
        "yes: 007\n'Café\xa0#1':\n",
        "---\r\nyes: 007\r\n'Café #1':\r\n",
    ],
)
def test_cases_are_read_as_typed(saved, text, encoding):
    cases = read_cases(saved(text.encode(encoding)))
    assert [(case.prompt, case.skill) for case in cases] == [("yes", "007"), ("Café #1", None)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("- prompt: Refund booking #12\n  skill: a", "line 1: YAML drops the rest"),
        ("- skill: a\n  prompt: What does # mean", "line 2: YAML drops the rest"),
        ("- prompt: !urgent refund\n  skill: a", "drops a first word"),
        ("- prompt: Refund booking\n    #12\n  skill: a", "YAML drops the rest"),
        (r'"Open C:\temp": a', "for an escape"),
        ("Hi: !refunds", "drops a first word"),
        ("- prompt: &co refund\n  skill: a", "drops a first word"),
        ("- prompt: Urgent: refund\n  skill: a", "line 1: not valid YAML"),
        ("- prompt: [urgent]\n  skill: a", "as a list"),
        ("- prompt: a\n  skill: a\n  prompt: b\n  skill: b", "line 3: a second `prompt`"),
        ("- prompt: a", "needs both"),
        ("- prompt:\n  skill: a", "is empty"),
        ("- prompt: a\n  skills: a", "'skills' is not a field"),
        ("- prompt: a\n  skill: [a, b]", "one skill's name"),
        ("- {prompt: Hello, you, skill: a}", "a comma splits"),
        ("{Hello, you: a}", "a comma splits"),
        ("Hi: a\nHi: b", "line 2: the same prompt"),
        ("prompt: a\nskill: b", "not a list of cases"),
        ("- Hi", "not a case"),
        ("Hi: a\n---\nHo: b", "not valid YAML"),
        ("# Nothing yet", "no cases"),
        ("Café: a".encode("cp1252"), "UTF-8"),
        pytest.param("- " * 5_000, "too deeply", id="deep"),
        pytest.param("#" * (SIZE_LIMIT + 1), "over the limit", id="large"),
    ],
)
def test_a_file_that_yaml_would_misread_is_refused(saved, content, message):
    with pytest.raises(TripDeskError, match=message):
        read_cases(saved(content))


@pytest.mark.embedding
def test_the_command_exits_0_1_or_2(folder, saved):
    def run(text, *options):
        arguments = ["triggers", str(folder), str(saved(text)), "--model", "practice", *options]
        return CliRunner().invoke(main, arguments)

    assert run("Refund my booking: refunds", "--lean").exit_code == 0
    assert run("Refund my booking: absent").exit_code == 2
    wrong = run("Refund my booking: visas", "--json", "--repeat", "2")
    assert wrong.exit_code == 1
    report = json.loads(wrong.stdout)
    assert report["counts"]["wrong_skills"] == 2
    assert report["collisions"] == [{"expected": "visas", "opened": "refunds", "count": 2}]
    assert report["trials"][0]["matches"][0]["name"] == "refunds"
    assert "of the time" in report["judge"]
