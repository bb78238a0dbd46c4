saving:
  inline: true
  ask: A good split takes about 2,000 tokens out of the system prompt. With the library's default wrappers, how much smaller is each request?
  options:
    - text: By about 1,900 tokens
      why: That would be so if memory and skills arrived alone. Each comes with instructions from the library.
    - text: By about 500 tokens
      right: true
      why: The wrappers for memory and skills, and the skill index, take back most of the saving.
    - text: By nothing at all
      why: The text is not only moved. A skill's body is not sent until a task needs it.

please:
  ask: "`AGENTS.md` ends with \"Never edit this file\", and there are no permissions. A model calls `write_file` on it. What happens?"
  options:
    - text: The write succeeds, as no rule denies it
      right: true
      why: A sentence can only ask. When no permission matches a path, the write is allowed.
    - text: The write fails, as memory is read-only
      why: Memory is an ordinary file. By default the library even asks the agent to update it.
    - text: The run pauses for approval
      why: A run pauses only if you set that up, with `interrupt_on` or a permission.

unlocked:
  kind: line
  ask: The planner may not write to `/AGENTS.md`, but this subagent of it can. Click the line that allows that.
  listing: |
    auditor = {
        "name": "auditor",
        "description": "Checks the sums in a quote.",
        "tools": [add_costs],
        "permissions": [FilesystemPermission(["read"], ["/drafts/**"], mode="deny")],
    }
  answer: 5
  why: A subagent's own permissions replace its parent's, even when they only deny something.
  wrong:
    4: This line chooses among your own tools. The file tools come from the library either way.
  otherwise: If you removed one of these keys, the subagent would inherit the planner's permissions.

proves:
  kind: several
  ask: Your split passes the scorecard. Which of these are then true for any model that you use?
  options:
    - text: The house rules are in each of the planner's requests
      right: true
      why: The library builds the request, and the model has no part in that.
    - text: A refund task opens the refund skill
      why: An embedding model found the description close to the task. A language model makes its own choice.
    - text: A `write_file` on `/AGENTS.md` does not get through
      right: true
      why: The tool applies the permission, whichever model calls it.
    - text: The refund steps are left out of the first request
      right: true
      why: The index holds a skill's name, description and path. The body is sent only after it is read.
    - text: Each plan obeys the house rules
      why: The scorecard shows that the rules arrive. It cannot show that a model follows them.

small_prompt:
  ask: Your own prompt is 150 words, every task needs all of it, and only you edit it. What should you do?
  options:
    - text: Move it to memory, to save tokens
      why: Memory is sent in every request too, and it adds a wrapper.
    - text: Make each paragraph a skill, so that the model reads it later
      why: The model might not open them, and each one that it opens costs one more call.
    - text: Keep all of it in the system prompt
      right: true
      why: It is short, always needed and yours. No other home is cheaper or more certain.
