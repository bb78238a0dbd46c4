import asyncio
import html

import pytest
from deepagents import create_deep_agent
from deepagents.backends import CompositeBackend, LocalShellBackend, StateBackend
from langchain.agents import create_agent
from langchain.agents.middleware import TodoListMiddleware
from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.language_models import GenericFakeChatModel
from langchain_core.messages import AIMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.errors import GraphRecursionError
from langgraph.types import Command

from tripdesk import PracticeModel, ScriptedModel, TripDeskError, axray, compare, lean, xray
from tripdesk.desk import add_costs, search_travel
from tripdesk.inspection.probes import seeded

LS = ("ls", {"path": "/"})
FILES = seeded(
    {
        "/AGENTS.md": "Rule one. <!-- hidden -->",
        "/skills/visas/SKILL.md": "---\nname: visas\ndescription: Visa forms.\n---\nBody text.",
        "/skills/visas/references/fees.md": "Fee table.",
        "/notes.md": "Plain notes.",
    }
)
HELLO = {"messages": "Hello", "files": FILES}


def read(path):
    return "read_file", {"file_path": path}


def task(name, job="Go."):
    return "task", {"subagent_type": name, "description": job}


def agent(*turns, **settings):
    settings = {"memory": ["/AGENTS.md"], "skills": ["/skills/"]} | settings
    return create_deep_agent(ScriptedModel([*turns, "Done."]), **settings)


@pytest.mark.parametrize("prompt", ["Be brief.", None])
@pytest.mark.parametrize("short", [False, True])
def test_each_piece_of_a_request_lands_in_its_own_part(prompt, short):
    middleware = lean(StateBackend(), memory=["/AGENTS.md"], skills=["/skills/"]) if short else []
    turns = map(read, list(FILES)[1:])
    last = xray(agent(*turns, system_prompt=prompt, middleware=middleware), HELLO).calls[-1]
    assert last.part("system prompt") == (prompt or "")
    assert last.part("memory") == "/AGENTS.md\n\nRule one."
    assert last.skills == ["visas"]
    assert "Body text." in last.part("skill bodies") and "Fee table." in last.part("skill bodies")
    assert "Plain notes." in last.part("conversation")
    system = [piece.text for piece in last.standing if piece.part != "tool schemas"]
    assert "".join(system) == last.system


def test_the_result_is_what_invoke_returns_and_actions_have_their_results():
    planner = create_deep_agent(PracticeModel(), [search_travel, add_costs])
    inputs = {"messages": "Plan two days in Paris."}
    run = xray(planner, inputs)
    assert run.reply == run.result["messages"][-1].text
    assert run.reply == planner.invoke(inputs)["messages"][-1].text
    assert [(a.name, a.result) for a in run.actions] == [
        ("search_travel", search_travel("Paris", "sight"))
    ]
    assert [piece.label for piece in run.calls[1].new][-1] == "result of search_travel"
    assert "practice model" in repr(run)


def test_parallel_subagents_nest_under_the_call_that_started_them():
    helpers = [
        {"name": name, "description": name, "system_prompt": name, "model": ScriptedModel(turns)}
        for name, turns in {"ann": [LS, "From ann."], "bob": [LS, "From bob."]}.items()
    ]
    run = xray(agent([task("ann"), task("bob")], subagents=helpers, name="desk"), HELLO)
    assert sorted(call.agent for call in run.calls) == ["ann", "ann", "bob", "bob", "main", "main"]
    rows = [line.split(",")[0] for line in repr(run).splitlines() if " tokens: " in line]
    assert rows == ["1. main", "    2. ann", "    3. ann", "    4. bob", "    5. bob", "6. main"]
    assert run.reply == "Done."


def test_the_callers_config_and_callbacks_are_kept():
    class Counter(BaseCallbackHandler):
        calls = 0

        def on_chat_model_start(self, *args, **kwargs):
            self.calls += 1

    counter = Counter()
    config = {"callbacks": [counter], "configurable": {"thread_id": "1"}}
    threaded = agent("First.", checkpointer=InMemorySaver())
    xray(threaded, HELLO, config)
    second = xray(threaded, {"messages": "Again"}, config)
    assert counter.calls == 2 and config["callbacks"] == [counter]
    assert "First." in second.calls[0].part("conversation")
    assert second.calls[0].memory == ["/AGENTS.md"]


def test_a_run_that_raises_keeps_its_calls(monkeypatch):
    shown = []
    monkeypatch.setattr("tripdesk.ui.view.show", shown.append)
    with pytest.raises(GraphRecursionError):
        xray(agent(*[LS] * 30), HELLO, {"recursion_limit": 12}, show=False)
    assert shown[0].calls
    assert "stopped here with GraphRecursionError" in shown[0].html()


def test_a_plain_agent_on_another_model_shows_the_providers_count():
    usage = {"input_tokens": 1234, "output_tokens": 1, "total_tokens": 1235}
    model = GenericFakeChatModel(messages=iter([AIMessage("Hi.", usage_metadata=usage)]))
    run = xray(create_agent(model, system_prompt="Be brief."), {"messages": "Hello"})
    assert (run.calls[0].system, run.reply, run.notes) == ("Be brief.", "Hi.", [])
    assert "GenericFakeChatModel, 1,234 tokens sent" in repr(run)


def test_the_async_form_keeps_concurrent_runs_apart():
    async def both():
        return await asyncio.gather(axray(agent(LS), HELLO), axray(agent(LS, LS), HELLO))

    assert [len(run.calls) for run in asyncio.run(both())] == [2, 3]


def test_markup_stays_text():
    attack = "<img src=x onerror=alert(1)>"
    files = seeded({"/AGENTS.md": attack})
    run = xray(agent(read(attack), attack), {"messages": attack, "files": files})
    for view in (run, compare(run, xray(agent(), HELLO), (attack, attack))):
        assert "<img" not in view.html()
        assert html.escape(attack) in view.html()


def test_unchanged_text_is_drawn_once_and_a_long_run_grows_in_step():
    sizes = []
    for count in (15, 20, 25):
        drawn = xray(agent(*[LS] * count), HELLO).html()
        assert drawn.count("Rule one.") == drawn.count("Progressive Disclosure") == 1
        sizes.append(len(drawn))
    assert sizes[2] - sizes[1] == pytest.approx(sizes[1] - sizes[0], rel=0.05)


def test_a_comparison_shows_only_what_changed():
    view = compare(xray(agent(), HELLO), xray(agent(system_prompt="Be brief."), HELLO))
    assert "system prompt" in view.changes and "memory" not in view.changes
    assert view.diff() == "+Be brief."


@pytest.mark.parametrize(
    ("wrong", "said"),
    [
        (lambda: xray({"messages": "Hi"}, agent()), "needs an agent first"),
        (lambda: xray(agent(), "Hi"), '{"messages"'),
        (lambda: compare(agent(), agent()), "two runs"),
        (lambda: xray(agent(), HELLO).calls[0].part("skills"), "skill index"),
    ],
)
def test_a_wrong_call_is_explained(wrong, said):
    with pytest.raises(TripDeskError, match=said):
        wrong()


def test_an_unnamed_agent_inside_a_tool_goes_by_the_tools_name():
    def research() -> str:
        """Look it up."""
        inner = create_agent(ScriptedModel(["Found."]))
        return inner.invoke({"messages": "Go."})["messages"][-1].text

    run = xray(agent(("research", {}), tools=[research], name="desk"), HELLO)
    assert [call.agent for call in run.calls] == ["main", "research", "main"]


def test_a_run_resumed_inside_a_subagent_does_not_call_it_main():
    paused = agent(
        task("general-purpose"),
        LS,
        "Listed.",
        interrupt_on={"ls": True},
        checkpointer=InMemorySaver(),
    )
    thread = {"configurable": {"thread_id": "1"}}
    assert "paused" in xray(paused, HELLO, thread).stopped
    resumed = xray(paused, Command(resume={"decisions": [{"type": "approve"}]}), thread)
    assert [call.agent for call in resumed.calls] == ["general-purpose", "main"]


def test_a_comparison_says_when_the_agent_did_the_same():
    one, same, other = (xray(agent(*turns), HELLO) for turns in ([LS], [LS], []))
    assert "The same tool calls" in compare(one, same).html()
    assert "The same tool calls" not in compare(one, other).html()


def test_a_comparison_folds_the_tool_calls_that_both_runs_begin_with():
    short, long = (xray(agent(LS, LS, LS, *more), HELLO) for more in ([], [read("/notes.md")]))
    view = compare(short, long)
    assert view.steps(short) == ["on both sides: ls, ls, ls"]
    assert view.steps(long)[1:] == ['read_file(file_path="/notes.md")']


def test_a_pause_is_noticed_in_the_second_version_of_invoke():
    paused = agent(LS, interrupt_on={"ls": True}, checkpointer=InMemorySaver())
    assert (
        "paused" in xray(paused, HELLO, {"configurable": {"thread_id": "1"}}, version="v2").stopped
    )
    finished = xray(agent(), HELLO, version="v2")
    assert (finished.stopped, finished.reply) == ("", "Done.")


def test_a_failed_call_shows_its_error():
    run = xray(agent(read("/nothing.md"), task("nobody")), HELLO)
    assert [action.failed for action in run.actions] == [True, True]
    assert "failed: Error: File '/nothing.md' not found" in repr(run)


def test_the_librarys_text_is_no_system_prompt_when_it_comes_first(tmp_path):
    shell = CompositeBackend(LocalShellBackend(tmp_path), {"/kept/": StateBackend()})
    for settings in ({"backend": shell}, {"middleware": [TodoListMiddleware()]}):
        call = xray(agent(memory=None, skills=None, **settings), HELLO).calls[0]
        assert call.system and call.part("wrappers") == call.system


def test_an_image_is_said_to_be_left_out():
    image = {"type": "image", "base64": "AAAA" * 5000, "mime_type": "image/png"}
    run = xray(agent(), {"messages": [("user", [image])]})
    assert run.headline.endswith("and 1 attachment not counted")
    assert run.calls[0].part("conversation") == "[image/png, not counted]"


def test_nested_memory_files_with_the_same_text_are_told_apart():
    paths = ["/shop/api/AGENTS.md", "/api/AGENTS.md", "/AGENTS.md"]
    agent = create_deep_agent(ScriptedModel(["Done."]), memory=paths)
    files = seeded(dict.fromkeys(paths, "- A rule."))
    assert xray(agent, {"messages": "Hello.", "files": files}).calls[0].memory == paths
