"""What lesson 12 and its quiz say, where no cell shows it."""

import sqlite3
import subprocess
import sys

import pytest
from deepagents import FilesystemPermission, create_deep_agent
from deepagents.backends import StateBackend
from deepagents.middleware import SummarizationMiddleware
from deepagents.middleware.summarization import compute_summarization_defaults
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.store.sqlite import SqliteStore
from langgraph.types import Command

from courses import snapshot
from planners import edited_planner
from tripdesk import PracticeModel, ScriptedModel, add_tests, my_planner
from tripdesk.course.outline import find_exercise, find_lesson
from tripdesk.grading.checking import judge
from tripdesk.inspection.probes import ask, seeded, skill_file, writing

THREAD = {"configurable": {"thread_id": "1"}}
APPROVE = {"type": "approve"}


def book(city: str) -> str:
    """Book a trip."""
    return "Booked."


def waiting(result):
    pauses = result.get("__interrupt__", [])
    return [action["name"] for pause in pauses for action in pause.value["action_requests"]]


def test_each_waiting_call_needs_its_own_decision():
    calls = [("book", {"city": "Paris"}), ("ls", {"path": "/"}), ("book", {"city": "Tokyo"})]
    model = ScriptedModel([calls, "Done."])
    agent = create_deep_agent(
        model, [book], interrupt_on={"book": True}, checkpointer=InMemorySaver()
    )
    assert waiting(ask(agent, "Go.", THREAD).result) == ["book", "book"]
    with pytest.raises(ValueError, match="decisions"):
        agent.invoke(Command(resume={"decisions": [APPROVE]}), THREAD)


def test_a_new_checkpointer_has_no_paused_run():
    def start(*turns):
        settings = {"interrupt_on": {"book": True}, "checkpointer": InMemorySaver()}
        return create_deep_agent(ScriptedModel(turns), [book], **settings)

    assert waiting(ask(start(("book", {"city": "Paris"})), "Go.", THREAD).result)
    result = start("Hello.").invoke(Command(resume={"decisions": [APPROVE]}), THREAD)
    assert "Booked." not in [message.text for message in result["messages"]]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        (
            {"permissions": [FilesystemPermission(["write"], ["/memories/**"], mode="interrupt")]},
            ["write_file", "edit_file", "delete"],
        ),
        ({"interrupt_on": {"write_file": True}}, ["write_file", "write_file"]),
        ({"interrupt_on": {"/memories/**": True}}, []),
    ],
)
def test_a_permission_chooses_by_path_and_interrupt_on_by_tool(settings, expected):
    note = {"file_path": "/memories/notes.md"}
    calls = [writing("/draft.md"), writing("/memories/new.md")]
    calls += [("edit_file", note | {"old_string": "a", "new_string": "b"}), ("delete", note)]
    agent = create_deep_agent(ScriptedModel([calls, "Done."]), **settings)
    assert waiting(ask(agent, "Go.").result) == expected


def test_a_closed_store_raises(tmp_path):
    with SqliteStore.from_conn_string(str(tmp_path / "desk.db")) as store:
        pass
    with pytest.raises(sqlite3.ProgrammingError):
        store.get(("desk",), "/notes.md")


def test_when_a_summary_starts():
    known = PracticeModel(profile={"max_input_tokens": 100_000})
    assert compute_summarization_defaults(known)["trigger"] == ("fraction", 0.85)
    assert compute_summarization_defaults(PracticeModel())["trigger"] == ("tokens", 170_000)


def test_a_summary_replaces_a_pinned_skill_and_says_where_the_history_is():
    early = SummarizationMiddleware(
        ScriptedModel(["Short.", "Shorter."]),
        backend=StateBackend(),
        trigger=("messages", 4),
        keep=("messages", 1),
    )
    agent = create_deep_agent(
        ScriptedModel(["One.", "Two.", "Three."]),
        skills=["/skills/"],
        middleware=[early],
        checkpointer=InMemorySaver(),
    )
    files = seeded(skill_file("/skills/", "visas"))
    first = ask(agent, "First words.", THREAD, files=files, pinned_skills=["visas"])
    second = ask(agent, "Again.", THREAD)
    assert first.turns[0].part("skill bodies") and not second.turns[0].part("skill bodies")
    [path] = [path for path in second.result["files"] if path.startswith("/conversation_history/")]
    assert "First words." in second.result["files"][path]["content"]
    sent = second.turns[0].part("conversation")
    assert path in sent and "First words." not in sent
    assert ask(agent, "More.", THREAD, pinned_skills=["visas"]).turns[0].part("skill bodies")


@pytest.mark.ci
@pytest.mark.parametrize("elsewhere", [False, True])
def test_the_build_check_leaves_the_learners_database_alone(elsewhere, tmp_path):
    changes = {"agent.py": {'HERE / "planner.db"': repr(str(tmp_path / "planner.db"))}}
    project = edited_planner(find_lesson("ship"), changes if elsewhere else {})
    folder = tmp_path if elsewhere else project.folder
    with SqliteStore.from_conn_string(str(folder / "planner.db")) as store:
        store.put(("desk",), "/notes.md", seeded({"": "- Mine."})[""])
    before = snapshot(folder)
    assert judge(find_exercise("ship.build"), project, {}).outcome == "passed"
    assert snapshot(folder) == before


def test_the_planner_of_lesson_8_has_not_started_this_step():
    project = my_planner("subagents", worked=True)
    assert judge(find_exercise("ship.build"), project, {}).outcome == "not attempted"


@pytest.mark.ci
@pytest.mark.parametrize("topic", ["start", "memory", "skills", "subagents"])
def test_the_finished_planner_still_passes_the_earlier_steps(topic):
    found = judge(find_exercise(f"{topic}.build"), my_planner("ship", worked=True), {})
    assert found.outcome == "passed", found


@pytest.mark.ci
def test_the_lessons_terminal_commands_in_real_processes():
    project = my_planner("ship", worked=True)

    def run(*arguments, typed=""):
        command = [sys.executable, *arguments]
        return subprocess.run(
            command, cwd=project.folder, input=typed, capture_output=True, text=True
        )

    audit = ["-c", "from tripdesk.cli import main; main()", "audit", "agent.py:build"]
    (project.folder / "audit.json").write_text(run(*audit, "--json").stdout, encoding="utf-8")
    run("agent.py", "Remember in /memories/notes.md to avoid museums.", typed="y\n")
    plan = run("agent.py", "Plan two days in Paris").stdout
    assert "Eiffel" in plan and "Louvre" not in plan
    assert run(*audit, "--check", "audit.json").returncode == 0

    add_tests(project.folder)
    assert run("-m", "pytest").returncode == 0
    source = (file := project.folder / "agent.py").read_text(encoding="utf-8")
    file.write_text(source.replace('interrupt_on={"book_trip": True},', ""), encoding="utf-8")
    broken = run(*audit, "--check", "audit.json")
    assert broken.returncode == 1 and "needs approval for `book_trip`" in broken.stdout
