saving:
  inline: true
  ask: A good split takes about 2,000 tokens out of the system prompt. With the library's default wrappers, how much smaller is each request?
  options:
    - text: By nearly all of the 2,000 tokens
      why: Memory and skills do not arrive bare.
    - text: By about 500 tokens
      right: true
      why: The wrappers for memory and skills, and the index, take back most of the saving.
    - text: Not at all, as the text is only moved
      why: A skill's body is not sent until a task needs it.

please:
  ask: "`AGENTS.md` ends with \"Never edit this file\", and there are no permissions. A model calls `write_file` on it. What happens?"
  options:
    - text: The file is overwritten
      right: true
      why: A sentence can only ask. With no rule that matches, a write is allowed.
    - text: The write fails, as memory is read-only
      why: By default the library encourages the agent to update its memory.
    - text: The run pauses for approval
      why: Nothing pauses unless you set that up.

unlocked:
  kind: line
  ask: The planner may not write to `/AGENTS.md`, yet this subagent of it can. Click the line that lets it.
  listing: |
    auditor = {
        "name": "auditor",
        "description": "Checks the sums in a quote.",
        "tools": [add_costs],
        "permissions": [FilesystemPermission(["read"], ["/drafts/**"], mode="deny")],
    }
  answer: 5
  why: A subagent's own permissions replace its parent's, even when they only deny.
  wrong:
    4: This chooses among your own tools. The file tools come from the library either way.
  otherwise: Without one of these keys, the subagent would inherit the lock.

proves:
  kind: several
  ask: Your split passes the scorecard. Which of these hold for any model that you plug in?
  options:
    - text: The house rules are in each of the planner's requests
      right: true
      why: The library builds the request, and the model has no say.
    - text: A refund task opens the refund skill
      why: The practice model matched words. Another model makes its own choice.
    - text: A `write_file` on `/AGENTS.md` fails
      right: true
      why: The tool enforces the permission, whoever calls it.
    - text: Each plan obeys the house rules
      why: The scorecard shows that the rules arrive. Following them is up to the model.

small_prompt:
  ask: Your own prompt is 150 words, every task needs all of it, and only you edit it. What should you do?
  options:
    - text: Move it to memory, to save tokens
      why: Memory is sent on every call as well, with a wrapper.
    - text: Make each paragraph a skill
      why: The model might not open them, and each one that it opens costs a call.
    - text: Leave all of it in the system prompt
      right: true
      why: It is short, always needed and yours. No other home is cheaper or surer.
