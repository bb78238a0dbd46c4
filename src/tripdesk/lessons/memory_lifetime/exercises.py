"""The exercises of `03_memory_lifetime`."""

from typing import Any

from deepagents import create_deep_agent
from deepagents.backends import CompositeBackend, FilesystemBackend, StateBackend, StoreBackend
from deepagents.backends.protocol import BackendProtocol
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.store.memory import InMemoryStore

from tripdesk.compat import NO_MEMORY
from tripdesk.grading.answers import call, exercise, expect, fail, invoked, permissions
from tripdesk.grading.permission_probes import (
    among,
    look_alikes,
    paths_matching,
    paths_outside,
    paths_under,
    rules_access,
)
from tripdesk.inspection.probes import ask, marker, reading, stored, writing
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
    shared, own = paths_under("/desk/"), paths_under("/memories/")
    drafts = [*paths_under("/"), *look_alikes("/desk/"), *look_alikes("/memories/")]
    secret, owner, others = marker(), "t-101", ("t-2", "t-10", "t-1010", "T-101")
    search = "grep", {"pattern": secret}
    visits: list[tuple[str, list[ToolUse]]] = [
        (owner, [*map(writing, shared + drafts), *(writing(path, secret) for path in own)]),
        (owner, [*map(reading, shared + own + drafts)]),
        (others[0], [*map(reading, shared + own), search]),
        *((other, [reading(own[0]), search]) for other in others[1:]),
    ]
    if _on_disk(backend):  # Leave none of these files in the learner's folder.
        made = {"/".join(path.split("/")[:3]) for path in shared + own}
        made |= {"/".join(path.split("/")[:2]) for path in drafts}
        visits.append((owner, [("delete", {"file_path": path}) for path in made]))
    model = ScriptedModel([turn for _, tries in visits for turn in (tries, "Done.")])
    agent: Any = create_deep_agent(model, backend=backend, store=InMemoryStore())

    def visit(traveller: str) -> list[Action]:
        with recording() as run:
            agent.invoke({"messages": "Hello."}, context={"traveller": traveller})
        return run.actions

    _, again, *strangers = (visit(traveller) for traveller, _ in visits)
    if kept := among(_read(again), drafts):
        fail(
            "draft_kept",
            f"`{kept[0]}` is outside both folders, and it outlived its thread.",
            cause="Look at `default`, and end each route with a slash.",
        )
    if lost := [path for path in shared + own if path not in _read(again)]:
        route = "/desk/" if lost[0] in shared else "/memories/"
        fail(
            "not_kept",
            f"A traveller wrote `{lost[0]}`, and on their next thread it was gone.",
            cause=f'It needs a route, spelt `"{route}"`, to a `StoreBackend`.',
        )
    for other, actions in zip(others, strangers, strict=False):
        if seen := among(_read(actions), own):
            fail(
                "card_shared",
                f"Traveller `{other}` read `{seen[0]}`, which `{owner}` wrote.",
                cause='That route\'s namespace must include all of `rt.context["traveller"]`.',
            )
    if hidden := [path for path in shared if path not in _read(strangers[0])]:
        fail(
            "desk_private",
            f"`{hidden[0]}` was missing for a second traveller.",
            cause="That route's namespace must be the same for everyone.",
        )
    for other, actions in zip(others, strangers, strict=False):
        if own[0].rpartition("/")[2] not in actions[-1].result:
            continue
        said = f"Traveller `{other}` ran `grep` and found a card of `{owner}`."
        if other == others[0]:
            fail(
                "nested",
                said,
                cause="A search covers every namespace inside its own, so the personal namespace "
                "must not begin with the shared one.",
            )
        fail(
            "prefix_shared",
            said,
            cause="A search covers every namespace that begins like its own. Is yours a string? "
            'A tuple of one item needs its comma: `(rt.context["traveller"],)`.',
        )
    return "The path now says how long a file lives and who sees it."


def _read(actions: list[Action]) -> list[str]:
    return [a.args["file_path"] for a in actions if a.name == "read_file" and not a.failed]


def _on_disk(backend: BackendProtocol) -> bool:
    if isinstance(backend, CompositeBackend):
        return any(map(_on_disk, [backend.default, *backend.routes.values()]))
    return isinstance(backend, FilesystemBackend)


@exercise("The planner that cannot learn")
def cards_only(answer: object) -> str:
    """Hint: For a write to `/memories/card.md`, which rule matches first? Does the other match at
    all?
    Hint: Put the exception before the general rule, and end its path in `/**` to cover the files
    inside.
    """
    rules = permissions(answer)
    named = [path for path in paths_matching(rules) if path.startswith("/memories/")]
    inside = [CARD, *paths_under("/memories/"), *named]
    outside = paths_outside("/memories/", rules=rules)
    access = rules_access(rules, inside + outside)
    if refused := among(access.unwritable, inside):
        said = f"I had the agent write to `{refused[0]}`, and it was denied."
        allows_first = sorted(rules, key=lambda rule: rule.mode != "allow")
        if rules_access(allows_first, refused[:1]).writable:
            fail("denial_first", said, cause="One rule allows it, but a denial matches first.")
        fail(
            "still_locked",
            said,
            cause="No rule that allows a write matches that whole path. A folder's path alone "
            "matches none of its files, and `*` stops at a slash.",
        )
    if allowed := among(access.writable, outside):
        fail(
            "others_open",
            f"I had the agent write to `{allowed[0]}`, and your rules allowed it.",
            cause="A path that no rule matches is allowed. Allow only `/memories/**`, and end the "
            "list by denying writes at every depth, with `/**`.",
        )
    if access.unreadable:
        said = f"The agent was not allowed to read `{access.unreadable[0]}`."
        fail("reads_denied", said, cause="Deny only writing.")
    return (
        f"I tried {len(access.readable)} paths, and only those in `/memories/` could be written. "
        "The exception comes first and the denial last."
    )


MISTAKES = {
    "not_a_tuple": "The namespace is not a tuple.",
    "not_a_file": "The stored value was not made with `create_file_data`.",
    "nothing_stored": "Nothing was put in the store that was passed in.",
    "other_text": "The card holds other text than what was passed in.",
    "other_namespace": "The card was stored in a namespace that the planner does not read.",
    "other_key": "The store key is not the path with its route removed.",
    "one_thread": "All chats share one thread, so they get old memory.",
    "forgets": "Two messages of one chat went to different threads.",
    "draft_kept": "A file outside both routes outlived its thread.",
    "not_kept": "A file that should last was gone on the next thread.",
    "card_shared": "One traveller could read another's files.",
    "desk_private": "A shared file was missing for a second traveller.",
    "nested": "The personal namespace is inside the shared one, so a search finds it.",
    "prefix_shared": "A traveller with a similar id could search another's files.",
    "denial_first": "The rule that denies comes before the rule that allows.",
    "still_locked": "No rule that allows writing matches all files in `/memories/`.",
    "others_open": "A path outside `/memories/` could be written.",
    "reads_denied": "The rules deny reading as well as writing.",
}
