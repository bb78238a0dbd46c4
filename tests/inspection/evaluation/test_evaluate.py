import pytest
from deepagents import create_deep_agent
from langchain.agents import create_agent
from langchain_core.messages import AIMessage
from langgraph.checkpoint.memory import InMemorySaver

from tripdesk import ScriptedModel, TripDeskError, evaluate, load_runs
from tripdesk.inspection.evaluation.rates import Difference, Rate
from tripdesk.inspection.probes import seeded
from tripdesk.inspection.xray.run import Run
from tripdesk.models.hosted.failures import FinalRefusal


def says_yes(run):
    return run.reply == "Yes."


def finished(task, reply):
    run = Run(result={"messages": [AIMessage(reply)]})
    run.task = task
    return run


def failing_with(errors):
    """A design that raises on the tasks in `errors`, once each."""
    agent = create_agent(ScriptedModel(["Yes."] * 20))

    def design(task):
        if task in errors:
            raise errors.pop(task)
        return agent.invoke({"messages": task})

    return design


@pytest.mark.parametrize(
    ("passed", "total", "interval"),
    [(0, 20, (0, 0.1611)), (6, 6, (0.6097, 1)), (15, 148, (0.0624, 0.1605))],
)
def test_the_interval(passed, total, interval):
    assert Rate(passed, total).interval == pytest.approx(interval, abs=1e-4)
    for end in set(interval) - {0, 1}:  # The definition: 1.96 standard errors from what was seen.
        error = (end * (1 - end) / total) ** 0.5
        assert abs(passed / total - end) / error == pytest.approx(1.96, abs=0.01)


@pytest.mark.parametrize(
    ("gained", "lost", "p_value", "verdict"),
    [
        (0, 0, 1, "no clear difference"),
        (5, 0, 2 / 32, "no clear difference"),
        (6, 0, 2 / 64, "clearly higher"),
        (1, 9, 22 / 1024, "clearly lower"),
        (2000, 2000, 1, "no clear difference"),
    ],
)
def test_the_sign_test(gained, lost, p_value, verdict):
    difference = Difference(gained, lost)
    assert (difference.p_value, str(difference)) == (pytest.approx(p_value), verdict)


def test_designs_are_compared_task_by_task():
    old = [finished(f"task {n}", "No.") for n in range(8)]
    new = [finished(f"task {n}", "Yes." if n < 7 else "No.") for n in reversed(range(1, 9))]
    result = evaluate({"old": old, "new": new, "other": [finished("x", "Yes.")]}, [says_yes])
    assert result.difference(says_yes, "old", "new") == Difference(gained=6, lost=0)
    assert result.difference("says_yes", "old", "other") is None
    assert [run.task for run in result.failures(says_yes, "new")] == ["task 8", "task 7"]
    assert "new    6 of 8 (41% to 93%)  clearly higher" in result.text()


def test_repeating_one_task_does_not_make_a_difference_clear():
    runs = {reply: [finished("task", reply)] * 30 for reply in ("No.", "Yes.")}
    assert evaluate(runs, says_yes).difference(says_yes, "No.", "Yes.") == Difference(1, 0)


def test_an_agent_gets_the_inputs_and_a_new_thread_for_each_task():
    model = ScriptedModel(["Yes.", "No."])
    agent = create_deep_agent(model, memory=["/a.md"], checkpointer=InMemorySaver())
    criteria = {"yes": says_yes, "fresh": lambda run: len(run.calls[0].conversation) == 1}
    criteria["memory"] = lambda run: run.calls[0].memory
    tasks, files = ["One?", {"messages": [("user", "Two?")]}], seeded({"/a.md": "Hello."})
    result = evaluate(agent, criteria, tasks=tasks, inputs={"files": files})
    assert [result.rate(name).passed for name in criteria] == [1, 2, 2]
    assert result.failures("yes")[0].task == "Two?"


@pytest.mark.parametrize("as_function", [False, True])
def test_a_run_that_loops_in_a_subagent_is_stopped_and_counted(as_function, caplog):
    delegate = ("task", {"subagent_type": "general-purpose", "description": "Look."})
    agent = create_deep_agent(ScriptedModel([delegate, *[("ls", {"path": "/"})] * 9]))
    design = (lambda task: agent.invoke({"messages": task})) if as_function else agent
    result = evaluate(design, says_yes, tasks=["Go."], max_calls=3)
    (run,) = result.failures(says_yes)
    assert (len(run.calls), run.stopped) == (3, "The run was stopped after 3 model calls.")
    assert run.stopped in result.html()
    assert not caplog.records


@pytest.mark.parametrize("stop", [KeyboardInterrupt(), FinalRefusal("The server is down.")])
def test_stopping_early_keeps_the_runs_and_can_be_resumed(stop, tmp_path):
    designs = {"a": failing_with({}), "b": failing_with({"2": stop})}
    result = evaluate(designs, says_yes, tasks=["1", "2", "3"], save_to=tmp_path)
    assert [result.rate(says_yes, name).total for name in designs] == [2, 1]
    assert f"{str(stop) or 'Interrupted.'} The rates leave out 3 runs." in result.text()
    assert [run.task for run in load_runs(tmp_path / "a")] == ["1", "2"]
    assert "leave out" not in result.resume().text()
    assert [run.task for run in load_runs(tmp_path / "b")] == ["1", "2", "3"]
    with pytest.raises(TripDeskError, match="already holds runs"):
        evaluate(designs, says_yes, tasks=["4"], save_to=tmp_path)


def test_an_error_is_shown_and_is_neither_a_pass_nor_a_failure():
    design = failing_with({task: OSError("No route.") for task in "2456"})
    result = evaluate(design, says_yes, tasks=list("1234567"))
    assert result.rate(says_yes) == Rate(2, 2)
    assert "Stopped after 3 errors in a row. The rates leave out 5 runs." in result.text()
    assert "4 runs of `runs` ended with OSError: No route." in result.text()
    assert result.resume().rate(says_yes) == Rate(7, 7)


def test_a_bug_in_a_criterion_is_shown_and_a_failed_assert_is_a_failure():
    def first_word(run):
        assert run.reply.split()[0] == "Yes."
        return True

    result = evaluate([finished(reply, reply) for reply in ("Yes.", "No.", "")], first_word)
    assert result.rate(first_word) == Rate(1, 2)
    assert "`first_word` raised on 1 run, which its rates leave out. IndexError" in result.text()


def test_a_models_text_stays_text():
    html = evaluate({"<b>": [finished("<i>", "<script>")]}, {"<u>": says_yes}).html()
    assert "Reply: &lt;script&gt;" in html
    assert not any(tag in html for tag in ("<script>", "<i>", "<u>"))


@pytest.mark.parametrize(
    ("designs", "criteria", "options", "message"),
    [
        ([], says_yes, {}, "no runs"),
        ("run.json", says_yes, {}, "A design is"),
        (ScriptedModel([]), says_yes, {"tasks": ["Go."]}, "A design is"),
        ([print, print], says_yes, {"tasks": ["Go."]}, "as a dictionary"),
        (print, ["Go."], {}, "Tasks go in"),
        (print, [lambda run: 1, lambda run: 2], {}, "same name"),
        (print, says_yes, {}, "list of tasks"),
        (print, says_yes, {"tasks": "Go."}, "list of tasks"),
        (Run(), says_yes, {"tasks": ["Go."]}, "only finished runs"),
        (print, says_yes, {"tasks": ["Go."], "inputs": {"files": {}}}, "no design is an agent"),
        (print, says_yes, {"tasks": ["Go."], "max_calls": 0}, "1 or more"),
        ({"../up": print}, says_yes, {"tasks": ["Go."], "save_to": "runs"}, "folder's name"),
    ],
)
def test_bad_arguments_are_refused_before_anything_runs(designs, criteria, options, message):
    with pytest.raises(TripDeskError, match=message):
        evaluate(designs, criteria, **options)
