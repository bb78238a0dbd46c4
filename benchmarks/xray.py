"""Recording and drawing a run, against the bare run, on a model that takes no time."""

from typing import Any

from deepagents import create_deep_agent
from langgraph.checkpoint.memory import InMemorySaver

from benchmarks.timing import Row, race
from tripdesk import ScriptedModel, compare, xray
from tripdesk.inspection.probes import seeded


def measure() -> list[Row]:
    sizes = [(3, 1), (50, 1), (200, 1), (3, 500), (200, 500)]
    small = xray(*_job(3, 1)), xray(*_job(3, 2))
    large = xray(*_job(3, 500)), xray(*_job(3, 499))
    return [
        *(_race(calls, skills) for calls, skills in sizes),
        _second_turn(500),
        race("compare, 1 skill, against one run", lambda: compare(*small).html(), _bare(3, 1)),
        race("compare, 500 skills, against one run", lambda: compare(*large).html(), _bare(3, 500)),
    ]


def _race(calls: int, skills: int) -> Row:
    rounds = 15 if calls < 10 else 3
    jobs = [_job(calls, skills) for _ in range(rounds + 1)]
    return race(
        f"xray, {calls} calls and {skills} listed",
        lambda: xray(*jobs.pop())._repr_mimebundle_(),
        _bare(calls, skills, rounds),
        rounds,
    )


def _second_turn(skills: int, rounds: int = 5) -> Row:
    """On a thread's later turns the library loads nothing, but the X-ray looks for changes."""
    thread = {"configurable": {"thread_id": "1"}}
    agents = []
    for _ in range(2 * (rounds + 1)):
        agent, inputs = _job(3, skills)
        agents.append(agent.copy({"checkpointer": InMemorySaver()}))
        agents[-1].invoke(inputs, thread, interrupt_before=["model"])
    return race(
        f"xray, a thread's second turn, {skills} listed",
        lambda: xray(agents.pop(), {"messages": "Go."}, thread)._repr_mimebundle_(),
        lambda: agents.pop().invoke({"messages": "Go."}, thread),
        rounds,
    )


def _bare(calls: int, skills: int, rounds: int = 5) -> Any:
    jobs = [_job(calls, skills) for _ in range(rounds + 1)]

    def run() -> None:
        agent, inputs = jobs.pop()
        agent.invoke(inputs)

    return run


def _job(calls: int, skills: int) -> tuple[Any, dict[str, Any]]:
    """An agent, already built, that reads a skill on each turn, and its input."""
    texts = {
        f"/skills/job-{n}/SKILL.md": f"---\nname: job-{n}\ndescription: Does job {n}.\n---\nGo."
        for n in range(skills)
    }
    reads = [("read_file", {"file_path": list(texts)[n % skills]}) for n in range(calls - 1)]
    model = ScriptedModel([*reads, "Done."])
    agent = create_deep_agent(model, skills=["/skills/"], memory=["/AGENTS.md"])
    return agent, {"messages": "Go.", "files": seeded({**texts, "/AGENTS.md": "Be brief."})}
