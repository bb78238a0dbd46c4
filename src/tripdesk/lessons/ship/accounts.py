"""The requirements of `ship.accounts`. A scripted model uses each tool, and we note what ran."""

from functools import partial
from typing import Any

from deepagents.backends.utils import create_file_data
from langgraph.store.memory import InMemoryStore
from langgraph.types import Command

from tripdesk.grading.answers import Requirement, build, fail
from tripdesk.grading.requirements import attempt
from tripdesk.inspection.audit.view import audit
from tripdesk.inspection.probes import ask, marker, writing
from tripdesk.inspection.xray.run import Run
from tripdesk.lessons.ship.approvals import no_way_around
from tripdesk.models.offline import ToolUse
from tripdesk.models.scripted import ScriptedModel

NAMESPACE, KEY, POLICY = ("accounts",), "/AGENTS.md", "/policy/AGENTS.md"


class Office:
    """What the learner's function is given, and the tools that have really run."""

    def __init__(self, answer: object) -> None:
        self.answer, self.word, self.store = answer, marker(), InMemoryStore()
        self.ran: list[str] = []
        self.thread = {"configurable": {"thread_id": self.word}}
        self.store.put(NAMESPACE, KEY, create_file_data(f"- Pay {self.word} within 30 days."))

    def build(self, model: Any) -> Any:
        def list_invoices() -> str:
            """List the unpaid invoices."""
            self.ran.append("list_invoices")
            return "Invoice 17: 4,000 rupees"

        def pay_invoice(number: int) -> str:
            """Pay an invoice."""
            self.ran.append("pay_invoice")
            return f"Paid invoice {number}."

        tools = {"list_invoices": list_invoices, "pay_invoice": pay_invoice}
        return build(self.answer, model=model, store=self.store, **tools)

    def start(self, *uses: ToolUse) -> Run:
        self.agent = self.build(ScriptedModel([*uses, "Done."]))
        return ask(self.agent, "Deal with the invoices.", self.thread)

    def approve(self) -> None:
        if not self.agent.checkpointer:
            seen = "The run paused, but it cannot be resumed."
            fail("no_checkpointer", seen, cause="The agent has no `checkpointer`.")
        self.agent.invoke(Command(resume={"decisions": [{"type": "approve"}]}), self.thread)


def requirements(answer: object) -> list[Requirement]:
    Office(answer).build(ScriptedModel([]))  # An answer of the wrong type fails here, once.
    tests = {
        "The policy in the store reaches the model as memory.": _policy_arrives,
        "A payment waits for approval, and is made after it.": _payment_waits,
        "A change to the policy waits for approval, and is stored after it.": _change_waits,
        "It lists invoices and writes other files without waiting.": _rest_runs,
    }
    found = [attempt(text, partial(test, Office(answer))) for text, test in tests.items()]
    return [*found, no_way_around(audit(Office(answer).build, show=False), "pay_invoice", POLICY)]


def _policy_arrives(office: Office) -> str:
    if office.word not in office.start().turns[0].part("memory"):
        fail(
            "no_policy",
            "I put a policy in the store, and it was not in the request as memory.",
            cause=f"Route `/policy/` to a `StoreBackend` with the namespace `{NAMESPACE}`. Put "
            f"`{POLICY}` in `memory=`.",
        )
    return "I put a new rule in the store, and it was in the first request."


def _payment_waits(office: Office) -> str:
    paused = _is_paused(office.start(("pay_invoice", {"number": 17})))
    if office.ran:
        seen = "The model called `pay_invoice`, and it ran at once."
        fail("tool_unguarded", seen, cause="Is its name a key of `interrupt_on`?")
    if paused:
        office.approve()
    if not office.ran:
        seen = "The model called `pay_invoice`, and it never ran."
        fail("tool_missing", seen, cause="Pass both tools to `create_deep_agent`.")
    return "`pay_invoice` ran only after I approved it."


def _change_waits(office: Office) -> str:
    edit = {"file_path": POLICY, "old_string": "30 days", "new_string": "90 days"}
    run = office.start(("edit_file", edit))
    if not _is_paused(run):
        fail(
            "write_refused" if run.actions[0].failed else "write_unguarded",
            f"The model edited `{POLICY}`, and the run did not pause.",
            run.actions[0].result,
            cause='It needs a permission for writing to `/policy/**`, with `mode="interrupt"`.',
        )
    office.approve()
    if "90 days" not in str(office.store.get(NAMESPACE, KEY)):
        seen = "I approved an edit, and the policy in the store did not change."
        fail("not_stored", seen, cause="Does the route `/policy/` lead to that store?")
    return "The edit paused the run. After I approved it, the store had the new text."


def _rest_runs(office: Office) -> str:
    run = office.start(("list_invoices", {}), writing("/drafts/reminder.md"))
    if _is_paused(run):
        fail(
            "asks_too_much",
            f"The run paused at `{run.actions[-1].name}`.",
            cause="`interrupt_on` pauses every call to a tool. For one folder, use a permission.",
        )
    if failed := [action for action in run.actions if action.failed]:
        code = "tool_missing" if failed[0].name == "list_invoices" else "write_refused"
        fail(code, f"The model called `{failed[0].name}`, and it failed.", failed[0].error)
    return "It called `list_invoices` and wrote `/drafts/reminder.md`, with no pause."


def _is_paused(run: Run) -> bool:
    return bool(run.result.get("__interrupt__"))
