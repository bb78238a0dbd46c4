refund_cost:
  inline: true
  kind: number
  ask: A plan for Paris takes three model calls, and has nothing to do with refunds. How many times is the "Refunds" section sent?
  unit: times
  answer: 3
  why: The whole system prompt is sent with every call, whatever the task is.
  wrong:
    0: Nothing selects the parts of a prompt that a task needs.
    1: A model remembers nothing from one call to the next.
  otherwise: Think about what each request has to contain.

all_in_memory:
  inline: true
  ask: You move all 2,000 words out of the system prompt and into a memory file. What happens to the size of each request?
  options:
    - text: It gets much smaller
      why: The model is sent more than the file's path. It does not have to ask for memory.
    - text: It stays about the same
      why: The words are all still sent, and something else is sent with them.
    - text: It gets noticeably larger
      right: true
      why: Memory is sent on every call too, and the library adds about 1,000 tokens that explain it.

subfolder:
  inline: true
  ask: A Deep Agent has `memory=["/AGENTS.md"]`. There is also a `/shop/AGENTS.md`. The agent reads `/shop/pricing.py`. Which memory is in its next request?
  options:
    - text: The top file, as before
      right: true
      why: deepagents loads the paths in `memory=`, and does not look for others.
    - text: The shop's file, as it is nearer
      why: The convention asks for that, but each program decides whether to do it.
    - text: Both of the files
      why: Some coding agents add a nested file when they enter its folder. Reading a file here changes nothing about memory.

unopened:
  ask: An agent has a skill of 3,000 words, and gets a task that does not need it. How much of that skill is sent?
  options:
    - text: Its entry in the index
      right: true
      why: The entry has its name, description and path. That is how the model knows that the skill exists.
    - text: None of it, because it is not opened
      why: Then the model could never choose it.
    - text: All of it, on the first call
      why: No part of the system message is sent only once.

short_rule:
  ask: Every reply must give prices in rupees. Why is a skill the wrong home for that one line?
  options:
    - text: A skill's body is too costly to send
      why: A body costs only its own length, and this one is a single line.
    - text: The model might reply without opening the skill
      right: true
      why: A body is read only when the model decides that the task needs it.
    - text: Skills can hold steps, but not rules
      why: A body is plain Markdown, and can say anything.

other_name:
  ask: Your repository has a `CLAUDE.md`, and the agent's backend can see it. How do you make it the agent's memory?
  options:
    - text: Do nothing, as deepagents finds it
      why: The library does not search for any file, not even `AGENTS.md`.
    - text: Rename the file to `AGENTS.md`
      why: That name is only a convention. The library does not look for it.
    - text: List its path in `memory=`
      right: true
      why: Any path that you list is loaded, whatever the file is called.

every_call:
  kind: several
  ask: Which of these are sent on every call of the main agent?
  options:
    - text: The system prompt
      right: true
      why: Every system message starts with it.
    - text: The text of each memory file
      right: true
      why: It is added to the system message, whether or not the task needs it.
    - text: The body of each skill
      why: A body is in a file that the model has to ask for.
    - text: The description of each skill
      right: true
      why: The index is part of the system message, so each skill has a small cost on every call.
