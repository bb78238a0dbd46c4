"""Files for the doctor to examine, and a real agent to compare it with."""

from pathlib import Path

from deepagents import create_deep_agent
from deepagents.backends import FilesystemBackend
from langchain_core.callbacks import BaseCallbackHandler

from tripdesk import ScriptedModel


def skill(fields="description: Visa rules.", name="visas", body="Ask for the passport.\n"):
    """The text of a SKILL.md in which `fields` begin on line 3."""
    return f"---\nname: {name}\n{fields}\n---\n{body}"


def save(path, content):
    (path := Path(path)).parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def codes(entry):
    return [found.code for found in entry.findings]


class _Listener(BaseCallbackHandler):
    def on_chat_model_start(self, serialized, messages, **_):
        self.system = messages[0][0].text


def real_agent(runs=1, **wiring):
    """A function that runs an agent rooted here, and gives its system prompt; None if it raises."""
    backend = FilesystemBackend(root_dir=".", virtual_mode=True)
    agent = create_deep_agent(ScriptedModel(["Done."] * runs), backend=backend, **wiring)

    def run():
        listener = _Listener()
        try:
            agent.invoke({"messages": "Hello"}, {"callbacks": [listener]})
        except Exception:
            return None
        return listener.system

    return run


def assert_agrees(skills, system):
    """The doctor's entries make up exactly the index that the agent sent."""
    assert all(entry.errors for entry in skills if entry.status in ("skipped", "crashes"))
    assert all(found.message and found.fix for entry in skills for found in entry.findings)
    assert any(entry.status == "crashes" for entry in skills) == (system is None)
    if system is not None:
        index = system.partition("**Available Skills:**\n\n")[2].partition("\n\n**How to Use")[0]
        entries = [entry.index_entry for entry in skills if entry.status == "loaded"]
        listed = [] if index.startswith("(No skills") else index.split("\n")
        assert sorted(listed) == sorted(line for entry in entries for line in entry.split("\n"))
