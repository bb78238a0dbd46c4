refund_cost:
  inline: true
  kind: number
  ask: A plan for Paris takes three model calls, and has nothing to do with refunds. How many times is the refund procedure sent?
  unit: times
  answer: 3
  why: The whole system prompt goes with every call, whatever the task is.
  wrong:
    0: Nothing picks out the parts of a prompt that a task needs.
    1: A model keeps nothing from one call to the next.
  otherwise: Think about what each request has to contain.

all_in_memory:
  inline: true
  ask: You move all 2,000 words out of the system prompt and into a memory file. What happens to each request?
  options:
    - text: It shrinks to the file's path
      why: The model does not have to ask for memory.
    - text: It stays the same size
      why: The words are all still sent, and something is sent with them.
    - text: It gets bigger
      right: true
      why: Memory is sent on every call too, inside a wrapper of its own.

unopened:
  ask: An agent has a skill of 3,000 words, and gets a task that does not need it. What is sent of that skill?
  options:
    - text: Its name, its description and its path
      right: true
      why: That entry in the index is how the model knows the skill is there.
    - text: Nothing at all
      why: The model could then never choose it.
    - text: All of it, on the first call only
      why: No part of the system message is sent just once.

short_rule:
  ask: Every reply must quote prices in rupees. Why is a skill the wrong home for that one line?
  options:
    - text: A skill has to be at least a page long
      why: A skill's body can be any length.
    - text: The model may never open it
      right: true
      why: A body is read only when the model thinks that the task calls for it.
    - text: Skills can hold steps, but not rules
      why: A body is plain Markdown, and can say anything.

other_name:
  ask: Your repository has a `CLAUDE.md`, and the agent's backend can see it. How do you make it the agent's memory?
  options:
    - text: Do nothing, as deepagents finds it
      why: The library searches for no file, not even `AGENTS.md`.
    - text: Rename it `AGENTS.md`, which is required
      why: That name is a convention. The library does not test for it.
    - text: List its path in `memory=`
      right: true
      why: Any path that you list is loaded, and no other.

every_call:
  kind: several
  ask: Which of these are sent on every call of the main agent?
  options:
    - text: The system prompt
      right: true
      why: It opens every system message.
    - text: The text of each memory file
      right: true
      why: It is appended to the system message, wanted or not.
    - text: The body of each skill
      why: A body is a file that the model has to ask for.
    - text: The description of each skill
      right: true
      why: The index is part of the system message, so each skill has a small standing cost.
