"""The practice model opens skills, repairs code and edits memory because the request says to."""

import pytest
from deepagents import FilesystemPermission, create_deep_agent
from deepagents.backends.utils import create_file_data

from tripdesk import PracticeModel, ScriptedModel, TripDeskError
from tripdesk.desk import PROTECT_TESTS, read_data, retest, run_tests, shop_files

SKILL = read_data("skills/run-and-fix-tests/SKILL.md")
UNVERIFIED = "".join(line for line in SKILL.splitlines(True) if not line.startswith("4."))


def run(task, texts, files=None, **options):
    agent = create_deep_agent(PracticeModel(), [run_tests], skills=["/skills/"], **options)
    seeded = {path: create_file_data(text) for path, text in texts.items()}
    return agent.invoke({"messages": task, "files": (files or {}) | seeded})


def fix(files, skill=SKILL, **options):
    texts = {"/skills/run-and-fix-tests/SKILL.md": skill}
    return run("The shop's tests are failing. Fix them.", texts, files, **options)


def calls(state):
    return [c["name"] for m in state["messages"] for c in getattr(m, "tool_calls", [])]


def with_bug(module, right, wrong):
    files, path = shop_files("refund"), f"/buggy-shop/shop/{module}.py"
    files["/buggy-shop/shop/pricing.py"] = shop_files()["/buggy-shop/shop/pricing.py"]
    assert right in files[path]["content"]
    return files | {path: create_file_data(files[path]["content"].replace(right, wrong))}


@pytest.mark.parametrize("bugs", [["pagination"], ["group"], ["refund"], ["group", "pagination"]])
def test_shipped_bugs_take_at_most_three_tries(bugs):
    state = fix(shop_files(*bugs), permissions=[PROTECT_TESTS])
    assert state["messages"][-1].text.endswith("5 passed.")
    assert calls(state).count("run_tests") <= 1 + 3 * len(bugs)


@pytest.mark.parametrize(
    "bug",
    [
        ("pagination", "number < 1", "number < 0"),
        ("pagination", "// size", "/ size"),
        ("pricing", "GROUP_SIZE = 6", "GROUP_SIZE = 7"),
        ("pricing", "paid < fee", "paid > fee"),
    ],
)
def test_bugs_that_are_not_shipped(bug):
    assert retest(fix(with_bug(*bug))).endswith("\n5 passed")


def test_it_admits_defeat_and_leaves_the_code_as_it_was():
    files = with_bug("pricing", "travellers >= GROUP_SIZE", "None")
    state = fix(files)
    assert "still fails" in state["messages"][-1].text
    assert all(state["files"][path]["content"] == file["content"] for path, file in files.items())


def test_without_the_last_step_the_first_edit_stands_unverified():
    state = fix(shop_files("refund"), UNVERIFIED)
    assert calls(state)[-1] == "edit_file"
    assert "1 failed" in retest(state)


def test_memory_can_ask_for_the_second_run():
    state = fix(shop_files("refund"), UNVERIFIED, memory=["/buggy-shop/AGENTS.md"])
    assert state["messages"][-1].text.endswith("5 passed.")


def test_a_blurred_description_leaves_it_with_no_runbook():
    blurred = "---\nname: run-and-fix-tests\ndescription: Helps out.\n" + SKILL.split("\n", 3)[3]
    assert calls(fix(shop_files(), blurred)) == ["run_tests"]


@pytest.mark.parametrize(
    "pointer",
    ["For {}, read `references/{}.md`.", "With a trip to {}, see /skills/visas/references/{}.md."],
)
def test_it_follows_only_the_reference_that_the_task_needs(pointer):
    body = "\n\n".join(pointer.format(land, land.lower()) for land in ("Japan", "Peru"))
    texts = {
        "/skills/visas/SKILL.md": f"---\nname: visas\ndescription: Visa rules.\n---\n{body}",
        "/skills/visas/references/japan.md": "Apply ten days ahead.",
    }
    state = run("Do I need a visa for Japan?", texts)
    assert calls(state) == ["read_file", "read_file"]
    assert "> Apply ten days ahead." in state["messages"][-1].text


@pytest.mark.parametrize("before", ["- Avoid ferries.\n", "- A\n- A\n"])
def test_it_adds_to_memory(before):
    state = run("Remember that I hate museums.", {"/m.md": before}, memory=["/m.md"])
    assert state["files"]["/m.md"]["content"] == f"{before}- I hate museums.\n"


def test_it_reports_a_refusal():
    deny = FilesystemPermission(operations=["write"], paths=["/m.md"], mode="deny")
    state = run("Remember: no ferries.", {"/m.md": "x"}, memory=["/m.md"], permissions=[deny])
    assert "could not save" in state["messages"][-1].text
    assert state["files"]["/m.md"]["content"] == "x"


def test_the_scripted_model_plays_its_turns_and_says_when_they_run_out():
    agent = create_deep_agent(ScriptedModel([("ls", {"path": "/"}), "Done."]))
    assert calls(agent.invoke({"messages": "Go."})) == ["ls"]
    with pytest.raises(TripDeskError, match="no turns left"):
        agent.invoke({"messages": "Go."})
