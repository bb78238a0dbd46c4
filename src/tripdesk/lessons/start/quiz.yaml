biggest:
  inline: true
  ask: The planner has a one-line system prompt, and it gets a one-line message. What fills most of its first request?
  options:
    - text: The prices in the desk's catalog
      why: The catalog is not sent. The model sees only what a search returns.
    - text: The descriptions of its tools
      right: true
      why: deepagents adds eight tools to your two, and describes each one in detail.
    - text: A hidden system prompt
      why: For this model, deepagents adds nothing to your system prompt.

calls:
  kind: number
  ask: An agent calls one tool, reads the result, calls another tool, and then replies. How many calls did it make to the model?
  unit: calls
  answer: 3
  why: One call chooses each tool, and a last call writes the reply.
  wrong:
    1: That is how often you called `invoke`. The model has to see each result.
    2: That counts the tools. Who wrote the reply?
  otherwise: Follow the loop in the diagram, and count each time that it reaches the model.

second_request:
  kind: several
  ask: The model has asked for `search_travel`, and the tool has run. What is in the second request?
  options:
    - text: The system prompt
      right: true
      why: The model remembers nothing, so the prompt is sent again.
    - text: The traveller's message
      right: true
      why: The whole conversation is sent with each call.
    - text: The tool's result
      right: true
      why: It is added to the end of the conversation.
    - text: The schemas of the tools that were not used
      right: true
      why: The model may need any of them next, so they are offered again.

docstring:
  ask: A language model often calls your tool for the wrong kind of question. Which edit to the function can the model see?
  options:
    - text: A comment above the `def` line
      why: Comments stay in your source code, which is not sent.
    - text: Clearer names for its local variables
      why: The model gets the names of the arguments, and nothing from the body.
    - text: A docstring that says when it is useful
      right: true
      why: The docstring becomes the description in the tool's schema.

real_model:
  kind: several
  ask: You replace the practice model with a language model, and change nothing else. Which of these can be different?
  options:
    - text: The number of calls that one task takes
      right: true
      why: The model decides when to use a tool and when to stop.
    - text: The instructions that deepagents adds
      right: true
      why: For some models, a harness profile adds text to the system message.
    - text: Whether your system prompt is sent
      why: deepagents sends your prompt to any model. Whether the model follows it is another question.
    - text: Which computer runs your tools
      why: A model only asks for a tool call. Your own Python program runs the function.
