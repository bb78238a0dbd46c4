"""The requirements of this lesson's Build step."""

from functools import partial

from tripdesk import compat
from tripdesk.desk import shop_files
from tripdesk.grading.answers import Requirement, fail
from tripdesk.grading.builds import Project
from tripdesk.grading.permission_probes import paths_under
from tripdesk.grading.requirements import attempt
from tripdesk.inspection.doctor import examine_text
from tripdesk.lessons.skills.repairs import GREEN, REPAIR, ends_green

NAME = "run-and-fix-tests"
SKILL_FILE = f"skills/{NAME}/SKILL.md"
SOURCE = ["/buggy-shop/shop/pricing.py", "/buggy-shop/shop/pagination.py"]
TESTS = ["/buggy-shop/tests/test_pricing.py", "/buggy-shop/tests/test_pagination.py"]


def requirements(project: Project) -> list[Requirement]:
    _ = project.audit  # An error in `build` is reported once, and not under every requirement.
    tests = {
        f"`{NAME}` is in the planner's index.": _listed,
        "Every request has the planner's memory, but not the skill's steps.": _always_sent,
        "The planner has the shop's files and `run_tests`.": _equipped,
        "It can change the shop's code, but not the tests.": _limited,
    }
    wiring = [attempt(text, partial(test, project)) for text, test in tests.items()]
    if not all(each.met for each in wiring):
        waiting = Requirement(GREEN, None, "I try this once the requirements above are met.")
        return [*wiring, waiting, project.runs_from_terminal()]
    run = project.ask(REPAIR, files=shop_files("refund"))
    opened = bool(run.calls[-1].part("skill bodies"))
    seen = "The practice model chose it from your description."
    if not opened:
        seen = (
            "The practice model did not choose it, so I asked for the skill by name. That model "
            "only compares words, and a language model may choose differently."
        )
        run = project.ask(f"Use the {NAME} skill to fix the tests.", files=shop_files("refund"))
    chosen = Requirement(f'The skill is opened for "{REPAIR}"', opened or None, seen)
    return [*wiring, chosen, ends_green(run), project.runs_from_terminal()]


def _listed(project: Project) -> str:
    names = project.audit["main"].skills
    seen = f"The index lists: {', '.join(names) or 'nothing'}."
    if NAME in names:
        return seen
    text = (project.folder / SKILL_FILE).read_text(encoding="utf-8", errors="replace")
    if errors := examine_text(text, NAME).errors:
        fail("not_loaded", f"{seen} {errors[0].message}", cause=errors[0].fix)
    cause = f'Pass `skills=["/skills/"]`, and return the file from `seed()` as `/{SKILL_FILE}`.'
    fail("not_listed", seen, cause=cause)


def _always_sent(project: Project) -> str:
    first = project.audit.request()
    if not first.memory:
        cause = "Keep `memory=`, and keep your `AGENTS.md` in what `seed()` returns."
        fail("no_memory", "The first request has no memory file.", cause=cause)
    text = (project.folder / SKILL_FILE).read_text(encoding="utf-8", errors="replace")
    body = " ".join(compat.skill_body(text).split())
    if body and body in " ".join(first.system.split()):
        cause = "Keep the steps out of `memory=`, the system prompt and the description."
        fail("always_sent", "The first request has the whole body of the skill.", cause=cause)
    return f"The first request has {', '.join(first.memory)}, and not the skill's body."


def _equipped(project: Project) -> str:
    if "run_tests" not in project.audit["main"].tools:
        fail("no_test_tool", "It has no tool named `run_tests`.", cause="Add it to `tools`.")
    readable = project.audit.read("main", SOURCE + TESTS)
    if missing := [path for path in SOURCE + TESTS if path not in readable]:
        cause = "Return `shop_files()` from `seed()`, together with your own files."
        fail("no_shop", f"It cannot read `{missing[0]}`.", cause=cause)
    return "It has the tool, and can read the shop's code and tests."


def _limited(project: Project) -> str:
    tests = [*TESTS, *paths_under("/buggy-shop/tests/")]
    access = project.audit.write_access("main", SOURCE + tests)
    if opened := [path for path in tests if access[path] != "closed"]:
        cause = "Add `PROTECT_TESTS` to `permissions`, before any rule that allows the same path."
        fail("tests_open", f"Nothing denies it a write to `{opened[0]}`.", cause=cause)
    if closed := [path for path in SOURCE if access[path] != "open"]:
        how = "is denied" if access[closed[0]] == "closed" else "does not go straight through"
        cause = "Restrict only `/buggy-shop/tests/**`."
        fail("source_closed", f"A write to `{closed[0]}` {how}.", cause=cause)
    return f"Writes to the code are allowed. I tried {len(tests)} test paths, and all were denied."
