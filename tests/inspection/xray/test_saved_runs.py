import json
from pathlib import Path

import pytest
from deepagents import create_deep_agent

from tripdesk import ScriptedModel, TripDeskError, load_run, load_runs, xray
from tripdesk.desk import desk_skills
from tripdesk.inspection.probes import reading, seeded
from tripdesk.inspection.xray.saved_runs import save_runs


@pytest.fixture(scope="module")
def run():
    """Memory, a note, a pinned skill, a failed read, and two subagents at once."""
    delegate = ("task", {"subagent_type": "general-purpose", "description": "Look."})
    turns = [reading("/missing.md"), [delegate, delegate], "Seen.", "Seen.", "Café: ₹200 \ud83d"]
    agent = create_deep_agent(ScriptedModel(turns), memory=["/a.md", "/b.md"], skills=["/skills/"])
    files = seeded({"/a.md": "- Be brief.", **desk_skills("car-hire")})
    inputs = {"messages": "Hire a car.", "files": files, "pinned_skills": ["car-hire"]}
    return xray(agent, inputs, show=False)


def test_a_loaded_run_shows_what_the_original_showed(run, tmp_path):
    loaded = load_run(run.save(tmp_path / "new" / "run.json"))
    assert loaded.html().replace(", recorded earlier", "") == run.html()
    assert loaded.notes == run.notes != []
    sent = [[(c.system, c.messages[1:], c.schemas) for c in each.calls] for each in (loaded, run)]
    assert sent[0] == sent[1]
    outcomes = [[(a.name, a.result, a.failed) for a in each.actions] for each in (loaded, run)]
    assert outcomes[0] == outcomes[1]
    assert loaded.result == run.result
    assert loaded.task == "Hire a car."
    assert loaded.origin.startswith("scripted model (deepagents 0.")


def test_runs_in_one_file_share_what_they_repeat(run, tmp_path):
    one, ten = (save_runs([run] * n, tmp_path / f"{n}.json") for n in (1, 10))
    assert ten.stat().st_size < 2 * one.stat().st_size
    assert len(load_runs(tmp_path)) == 11
    with pytest.raises(TripDeskError, match="holds 10 runs"):
        load_run(ten)


def test_secrets_are_removed_wherever_they_stand(tmp_path, monkeypatch):
    from_env, shaped = (
        'plum"Tree\\4471-zq',
        "gsk_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8s9T0u1V2w3X4y5Z6",
    )
    monkeypatch.setenv("DESK_PASSWORD", from_env)
    write = ("write_file", {"file_path": "/k.md", "content": shaped})
    agent = create_deep_agent(ScriptedModel([write, f"It is {from_env}"]), memory=["/a.md"])
    files = seeded({"/a.md": f"Log in with {from_env}"})
    run = xray(agent, {"messages": f"Keep {shaped}", "files": files}, show=False)
    run.labels = {"key": shaped}
    text = run.save(tmp_path / "run.json").read_text(encoding="utf-8")
    assert "4471" not in text
    assert shaped not in text
    assert load_run(tmp_path / "run.json").calls[0].part("memory").endswith("with KEY-REMOVED")
    assert from_env in run.reply


def test_saving_replaces_a_run_and_no_other_file(run, tmp_path):
    run.save(run.save(tmp_path / "run.json"))
    (notes := tmp_path / "notes.json").write_text('{"mine": 1}', encoding="utf-8")
    for path in (notes, tmp_path, notes / "run.json"):
        with pytest.raises(TripDeskError, match=r"left as it is|could not be written"):
            run.save(path)
    assert notes.read_text(encoding="utf-8") == '{"mine": 1}'


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:500], "not complete JSON"),
        (lambda text: "[]", "is not a saved run"),
        (lambda text: text.replace('"version": 1', '"version": 2', 1), "format version 2"),
        (lambda text: json.dumps(json.loads(text) | {"values": []}), "is damaged"),
        (lambda text: text.replace('"type": "human"', '"type": "os.system"'), "is damaged"),
        (lambda text: text.replace('"calls"', '"other"'), "is damaged"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(damage, message, tmp_path):
    text = (Path(__file__).parent / "stored" / "run-1.json").read_text(encoding="utf-8")
    (tmp_path / "run.json").write_text(damage(text), encoding="utf-8")
    with pytest.raises(TripDeskError, match=message):
        load_run(tmp_path / "run.json")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_version_1_file_still_loads_however_an_editor_saved_it(encoding, tmp_path):
    text = (Path(__file__).parent / "stored" / "run-1.json").read_text(encoding="utf-8")
    (tmp_path / "run.json").write_text(text, encoding=encoding, newline="\r\n")
    run = load_run(tmp_path / "run.json")
    assert (run.task, run.actions[0].result, run.reply) == ("Add 1 and 2.", "3", "It is 3.")
