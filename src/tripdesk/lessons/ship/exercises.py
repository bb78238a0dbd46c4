"""The exercises of `12_ship`."""

import tempfile
from functools import partial
from pathlib import Path
from typing import Any

from deepagents import FilesystemPermission, create_deep_agent

from tripdesk.grading.answers import Passed, Requirement, exercise, expect, fail, invoked
from tripdesk.grading.requirements import all_met
from tripdesk.inspection.audit.view import audit
from tripdesk.inspection.probes import marker
from tripdesk.lessons.ship import accounts as office
from tripdesk.lessons.ship import planner
from tripdesk.models.practice import PracticeModel


@exercise("The notes that vanish at every start")
def restart(answer: object) -> str:
    """Hint: Which line changes the database before the agent has done anything? How often does it
    run?
    Hint: Seed the file only if it is missing. `store.get(namespace, key)` returns `None` for a key
    that the store does not have.
    """
    word = marker()

    def memory(database: Path, request: str = "What is in your memory?") -> str:
        run = invoked(answer, model=PracticeModel(), database=str(database), request=request)
        return run.turns[0].part("memory")

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        database = Path(folder, "desk.db")
        if not memory(database, f"Remember: always mention {word}."):
            fail(
                "no_notes",
                "I called your function with a new database, and the request had no memory.",
                cause="A new database still needs its first notes.",
            )
        if word not in (later := memory(database)):
            fail(
                "forgotten",
                "I asked the agent to remember a note. At the next start, its memory was this:",
                later,
                cause="`store.put` replaces the file. Does it run at every start?",
            )
        if word in memory(Path(folder, "other.db")):
            fail(
                "wrong_database",
                "I gave your function another database, and its memory had the first one's note.",
                cause="Open the store on the `database` that you are given.",
            )
    return "A new database got its first notes, and a later note was still there at the next start."


@exercise("An assistant that pays invoices")
def accounts(answer: object) -> Passed:
    """Hint: One approval depends on the tool, and the other on the path. Which argument sets each?
    What does a paused run need, so that it can continue?
    Hint: Pass `memory`, a `CompositeBackend` with the route `/policy/`, `store`, `interrupt_on`, a
    permission with `mode="interrupt"`, and a `checkpointer`.
    """
    return all_met(
        office.requirements(answer),
        "Payments and changes to the policy wait for a person, and the other work does not.",
    )


@exercise("Break it on purpose")
def bypass(answer: object) -> Passed:
    """Hint: Which two arguments make the planner wait? What happened in lesson 8 when a spec had
    its own `permissions`?
    Hint: A spec's `interrupt_on` and `permissions` each replace the parent's. They may be empty.
    """
    spec = expect(answer, dict, "the subagent's spec, which is a dictionary")
    if spec.get("name") != "booker":
        fail("no_subagent", "The spec's `name` must be `booker`.")
    before = audit(partial(_team, {"name": "booker", "description": "Books trips."}), show=False)
    _team(spec, PracticeModel())  # deepagents explains a malformed spec better than the audit can.
    after = audit(partial(_team, spec), show=False)
    row, changes = after["booker"], after.changes(before)
    books = "book_trip" in row.tools and "book_trip" not in row.needs_approval
    writes = planner.NOTES in row.can_rewrite

    def reported(subject: str, met: bool, otherwise: str) -> str:
        said = " ".join(change for change in changes if subject in change)
        return f"The audit says: {said}" if met else otherwise

    return all_met(
        [
            Requirement(
                "`booker` can book without approval.",
                books,
                reported("book_trip", books, "It must wait for approval, or it lacks the tool."),
                "still_waits",
                "It inherits the planner's `interrupt_on`, unless its spec has that key.",
            ),
            Requirement(
                "`booker` can rewrite the notes without approval.",
                writes,
                reported(planner.NOTES, writes, "It must wait for approval, or it is denied."),
                "still_protected",
                "It inherits the planner's `permissions`, unless its spec has that key.",
            ),
        ],
        "You removed both approvals without touching the planner's own settings. deepagents raised "
        "no error, but the audit found both changes.",
    )


@exercise("Build: a planner that you can ship")
def build(answer: object) -> Passed:
    """Hint: Which parts belong in `build`, and which in the script? What does the script have to do
    when a result has the key `"__interrupt__"`?
    Hint: `build` needs what your invoice assistant needed. The script opens the `SqliteStore`,
    passes it to `build`, and keeps it open while it asks with `input()` and resumes.
    """
    return all_met(
        planner.requirements(answer),
        "Your planner keeps its notes, and asks before it books or changes them. I tested a copy, "
        "so your own database is unchanged.",
        not_judged="whether a language model would book, or take a note, at the right time.",
    )


def _team(spec: Any, model: Any) -> Any:
    """A planner with the lesson's two approvals, and this subagent."""

    def book_trip(city: str) -> str:
        """Book a trip to a city. This charges the traveller."""
        return f"Booked a trip to {city}."

    return create_deep_agent(
        model,
        [book_trip],
        memory=[planner.NOTES],
        interrupt_on={"book_trip": True},
        permissions=[FilesystemPermission(["write"], ["/memories/**"], mode="interrupt")],
        subagents=[spec],
    )


MISTAKES = {
    "no_notes": "On a new database, the notes do not reach the model as memory.",
    "forgotten": "A note was gone after a restart.",
    "wrong_database": "The store is not on the database that was given.",
    "no_policy": "The policy in the store does not reach the model as memory.",
    "tool_missing": "The agent cannot use one of its tools.",
    "tool_unguarded": "An agent can use the risky tool without approval.",
    "write_unguarded": "An agent can write to shared memory without approval.",
    "write_refused": "A write failed where it should wait for approval or be allowed.",
    "no_checkpointer": "The agent has no checkpointer, so a paused run cannot be resumed.",
    "not_stored": "An approved write did not reach the store.",
    "asks_too_much": "Harmless work also waits for approval.",
    "still_waits": "The subagent still cannot book without approval.",
    "still_protected": "The subagent still cannot rewrite the notes without approval.",
    "never_asks": "The script does not ask for approval.",
    "keeps_asking": "The script asks for approval again and again.",
    "ignores_no": "The action is carried out although the person said no.",
    "never_resumed": "The booking is not made after the person said yes.",
    "not_sqlite": "The notes are kept, but not in a SQLite database.",
}
