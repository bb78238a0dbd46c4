"""Middleware that calls a model of its own is not taken for the agent."""

import asyncio

import pytest
from deepagents import create_deep_agent
from langchain.agents import create_agent
from langchain.agents import middleware as hooks
from langchain_core.messages import AIMessage
from langgraph.graph import MessagesState, StateGraph

from tripdesk import ScriptedModel, axray, compare, xray
from tripdesk.inspection.probes import reading, seeded

INPUTS = {"messages": "Hello", "files": seeded({"/a.md": "Text of a."})}


def judge(messages="Is this safe?"):
    return ScriptedModel(["SAFE"]).invoke(messages)


def guard(state, runtime):
    judge()


def agent_as_guard(state, runtime):
    create_agent(ScriptedModel(["SAFE"])).invoke({"messages": "Is this safe?"})


def route(request, handler):
    judge(request.messages)
    return handler(request)


def route_by_agent(request, handler):
    agent_as_guard(None, None)
    return handler(request)


def check_then_copy(request, handler):
    reply = handler(request).result[0]
    judge(request.messages)
    return AIMessage(reply.content, tool_calls=reply.tool_calls)


def around_tool(request, handler):
    judge()
    result = handler(request)
    judge()
    return result


def planner(*middleware):
    model = ScriptedModel([reading("/a.md"), "Done."])
    return create_deep_agent(model, memory=["/missing.txt"], middleware=middleware)


@pytest.mark.parametrize(
    ("hook", "function", "name"),
    [
        (hooks.before_agent, guard, "guard"),
        (hooks.before_model, guard, "guard"),
        (hooks.after_model, guard, "guard"),
        (hooks.after_agent, guard, "guard"),
        (hooks.before_agent, agent_as_guard, "agent_as_guard"),
        (hooks.wrap_model_call, route, "middleware"),
        (hooks.wrap_model_call, route_by_agent, "middleware"),
        (hooks.wrap_model_call, check_then_copy, "middleware"),
        (hooks.wrap_tool_call, around_tool, "middleware"),
    ],
)
def test_the_notes_reply_and_results_are_the_agents_own(hook, function, name):
    run = xray(planner(hook(function)), INPUTS)
    assert {call.agent for call in run.calls if call.aside} == {name}
    assert [(call.agent, call.first) for call in run.turns] == [("main", True), ("main", False)]
    assert [note.code for note in run.notes] == ["no_memory"]
    assert run.reply == "Done." and "Text of a." in run.actions[0].result
    assert 'replies "SAFE"' in repr(run)
    assert compare(run, xray(planner(), INPUTS)).changes == {}


def test_an_async_router():
    async def router(request, handler):
        await ScriptedModel(["SAFE"]).ainvoke(request.messages)
        return await handler(request)

    run = asyncio.run(axray(planner(hooks.wrap_model_call(router)), INPUTS))
    assert [call.aside for call in run.calls] == [True, False, True, False]


def test_a_fallback_is_still_the_agents_turn():
    fallback = hooks.ModelFallbackMiddleware(ScriptedModel(["From the second model."]))
    run = xray(create_deep_agent(ScriptedModel([]), middleware=[fallback]), INPUTS)
    assert [(call.aside, bool(call.reply)) for call in run.calls] == [(False, False), (False, True)]


def test_a_guard_that_answers_in_the_models_place():
    def refuse(request, handler):
        judge()
        return AIMessage("I cannot help with that.")

    run = xray(planner(hooks.wrap_model_call(refuse)), INPUTS)
    assert (run.turns, run.reply) == ([], "I cannot help with that.")


@pytest.mark.parametrize("node", ["model", "answer"])
def test_a_graph_of_your_own_has_turns(node):
    graph = StateGraph(MessagesState).add_node(node, lambda state: {"messages": judge()})
    run = xray(graph.set_entry_point(node).compile(), {"messages": "Hello"})
    assert [call.agent for call in run.turns] == ["main"]
