"""The requirements of this lesson's Build step."""

from functools import partial
from typing import get_args

from deepagents import FsToolName

from tripdesk.grading.answers import Requirement, fail
from tripdesk.grading.builds import Project
from tripdesk.grading.permission_probes import paths_outside, paths_under
from tripdesk.grading.requirements import attempt
from tripdesk.inspection.audit.report import FileFinding

NEW_FILES = ("review/AGENTS.md", "review/skills/check-plan/SKILL.md")
REVIEWED = "Plan two days in Paris. Have the reviewer check it."
ALLOWED_TOOLS = {"add_costs", "search_travel", *get_args(FsToolName)} - {"execute"}


def requirements(project: Project) -> list[Requirement]:
    names = [row.name for row in project.audit.agents if row.examined]
    if "reviewer" not in names:
        fail(
            "no_subagent",
            f"I found these agents: {', '.join(names)}. None is named `reviewer`.",
            cause="Pass its spec to `create_deep_agent`, in `subagents=[...]`.",
        )
    tests = {
        "The reviewer gets the planner's house rules as memory.": _house_rules,
        "It gets rules of its own, which the planner does not get.": _own_rules,
        "It has its own skill, and neither agent lists the other's.": _own_skill,
        "It has only the tools that a review needs.": _tools,
        "It cannot change a memory file.": _memory_closed,
        "It cannot change a file that the planner cannot change.": _no_wider,
    }
    found = [attempt(text, partial(test, project)) for text, test in tests.items()]
    return [*found, project.runs_from_terminal(REVIEWED)]


def _house_rules(project: Project) -> str:
    ours, theirs = project.audit["main"].memory, project.audit["reviewer"].memory
    seen = f"The planner's memory: {_names(ours)}. The reviewer's memory: {_names(theirs)}."
    if not ours:
        fail("no_house_rules", seen, cause="Keep the planner's `memory=`, and seed that file.")
    if not set(ours) & set(theirs):
        cause = "Put a `MemoryMiddleware` with that path in the reviewer's `middleware`."
        fail("no_house_rules", seen, cause=cause)
    return seen


def _own_rules(project: Project) -> str:
    ours, theirs = project.audit["main"].memory, project.audit["reviewer"].memory
    if own := [path for path in theirs if path not in ours]:
        return f"Only the reviewer is sent {_names(own)}."
    fail(
        "no_own_rules",
        "The reviewer is sent no memory file that the planner is not sent.",
        cause="Check three things. Does `review/AGENTS.md` have a rule in it? Does `seed()` return "
        "the file? Is its path in the `sources` of only the reviewer's `MemoryMiddleware`?",
    )


def _own_skill(project: Project) -> str:
    ours, theirs = project.audit["main"].skills, project.audit["reviewer"].skills
    seen = f"The planner lists: {_names(ours)}. The reviewer lists: {_names(theirs)}."
    if set(ours) & set(theirs):
        fail("shared_source", seen, cause="Give each agent a separate source.")
    if not theirs:
        errors = [found for found in project.audit.findings if found.severity == "error"]
        cause = "Return the skill's file from `seed()`, and list its source in the spec's `skills`."
        if errors:
            cause = f"In `{errors[0].path}`: {errors[0].message} {errors[0].fix}"
        fail("not_listed", seen, cause=cause)
    for found in project.audit.findings:
        if found.path.endswith("/check-plan/SKILL.md") and _is_unusable(found):
            fail("skill_unusable", f"In `{found.path}`: {found.message}", cause=found.fix)
    return seen


def _is_unusable(found: FileFinding) -> bool:
    """A skill can be listed although its description is lost or its body is empty."""
    return found.severity == "error" or found.code == "no-instructions"


def _tools(project: Project) -> str:
    row = project.audit["reviewer"]
    if extra := sorted({*row.tools, *row.hidden_tools} - ALLOWED_TOOLS):
        cause = "Give the spec a `tools` list. Without one, it gets all the planner's tools."
        fail("extra_tools", f"It has {_names(extra)}.", cause=cause)
    if "add_costs" not in row.tools:
        fail("cannot_add", "It does not have `add_costs`.", cause="Add it to the spec's `tools`.")
    own = [name for name in row.tools if name not in get_args(FsToolName)]
    return f"Apart from the file tools, it has {_names(own)}."


def _memory_closed(project: Project) -> str:
    paths = sorted({path for row in project.audit.agents for path in row.memory})
    if opened := _not_closed(project, paths):
        cause = "Give the spec `permissions` that deny writing there."
        fail("memory_open", f"Nothing denies it a write to `{opened[0]}`.", cause=cause)
    return f"It cannot write, edit or delete {_names(paths)}."


def _no_wider(project: Project) -> str:
    paths = [*project.seed(), *paths_under("/buggy-shop/tests/"), *paths_outside()]
    access = project.audit.write_access("main", paths)
    protected = [path for path in access if access[path] == "closed"]
    if opened := _not_closed(project, protected):
        fail(
            "protection_lost",
            f"The planner is denied a write to `{opened[0]}`, but the reviewer is not.",
            cause="A spec's `permissions` replace the parent's. Repeat the planner's rules first.",
        )
    if not protected:
        return f"I tried {len(access)} paths, and the planner can change all of them."
    return f"I found {len(protected)} paths that the planner cannot change. Nor can the reviewer."


def _not_closed(project: Project, paths: list[str]) -> list[str]:
    access = project.audit.write_access("reviewer", paths)
    return [path for path in paths if access[path] != "closed"]


def _names(names: list[str]) -> str:
    return ", ".join(f"`{name}`" for name in names) or "nothing"
