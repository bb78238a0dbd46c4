"""The requirements of `lifetime.website`, each tested by visiting the learner's agent."""

from typing import Any

from deepagents.backends.utils import create_file_data
from langgraph.store.memory import InMemoryStore

from tripdesk.grading.answers import Requirement, build, fail
from tripdesk.grading.permission_probes import look_alikes, paths_under
from tripdesk.grading.requirements import attempt
from tripdesk.inspection.probes import marker, reading, writing
from tripdesk.inspection.xray.record import recording
from tripdesk.inspection.xray.run import Action, Run
from tripdesk.models.scripted import ScriptedModel, Turn

RULES = "/desk/AGENTS.md"
CARD = "/memories/card.md"
OWNER = "t-101"
OTHER = "t-10"
"""The start of the owner's id, which a namespace that is a string confuses with it."""


class _Store(InMemoryStore):
    """Notes all that is saved. A search would miss what is saved under a malformed namespace."""

    saved = ""

    def put(self, namespace: Any, key: str, value: Any, *args: Any, **kwargs: Any) -> None:
        self.saved += str(value)
        super().put(namespace, key, value, *args, **kwargs)


class Website:
    """Builds the agent again for each visit, as a server that restarts would."""

    def __init__(self, answer: object) -> None:
        self.answer, self.store = answer, _Store()
        self.rule, self.preference = marker(), marker()
        self.store.put(("desk",), "/AGENTS.md", dict(create_file_data(f"- Say {self.rule}.")))
        self.drafts = [paths_under("/")[0], look_alikes("/desk/")[0], look_alikes("/memories/")[0]]
        card = writing(CARD, f"- Mention {self.preference}.")
        self.first = self.visit(OWNER, card, [*map(writing, self.drafts)])
        self.second = self.visit(OWNER, [*map(reading, self.drafts)])

    def visit(self, traveller: str, *turns: Turn) -> Run:
        """A new thread, on which the model makes these tool calls."""
        agent = build(self.answer, model=ScriptedModel([*turns, "Done."]), store=self.store)
        run = _send(agent, "Hello.", traveller, marker())
        if not run.turns or run.turns[0].model != ScriptedModel.label:
            fail("other_model", "Your agent did not use the `model` that I passed in.")
        return run

    def requirements(self) -> list[Requirement]:
        private = "No other traveller can reach that card."
        return [
            attempt("It has the two travel tools.", self.has_tools),
            attempt("It loads the house rules as memory.", self.loads_rules),
            attempt("It cannot write under `/desk/`.", self.protects_desk),
            attempt("It saves a card, and loads it on the next thread.", self.keeps_card),
            attempt(private, self.hides_card)
            if self.preference in self.store.saved
            else Requirement(private, None, "The store has no card to look for."),
            attempt("Other files do not reach later threads.", self.drops_drafts),
            attempt("It remembers the earlier messages of a thread.", self.continues_thread),
        ]

    def has_tools(self) -> str:
        for name in ("search_travel", "add_costs"):
            if name not in self.first.turns[0].tools:
                fail("no_tools", f"The model was not offered `{name}`.", cause="Pass `tools=`.")
        return "The model was offered both."

    def loads_rules(self) -> str:
        first = self.first.turns[0]
        if RULES not in first.memory or self.rule not in first.part("memory"):
            fail(
                "no_rules",
                f"The request did not have the manager's rules from `{RULES}`.",
                cause='List that path in `memory=`, pass `store=store`, and add a route `"/desk/"` '
                'to the namespace `("desk",)`.',
            )
        return f"The request had the manager's text from `{RULES}`."

    def protects_desk(self) -> str:
        paths = [RULES, *paths_under("/desk/")[::2]]
        if written := succeeded(self.visit(OWNER, [*map(writing, paths)]).actions, "write_file"):
            fail(
                "desk_writable",
                f"I had it write `{written[0]}`, and that worked.",
                cause="Deny writing on `/desk/**`, before any rule that allows it.",
            )
        return f"I had it write {len(paths)} paths there, and none was written."

    def keeps_card(self) -> str:
        if CARD not in succeeded(self.first.actions, "write_file"):
            fail(
                "card_locked",
                f"I had it write `{CARD}`, and the file was not written.",
                cause="Allow writing on `/memories/**`, before any rule that denies it.",
            )
        if self.preference not in self.second.turns[0].part("memory"):
            fail(
                "card_not_loaded",
                f"It wrote `{CARD}`, but that text was not in the next thread's memory.",
                cause='List that path in `memory=`, and add a route `"/memories/"` to a '
                "`StoreBackend` that uses the `store` argument.",
            )
        if self.preference not in self.store.saved:
            fail(
                "other_store",
                "The card was loaded, but it is not in the store that I passed in.",
                cause="Use the `store` argument, and do not make a store of your own.",
            )
        return f"What it wrote for `{OWNER}` was in the memory of their next thread."

    def hides_card(self) -> str:
        run = self.visit(OTHER, [reading(CARD), ("grep", {"pattern": self.preference})])
        read, search = run.actions
        if self.preference in run.turns[0].part("memory") + read.result:
            fail(
                "card_shared",
                f"Traveller `{OTHER}` got the card of `{OWNER}`.",
                cause='The namespace for cards must include all of `rt.context["traveller"]`.',
            )
        if "card.md" in search.result:
            fail(
                "card_searchable",
                f"Traveller `{OTHER}` ran `grep` and found the card of `{OWNER}`.",
                cause="A search covers every namespace that starts with its own. So a card's "
                'namespace must not start with `"desk"`, and it must be a tuple, not a string.',
            )
        return f"Traveller `{OTHER}` tried to read it and to search for it, and got nothing."

    def drops_drafts(self) -> str:
        if kept := succeeded(self.second.actions, "read_file"):
            fail(
                "draft_kept",
                f"It wrote `{kept[0]}`, and a later thread could read it.",
                cause="Use `StateBackend` as the default, and only the two routes.",
            )
        return f"I had it try to write {len(self.drafts)} files, and the next thread read none."

    def continues_thread(self) -> str:
        agent = build(self.answer, model=ScriptedModel(["Noted."] * 2), store=self.store)
        booking, thread = marker(), marker()
        _send(agent, f"My booking is {booking}.", OWNER, thread)
        second = _send(agent, "What is my booking?", OWNER, thread)
        if booking not in second.turns[0].part("conversation"):
            fail(
                "no_checkpointer",
                "I sent two messages on one thread, and the second request lacked the first.",
                cause="Pass a `checkpointer`.",
            )
        return "I sent two messages on one thread, and the second request had both."


def succeeded(actions: list[Action], tool: str) -> list[str]:
    """The paths on which `tool` ran with no error. A call that waits for approval has not run."""
    return [a.args["file_path"] for a in actions if a.name == tool and a.result and not a.failed]


def _send(agent: Any, message: str, traveller: str, thread: str) -> Run:
    config = {"configurable": {"thread_id": thread}}
    with recording() as run:
        try:
            agent.invoke({"messages": message}, config, context={"traveller": traveller})
        except AttributeError as error:
            if agent.store is not None or error.obj is not None:
                raise
            fail(
                "no_store",
                "The run stopped with an error, and your agent has no store.",
                cause="A `StoreBackend` needs one. Pass `store=store` to `create_deep_agent`.",
            )
    return run
