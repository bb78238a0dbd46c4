same_thread:
  inline: true
  ask: The file now has two lines. You send another message on the same thread. Which of them are in the system message?
  options:
    - text: Both lines
      why: That would need the file to be read again for each message.
    - text: The old line only
      right: true
      why: The file was read when the thread began, and is not read again.
    - text: Neither, as you passed no `files`
      why: The checkpointer has kept everything that this thread was given.

next_thread:
  inline: true
  ask: You start a new thread on the same agent, and pass only a message. What is in its memory?
  options:
    - text: Both lines, as the edit was saved
      why: It was saved, but think about where the default backend keeps its files.
    - text: The card as you first seeded it
      why: The seed went to one run, not to the agent.
    - text: Nothing at all
      right: true
      why: The file, edit and all, belongs to the other thread.

overlap:
  inline: true
  ask: The agent has these rules, and writes to `/AGENTS.md`. What happens?
  listing: |
    permissions=[
        FilesystemPermission(operations=["write"], paths=["/**"], mode="allow"),
        FilesystemPermission(operations=["write"], paths=["/AGENTS.md"], mode="deny"),
    ]
  options:
    - text: It works, as the allow comes first
      right: true
      why: The second rule is never reached.
    - text: It is refused, as a deny always wins
      why: Some cloud services work like that, but this library gives a deny no special weight.
    - text: It is refused, as the narrower rule wins
      why: The library does not compare one path pattern with another.

reload:
  ask: The house rules are in a store, and you have just corrected them. How do you get the new text into a traveller's system message?
  options:
    - text: Wait for their next message, which reads the store
      why: Their thread has its copy already, whichever backend it came from.
    - text: Build the agent again, with the same checkpointer
      why: The old copy is in the thread's saved state, not in the agent.
    - text: Move them to a new thread
      right: true
      why: Only a thread with no copy yet reads the file.

survives:
  kind: several
  ask: An agent has a checkpointer, and a store behind the route `/memories/`. One thread ends and the same traveller starts another. What can the new one reach?
  options:
    - text: "`/memories/card.md`, which the agent edited"
      right: true
      why: The route leads to the store, which no thread owns.
    - text: "`/draft.md`, which the agent wrote"
      why: That path matches no route, so it went to the default backend.
    - text: The earlier messages
      why: A checkpointer keeps each thread apart from the others.
    - text: "`/memories/trips.md`, which is not listed in `memory=`"
      right: true
      why: It is not sent on every call, but the store has it and `read_file` can open it.

leak:
  kind: line
  ask: Every traveller's plans follow one traveller's preferences. Click the line to mend.
  listing: |
    cards = StoreBackend(namespace=lambda rt: ("cards",))
    backend = CompositeBackend(default=StateBackend(), routes={"/memories/": cards})
    agent = create_deep_agent(model, memory=["/memories/card.md"], backend=backend, store=store)
    agent.invoke(request, context={"traveller": traveller_id})
  answer: 1
  why: The namespace ignores the context, so there is only one card.
  wrong:
    2: The route is right. It is what makes the card last.
    3: One path and one store can serve every traveller.
    4: The id is passed as it should be. Does anything read it?

protected:
  kind: several
  ask: A rule denies `"write"` on `/AGENTS.md`. What can still happen to that file?
  options:
    - text: The agent removes it with `delete`
      why: Deleting counts as writing.
    - text: It is loaded as memory
      right: true
      why: The rule is about writing, and loading memory is no tool call anyway.
    - text: The agent changes a line with `edit_file`
      why: The rule names an operation, not the one tool called `write_file`.
    - text: A tool that you wrote changes it through the backend
      right: true
      why: Only the library's file tools consult the rules, so your own tools must do their own checks.
