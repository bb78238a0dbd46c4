"""What `07_descriptions` says about deepagents. If a test here fails, revise that lesson."""

from deepagents import create_deep_agent

from tripdesk import ScriptedModel
from tripdesk.inspection.probes import ask, seeded


def calls(descriptions, *turns, task="Hello."):
    texts = {
        f"/skills/{name}/SKILL.md": f"---\nname: {name}\ndescription: {text}\n---\nFor a cello.\n"
        for name, text in descriptions.items()
    }
    agent = create_deep_agent(ScriptedModel([*turns, "Done."]), skills=["/skills/"])
    return ask(agent, task, files=seeded(texts)).calls


def test_the_index_has_the_name_description_and_path_and_no_body():
    (call,) = calls({"extras": "Helps with fees."})
    for shown in ("**extras**", "Helps with fees.", "/skills/extras/SKILL.md"):
        assert shown in call.part("skill index")
    assert "cello" not in call.system


def test_the_library_neither_searches_nor_ranks_skills():
    skills = {"rebooking": "Rebook a flight.", "refunds": "Refund a booking."}
    (one,), (other,) = (calls(skills, task=task) for task in skills.values())
    assert one.system == other.system and one.skills == list(skills)


def test_a_description_is_cut_at_1024_characters():
    (call,) = calls({"pets": "x" * 1021 + "dogs"})
    assert "xdog\n" in call.part("skill index")


def test_descriptions_and_a_body_opened_by_mistake_are_sent_on_every_later_call():
    opening = ("read_file", {"file_path": "/skills/extras/SKILL.md"})
    sent = calls({"extras": "Helps with fees."}, opening, ("ls", {"path": "/"}))
    assert all("Helps with fees." in call.system for call in sent)
    assert ["cello" in call.part("skill bodies") for call in sent] == [False, True, True]
