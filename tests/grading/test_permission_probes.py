"""The probes against real tool calls, and the verdict that lists requirements."""

import pytest
from deepagents import FilesystemMiddleware, FilesystemPermission, create_deep_agent
from deepagents.backends import CompositeBackend, FilesystemBackend, StateBackend, StoreBackend

from tripdesk import ScriptedModel
from tripdesk.course.outline import find_exercise
from tripdesk.grading.answers import NotYet, Requirement, fail
from tripdesk.grading.checking import judge
from tripdesk.grading.permission_probes import agent_access, paths_under, rules_access
from tripdesk.grading.requirements import all_met, attempt
from tripdesk.inspection.probes import ask, writing


@pytest.mark.parametrize("pattern", ["/a/*", "/a/**/*.md", "/a/[!.]*/**"])
def test_a_probe_agrees_with_a_real_write(pattern):
    rules, paths = [FilesystemPermission(["write"], [pattern], "deny")], paths_under("/a/")
    agent = create_deep_agent(ScriptedModel([[*map(writing, paths)], "Done."]), permissions=rules)
    written = ask(agent, "Write.").result["files"]
    access = rules_access(rules, paths)
    assert set(access.writable) == set(written) and access.writable and access.unwritable
    assert access.readable == paths


def test_a_probe_changes_nothing_on_a_disk(tmp_path):
    (tmp_path / "AGENTS.md").write_text("Mine.", encoding="utf-8")
    disk, paths = FilesystemBackend(tmp_path, virtual_mode=True), ["/AGENTS.md", "/new.md"]
    assert (
        agent_access(lambda model: create_deep_agent(model, backend=disk), paths).writable == paths
    )
    assert [path.read_text(encoding="utf-8") for path in tmp_path.iterdir()] == ["Mine."]


def test_the_layout_check_leaves_nothing_on_a_disk(tmp_path):
    (tmp_path / "AGENTS.md").write_text("Mine.", encoding="utf-8")
    own = StoreBackend(namespace=lambda rt: (rt.context["traveller"],))
    routes = {"/desk/": FilesystemBackend(tmp_path, virtual_mode=True), "/memories/": own}
    found = judge(find_exercise("lifetime.layout"), CompositeBackend(StateBackend(), routes), {})
    assert found.outcome == "passed"
    assert [path.name for path in tmp_path.iterdir()] == ["AGENTS.md"]


def test_an_agent_with_no_tool_for_writing_can_write_nothing():
    reader = FilesystemMiddleware(tools=["read_file"])
    access = agent_access(lambda model: create_deep_agent(model, middleware=[reader]), ["/a.md"])
    assert (access.readable, access.unwritable) == (["/a.md"], ["/a.md"])


def test_every_requirement_is_listed_and_the_first_unmet_one_is_the_diagnosis():
    met, unjudged = attempt("A.", lambda: "Seen."), Requirement("B.", None, "Not tried.")
    assert all_met([met, unjudged], "Why.").requirements == (met, unjudged)
    unmet = [attempt("C.", lambda code=code: fail(code, "Not seen.")) for code in ("one", "two")]
    with pytest.raises(NotYet) as raised:
        all_met([met, *unmet], "Why.")
    assert (raised.value.diagnosis, raised.value.message) == ("one", "Requirements met: 1 of 3.")
    assert [item.evidence for item in raised.value.requirements] == ["Seen.", *["Not seen."] * 2]
