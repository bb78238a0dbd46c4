biggest:
  inline: true
  ask: The planner has a one-line system prompt and gets a one-line message. What fills most of its first request?
  options:
    - text: The desk's whole catalog
      why: The catalog stays behind its tool. The model sees only what a search returns.
    - text: Descriptions of its tools
      right: true
      why: deepagents offers eight tools beside yours, and describes each one at length.
    - text: A long hidden system prompt
      why: Here deepagents adds nothing to your system prompt.

calls:
  kind: number
  ask: An agent calls one tool, then another, and then replies. How many calls did it make to the model?
  unit: calls
  answer: 3
  why: One call chooses each tool, and a last one writes the reply.
  wrong:
    1: That is how often you called `invoke`. The model has to see each result.
    2: That counts the tools. Who wrote the reply?

second_request:
  kind: several
  ask: The model has asked for `search_travel`, and the tool has run. What is in the second request?
  options:
    - text: The system prompt
      right: true
      why: The model keeps nothing, so it is sent again.
    - text: The Python source of `search_travel`
      why: A model gets a tool's schema, and never its code.
    - text: The tool's result
      right: true
      why: It is added to the end of the conversation.
    - text: The schemas of the tools that were not used
      right: true
      why: Every tool is offered on every call.

real_model:
  ask: You swap the practice model for a real one. Which of these stays the same?
  options:
    - text: The wording of the final reply
      why: The reply is the model's own work.
    - text: The number of calls it takes
      why: The model decides when to use a tool and when to stop.
    - text: What the first request says
      right: true
      why: deepagents builds it before any model has had a turn.
