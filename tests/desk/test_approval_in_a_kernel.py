"""Interrupting the approval question, which a tool asks from a worker thread."""

import pytest
from jupyter_client.manager import run_kernel

pytestmark = pytest.mark.ci

SETUP = """
from langchain.agents import create_agent
from tripdesk import ScriptedModel
from tripdesk.desk.approval import ask

def question() -> str:
    "Ask."
    answers.append(ask("+ x = 1"))
    return "Asked."

def agent():
    return create_agent(ScriptedModel([("question", {}), "Done."]), [question])
"""
PATIENCE = 60


@pytest.fixture(scope="module")
def kernel():
    with run_kernel() as client:
        client.execute(SETUP, reply=True, timeout=PATIENCE)
        yield client


@pytest.mark.parametrize("call", ["agent().invoke", "await agent().ainvoke"])
def test_after_an_interrupt_the_next_yes_is_heard(kernel, call):
    cell = f"answers = []\n{call}({{'messages': 'Go.'}})\nassert answers == [True]"
    kernel.execute(cell, allow_stdin=True, stop_on_error=False)
    kernel.get_stdin_msg(timeout=PATIENCE)
    kernel.parent.interrupt_kernel()
    # A kernel that awaits notices the interrupt only when the next message wakes it.
    kernel.execute(cell, allow_stdin=True)
    assert kernel.get_shell_msg(timeout=PATIENCE)["content"]["status"] == "error"
    kernel.get_stdin_msg(timeout=PATIENCE)
    kernel.input("y")
    assert kernel.get_shell_msg(timeout=PATIENCE)["content"]["status"] == "ok"
