typed_yes:
  inline: true
  ask: >-
    A booking is waiting for approval. On the same thread, you send the ordinary message
    "Yes, I approve." What happens to the call that was waiting?
  options:
    - text: It runs and books the trip
      why: deepagents does not read the text of a message to find a decision.
    - text: It is dropped with no error
      right: true
      why: A message starts a new turn. Only `Command(resume=...)` answers the pause.
    - text: It keeps waiting for a decision
      why: The thread does not stay paused when it gets new input.

summarised:
  inline: true
  ask: >-
    The model opened a skill early in a conversation. Those messages are now replaced by a summary.
    Which of these is missing from the next request?
  options:
    - text: The text of the memory file
      why: Think about where in the request the memory is. Is it one of the old messages?
    - text: The skill's line in the index
      why: The index is not one of the old messages.
    - text: The steps in the skill's body
      right: true
      why: The body was the result of a `read_file` call, so it was one of the old messages.
    - text: None of these is missing
      why: deepagents protects no old message from the summary, and one of these was a message.

lost_pause:
  ask: >-
    An agent has a `SqliteStore` and an `InMemorySaver`. The program restarts while a booking waits
    for approval. What is left afterwards?
  options:
    - text: Both the notes and the booking
      why: A store keeps files. It does not keep a thread's messages or its pause.
    - text: The notes, but not the booking
      right: true
      why: The notes are in the store. The paused run was in the checkpointer, which was in RAM.
    - text: The booking, but not the notes
      why: Look at which of the two objects writes to a file.
    - text: Neither the notes nor the booking
      why: One of the two objects writes to a file, and the file outlasts the program.

one_folder:
  ask: >-
    Every change to a file in `/memories/` must wait for a person. Other files must not wait. Which
    setting does that?
  options:
    - text: '`interrupt_on={"write_file": True}`'
      why: That pauses writes to any path, and it lets `edit_file` through.
    - text: '`interrupt_on={"/memories/**": True}`'
      why: The keys are the names of tools. A key that names no tool pauses nothing.
    - text: A rule in memory that tells the model to ask first
      why: A model can overlook a rule, and nothing then stops the write.
    - text: A write permission with `mode="interrupt"`
      right: true
      why: A permission looks at the path, and covers `write_file`, `edit_file` and `delete`.

two_calls:
  kind: number
  ask: >-
    `book_trip` needs approval and `search_travel` does not. In one turn, the model calls
    `book_trip` twice and `search_travel` once. How many decisions must you send to resume?
  unit: decisions
  answer: 2
  why: You send one decision for each call that needs approval, in the order of `action_requests`.
  wrong:
    1: The run pauses once, but one decision does not cover every call.
    3: A call that needs no approval is not in `action_requests`.
  otherwise: Count the items that `action_requests` would have.

must_last:
  ask: One rule must be in every request, however long the conversation gets. Where do you put it?
  options:
    - text: In a memory file
      right: true
      why: Memory is part of the system message, and a summary replaces only the conversation.
    - text: In the first message
      why: The oldest messages are the first to be replaced by a summary.
    - text: In a skill that you pin once
      why: A pinned skill is added as a message, and it becomes an old message like any other.

audit_sees:
  kind: several
  ask: You saved an audit. Which of these changes make `tripdesk audit --check` fail?
  options:
    - text: A subagent's spec loses its `tools` key
      right: true
      why: The subagent gains its parent's tools, and the audit lists each agent's tools.
    - text: A typo stops a skill from loading
      right: true
      why: The skill leaves the index, and the audit lists each agent's skills.
    - text: A bug makes `book_trip` charge twice
      why: The audit never runs your tools. They need unit tests of their own.
    - text: "`book_trip` is removed from `interrupt_on`"
      right: true
      why: The audit lists the tools that need approval.
    - text: A memory file's path is misspelled
      right: true
      why: The file leaves the request, and the audit lists each agent's memory.
    - text: The model starts to ignore a house rule
      why: The audit calls no model. Only an evaluation can measure that.
