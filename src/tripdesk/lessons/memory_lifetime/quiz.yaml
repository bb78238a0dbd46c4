same_thread:
  inline: true
  ask: The card now has two lines. You send another message on the same thread, with no `files`. Which lines does the model get as memory?
  options:
    - text: The old line and the new line
      why: That would be true if deepagents read the file again for each message.
    - text: The old line, but not the new one
      right: true
      why: deepagents read the file when the thread began, and does not read it again.
    - text: Neither of the two lines
      why: You need not pass `files` again. The checkpointer has kept this thread's state.

next_thread:
  inline: true
  ask: You start a new thread on the same agent, and pass only a message. What does the model get as memory?
  options:
    - text: The card with the agent's edit
      why: The edit was saved, but only in the state of Monday's thread.
    - text: The card as it was at first
      why: You passed that card to one thread. It is not part of the agent.
    - text: No card of any kind
      right: true
      why: The default backend keeps the file in the other thread's state.

overlap:
  inline: true
  ask: The agent has these rules, and writes to `/AGENTS.md`. What happens?
  listing: |
    permissions=[
        FilesystemPermission(operations=["write"], paths=["/**"], mode="allow"),
        FilesystemPermission(operations=["write"], paths=["/AGENTS.md"], mode="deny"),
    ]
  options:
    - text: "It is allowed: the earlier rule wins"
      right: true
      why: The first rule matches, so the second is never looked at.
    - text: "It is denied: a deny beats an allow"
      why: Some cloud services work like that. In deepagents, a deny has no special priority.
    - text: "It is denied: the more exact path wins"
      why: deepagents does not compare one pattern with another.

reload:
  ask: The house rules are in a store, and you have just corrected them. A traveller is in the middle of a chat. How do you get the new text into their memory?
  options:
    - text: Wait for their next message
      why: Their thread already has a copy of the old text, and does not read the store again.
    - text: Build the agent again with the same checkpointer
      why: The old copy is in the thread's saved state, not in the agent.
    - text: Give the chat a different thread id
      right: true
      why: A new thread has no copy yet, so it reads the file. It also starts without the earlier messages.

survives:
  kind: several
  ask: An agent has a checkpointer, and one route, `/memories/`, to a store. A traveller ends one thread and starts another. Which of these from the first thread can the agent read?
  options:
    - text: "`/memories/trips.md`, which is not listed in `memory=`"
      right: true
      why: It is not loaded as memory, but it is in the store, so `read_file` can open it.
    - text: "`/draft.md`, which is listed in `memory=`"
      why: Listing a file in `memory=` does not make it last. This path matches no route, so it stayed in the first thread.
    - text: "`/desk/memories/card.md`, which the agent wrote"
      why: A route must match the start of the path, so this file went to the default backend.
    - text: The messages that the checkpointer saved
      why: A checkpointer keeps each thread's messages separate.

leak:
  kind: line
  ask: Every traveller's plans follow one traveller's preferences. Click the line that needs fixing.
  listing: |
    cards = StoreBackend(namespace=lambda rt: ("cards",))
    backend = CompositeBackend(default=StateBackend(), routes={"/memories/": cards})
    agent = create_deep_agent(model, memory=["/memories/card.md"], backend=backend, store=store)
    agent.invoke(request, context={"traveller": traveller_id})
  answer: 1
  why: The namespace does not use the context, so there is only one card.
  wrong:
    2: The route is right. It sends the card to the store, so that the card is kept.
    3: One path and one store can serve every traveller.
    4: The id is passed correctly. Does any line read it?

protected:
  kind: several
  ask: A rule denies `"write"` on `/AGENTS.md`. What can still happen to that file?
  options:
    - text: The agent removes it with `delete`
      why: Deleting counts as writing.
    - text: deepagents loads it as memory
      right: true
      why: Permissions apply to the file tools, and loading memory is not a tool call.
    - text: The agent opens it with `read_file`
      right: true
      why: The rule is only about writing. No rule matches a read, so the read is allowed.
    - text: The agent changes a line with `edit_file`
      why: '`"write"` is an operation. It covers `edit_file` as well as `write_file`.'
    - text: A tool of your own changes it through the backend
      right: true
      why: Only the built-in file tools check the rules. Your own tools must do their own checks.
