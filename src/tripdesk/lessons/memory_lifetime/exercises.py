"""The exercises of `03_memory_lifetime`."""

from typing import Any

from deepagents import FilesystemPermission, create_deep_agent
from deepagents.backends import CompositeBackend, StateBackend, StoreBackend
from deepagents.backends.protocol import BackendProtocol
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.store.memory import InMemoryStore

from tripdesk.compat import NO_MEMORY
from tripdesk.grading.answers import call, exercise, expect, fail, invoked, permissions
from tripdesk.inspection.probes import ask, marker, reading, seeded, stored, writing
from tripdesk.inspection.xray.record import recording
from tripdesk.inspection.xray.run import Action, Call
from tripdesk.models.offline import ToolUse
from tripdesk.models.scripted import ScriptedModel

CARD = "/memories/card.md"
NAMESPACE = ("cards",)


class _StrictStore(InMemoryStore):
    """Names two slips that a real store takes silently, or reports obscurely."""

    def put(self, namespace: Any, key: str, value: Any, *args: Any, **kwargs: Any) -> None:
        if not isinstance(namespace, tuple):
            fail("not_a_tuple", 'A namespace is a tuple, so it needs its comma: `("cards",)`.')
        if not isinstance(value, dict) or "content" not in value:
            fail("not_a_file", "The value in the store is not a file. Use `create_file_data`.")
        super().put(namespace, key, value, *args, **kwargs)


@exercise("The card that never loads")
def enrol(answer: object) -> str:
    """Hint: When the agent itself wrote `/memories/card.md`, what key did the store get?
    Hint: `CompositeBackend` takes the route off a path before it hands it on. The key is what is
    left, with its leading slash.
    """
    store, word = _StrictStore(), marker()
    call(answer, store=store, text=f"- Always mention {word}.")
    if not (items := store.search(())):
        fail("nothing_stored", "The store that I passed is still empty. Use the `store` argument.")
    cards = StoreBackend(namespace=lambda _: NAMESPACE)
    backend = CompositeBackend(StateBackend(), {"/memories/": cards})
    agent = create_deep_agent(
        ScriptedModel(["Hello."]), memory=[CARD], backend=backend, store=store
    )
    first = ask(agent, "Hello.").calls[0]
    if word in first.part("memory"):
        return "The route is taken off before the store is asked, so the key must not repeat it."
    if first.memory:
        fail("other_text", "The card loads, but not with the text I passed. Store `text`.")
    said = f'I asked for `{CARD}`, and the request said "{NO_MEMORY}".'
    if items[0].namespace != NAMESPACE:
        fail("other_namespace", f'{said} The planner looks in the namespace `("cards",)`.')
    fail(
        "other_key",
        f"{said} You stored it under `{items[0].key}`. The store is asked for the path without "
        "`/memories`, so the key still begins with a slash.",
    )


@exercise("Last week's rules")
def serve(answer: object) -> str:
    """Hint: Memory is read once a thread. How many threads has this website ever had?
    Hint: Each chat needs a `thread_id` of its own, which stays the same from one message to the
    next.
    """
    old, new, secret = marker(), marker(), marker()
    backend = stored({CARD: f"- Always mention {old}."})
    agent = create_deep_agent(
        ScriptedModel(["Noted."] * 3), memory=[CARD], backend=backend, checkpointer=InMemorySaver()
    )

    def chat(chat_id: str, message: str) -> Call:
        return invoked(answer, agent=agent, chat_id=chat_id, message=message).calls[0]

    one, another = marker(), marker()
    chat(one, f"My booking is {secret}.")
    backend.write(CARD, f"- Always mention {new}.")
    if new not in chat(another, "Hello.").part("memory"):
        fail(
            "one_thread",
            "I changed the file and opened a new chat, and it was sent the old text. "
            "The two chats are on one thread, which read its memory once.",
        )
    if secret not in chat(one, "What is my booking?").part("conversation"):
        fail(
            "forgets",
            "New chats get the new text. But I sent a second message to one chat, and the first "
            "was not in the request. The same `chat_id` must lead to the same thread.",
        )
    return (
        "Each chat is a thread, so each new one reads memory afresh. "
        "That also keeps one visitor's messages out of the next one's request."
    )


@exercise("Three lifetimes")
def layout(answer: object) -> str:
    """Hint: Which backend ends with its thread, and what makes one `StoreBackend` shared and
    another personal?
    Hint: Write a `CompositeBackend` with two routes. Each has a `StoreBackend` with its own
    namespace, and only one of the two reads `rt.context`.
    """
    backend = expect(answer, BackendProtocol, "a backend")
    store, secret = InMemoryStore(), marker()
    shared, own, draft = paths = [f"{at}{marker()}.md" for at in ("/desk/", "/memories/", "/")]

    def visit(traveller: str, *tries: ToolUse) -> list[Action]:
        model = ScriptedModel([[*tries], "Done."])
        agent: Any = create_deep_agent(model, backend=backend, store=store)
        with recording() as run:
            agent.invoke({"messages": [("user", "Hello.")]}, context={"traveller": traveller})
        return run.actions

    visit("t-1", writing(shared), writing(own, secret), writing(draft))
    again = visit("t-1", *map(reading, paths))
    search, *reads = visit("t-2", ("grep", {"pattern": secret}), *map(reading, paths))
    same, other = ({a.args["file_path"] for a in made if not a.failed} for made in (again, reads))
    if draft in same:
        fail("draft_kept", "A file outside both routes outlived its thread. Look at `default`.")
    for path in (shared, own):
        if path not in same:
            route = path[: path.rindex("/") + 1]
            fail(
                "not_kept",
                f"A traveller wrote a file in `{route}`, and on their next thread it was gone. "
                f'It needs a route, spelt `"{route}"`, to a `StoreBackend`.',
            )
    if own in other:
        fail(
            "card_shared",
            "One traveller read a file that another wrote in `/memories/`. "
            'That route\'s namespace must include `rt.context["traveller"]`.',
        )
    if shared not in other:
        fail(
            "desk_private",
            "A file in `/desk/` was missing for a second traveller. "
            "That route's namespace must be the same for everyone.",
        )
    if own.rpartition("/")[2] in search.result:
        fail(
            "nested",
            "A second traveller ran `grep` and found the first one's card. A search covers every "
            "namespace inside its own, so the personal one must not begin with the shared one.",
        )
    return "The path now says how long a file lives and who sees it."


@exercise("The planner that cannot learn")
def cards_only(answer: object) -> str:
    """Hint: For a write to `/memories/card.md`, which rule matches first? Does the other match at
    all?
    Hint: Put the exception before the general rule, and end its path in `/**` to cover the files
    inside.
    """
    inside = [CARD, "/memories/trips/paris.md"]
    outside = ["/AGENTS.md", "/desk/AGENTS.md", f"/{marker()}/SKILL.md"]
    rules = permissions(answer)
    unread, unwritten = _refused(rules, inside + outside)
    if refused := [path for path in inside if path in unwritten]:
        said = f"The write to `{refused[0]}` was denied."
        allows_first = sorted(rules, key=lambda rule: rule.mode != "allow")
        if refused[0] not in _refused(allows_first, inside)[1]:
            fail("denial_first", f"{said} One of your rules allows it, but a denial matches first.")
        fail(
            "still_locked",
            f"{said} No rule that allows a write matches that whole path. A folder's path alone "
            "matches none of its files, and `*` stops at a slash.",
        )
    if written := [path for path in outside if path not in unwritten]:
        fail(
            "others_open",
            f"The agent wrote to `{written[0]}`. What no rule matches is allowed, "
            "so the list must end by denying writes everywhere.",
        )
    if unread:
        fail("reads_denied", f"The agent could not read `{unread[0]}`. Deny only writing.")
    return "The exception comes first and the denial last, so a path that nobody foresaw is closed."


def _refused(rules: list[FilesystemPermission], paths: list[str]) -> list[list[str]]:
    """The paths that an agent could not read, and those that it could not write."""
    tries = [[*map(reading, paths)], [*map(writing, paths)]]
    agent = create_deep_agent(ScriptedModel([*tries, "Done."]), permissions=rules)
    run = ask(agent, "Hello.", files=seeded(dict.fromkeys(paths, "- A rule.")))
    return [[a.args["file_path"] for a in made.actions if a.failed] for made in run.calls[:2]]
