"""The exercises of `03_memory_lifetime`."""

from typing import Any

from deepagents import create_deep_agent
from deepagents.backends import CompositeBackend, FilesystemBackend, StateBackend, StoreBackend
from deepagents.backends.protocol import BackendProtocol
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.store.memory import InMemoryStore

from tripdesk.compat import NO_MEMORY
from tripdesk.grading.answers import Passed, call, exercise, expect, fail, invoked, permissions
from tripdesk.grading.permission_probes import (
    among,
    look_alikes,
    paths_matching,
    paths_outside,
    paths_under,
    rules_access,
)
from tripdesk.grading.requirements import all_met
from tripdesk.inspection.probes import ask, marker, reading, stored, writing
from tripdesk.inspection.xray.record import recording
from tripdesk.inspection.xray.run import Action, Call
from tripdesk.lessons.memory_lifetime.website import CARD, OWNER, Website, succeeded
from tripdesk.models.offline import ToolUse
from tripdesk.models.scripted import ScriptedModel

NAMESPACE = ("cards",)


class _StrictStore(InMemoryStore):
    """Explains two mistakes that a real store accepts, or reports with an unclear error."""

    def put(self, namespace: Any, key: str, value: Any, *args: Any, **kwargs: Any) -> None:
        if not isinstance(namespace, tuple):
            fail("not_a_tuple", 'The namespace must be a tuple. Keep the comma: `("cards",)`.')
        if not isinstance(value, dict) or "content" not in value:
            fail("not_a_file", "The value in the store is not a file. Use `create_file_data`.")
        super().put(namespace, key, value, *args, **kwargs)


@exercise("The card that never loads")
def enrol(answer: object) -> str:
    """Hint: When the agent itself wrote `/memories/card.md`, what key did the store get?
    Hint: `CompositeBackend` removes the route, `/memories`, from the path. The key is the rest of
    the path, and it starts with a slash.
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
        return (
            "Your text reached the model as memory. `CompositeBackend` removes the route first, "
            "so `/memories/card.md` is stored under the key `/card.md`."
        )
    if first.memory:
        fail("other_text", "The card loads, but not with the text I passed. Store `text`.")
    said = (
        f"Your function stored the key `{items[0].key}` in the namespace `{items[0].namespace}`. "
        f'I ran an agent with `{CARD}` as memory, and its request said "{NO_MEMORY}".'
    )
    if items[0].namespace != NAMESPACE:
        fail("other_namespace", said, cause='The planner looks in the namespace `("cards",)`.')
    fail(
        "other_key",
        said,
        cause="`CompositeBackend` removes `/memories` from the path. The key is the rest of the "
        "path, including its first slash.",
    )


@exercise("Last week's rules")
def serve(answer: object) -> str:
    """Hint: deepagents reads memory once for each thread. How many threads does this website use?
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
    second = chat(another, "Hello.")
    if new not in second.part("memory"):
        fail(
            "one_thread",
            "I changed the memory file and started a new chat. That chat got the old text.",
            cause="Do both chats use the same thread? A thread reads its memory only once.",
        )
    if secret in second.part("conversation"):
        fail(
            "chats_mixed",
            "The new chat got the new text, but its request also had a message from another chat.",
            cause="Send only `message`, and let the checkpointer keep each chat's history.",
        )
    if secret not in chat(one, "What is my booking?").part("conversation"):
        fail(
            "forgets",
            "New chats get the new text. But I sent a second message to one chat, and the first "
            "was not in the request.",
            cause="The same `chat_id` must always give the same `thread_id`.",
        )
    return (
        "A new chat got the new memory, and not the other chat's message. "
        "The first chat still had its own earlier message."
    )


@exercise("One backend for three kinds of file", optional=True)
def layout(answer: object) -> str:
    """Hint: Which backend keeps files for only one thread? What makes one `StoreBackend` shared and
    another private?
    Hint: Write a `CompositeBackend` with two routes. Each has a `StoreBackend` with its own
    namespace, and only one of the two reads `rt.context`.
    """
    backend = expect(answer, BackendProtocol, "a backend")
    shared, own = paths_under("/desk/"), paths_under("/memories/")
    drafts = [*paths_under("/"), *look_alikes("/desk/"), *look_alikes("/memories/")]
    secret, owner, others = marker(), OWNER, ("t-2", "t-10", "t-1010", "T-101")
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
            f"`{kept[0]}` is outside both folders, but a later thread could read it.",
            cause="Use `StateBackend` as the default, and only the two routes.",
        )
    if lost := [path for path in shared + own if path not in _read(again)]:
        route = "/desk/" if lost[0] in shared else "/memories/"
        fail(
            "not_kept",
            f"A traveller wrote `{lost[0]}`, and on their next thread it was gone.",
            cause=f'It needs the route `"{route}"` to a `StoreBackend`.',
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
                cause="A search covers every namespace inside its own, so the private namespace "
                "must not begin with the shared one.",
            )
        fail(
            "prefix_shared",
            said,
            cause="A search covers every namespace that begins like its own. Is yours a string? "
            'A tuple of one item needs its comma: `(rt.context["traveller"],)`.',
        )
    return (
        "Files under `/desk/` reached a second traveller. Files under `/memories/` reached only "
        "their owner's next thread, and other files did not reach it."
    )


def _read(actions: list[Action]) -> list[str]:
    return succeeded(actions, "read_file")


def _on_disk(backend: BackendProtocol) -> bool:
    if isinstance(backend, CompositeBackend):
        return any(map(_on_disk, [backend.default, *backend.routes.values()]))
    return isinstance(backend, FilesystemBackend)


@exercise("The planner that cannot save anything")
def cards_only(answer: object) -> str:
    """Hint: For a write to `/memories/card.md`, which rule matches first? Does the other match at
    all?
    Hint: Put the rule that allows before the rule that denies. End its path with `/**`, so that it
    matches the files inside the folder.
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
            fail(
                "denial_first",
                said,
                cause="One rule allows it, but a rule that denies it comes first.",
            )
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
        "All of them could be read."
    )


@exercise("An agent for the public website")
def website(answer: object) -> Passed:
    """Hint: Which argument of `create_deep_agent` takes care of each line in the list?
    Hint: Start from `card_planner`, but use the `model` argument. It needs a `CompositeBackend`
    with two routes, two paths in `memory=`, and `permissions=`.
    Hint: The route `"/desk/"` uses the namespace `("desk",)`. The route `"/memories/"` can use
    `own_card`. Your rules from the last exercise protect `/desk/`.
    """
    return all_met(
        Website(answer).requirements(),
        "Every traveller gets the house rules and their own card, and cannot change the rules.",
    )


MISTAKES = {
    "not_a_tuple": "The namespace is not a tuple.",
    "not_a_file": "The stored value was not made with `create_file_data`.",
    "nothing_stored": "Nothing was put in the store that was passed in.",
    "other_text": "The card does not hold the text that was passed in.",
    "other_namespace": "The card was stored in a namespace that the planner does not read.",
    "other_key": "The store key is not the path with its route removed.",
    "one_thread": "All chats share one thread, so they get old memory.",
    "chats_mixed": "One chat's messages were sent with another chat.",
    "forgets": "Two messages of one chat went to different threads.",
    "draft_kept": "A file outside both routes reached a later thread.",
    "not_kept": "A file that should last was gone on the next thread.",
    "card_shared": "One traveller could read another's files.",
    "desk_private": "A shared file was missing for a second traveller.",
    "nested": "The private namespace is inside the shared one, so a search finds it.",
    "prefix_shared": "A traveller with a similar id could search another's files.",
    "denial_first": "The rule that denies comes before the rule that allows.",
    "still_locked": "No rule that allows writing matches all files in `/memories/`.",
    "others_open": "A path outside `/memories/` could be written.",
    "reads_denied": "The rules deny reading as well as writing.",
    "other_model": "The agent does not use the model that was passed in.",
    "no_tools": "The agent lacks a travel tool.",
    "no_rules": "The house rules in the store are not loaded as memory.",
    "desk_writable": "The agent can write to a shared file.",
    "card_locked": "The agent cannot write to the traveller's card.",
    "card_not_loaded": "The card is not in the memory of the traveller's next thread.",
    "no_store": "The store was not passed to the agent.",
    "other_store": "The card is kept in a store other than the one that was passed in.",
    "card_searchable": "One traveller could find another's card with `grep`.",
    "no_checkpointer": "The agent forgets the earlier messages of a thread.",
}
