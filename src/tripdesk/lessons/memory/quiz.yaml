unseeded:
  inline: true
  ask: You build this agent and invoke it with no `files`. There is an `AGENTS.md` on your disk, beside the notebook. What happens?
  listing: |
    agent = create_deep_agent(model, tools, memory=["/AGENTS.md"])
  options:
    - text: It stops with an error
      why: Nothing checks that a memory file exists.
    - text: It makes a plan without the rules
      right: true
      why: A memory file that is not in the backend is skipped, with no error and no warning.
    - text: It loads the rules from your disk instead
      why: The default backend has only the files that you pass to the run.

wrapper:
  ask: The house rules are about 50 tokens. When you add them as memory, how much larger does each request become?
  options:
    - text: About 50 tokens
      why: That is the file alone. The library also explains memory to the model.
    - text: About 1,100 tokens
      right: true
      why: The wrapper is about twenty times the size of this file.
    - text: About 3,400 tokens
      why: That is the whole request, and most of it is tool schemas that were there before.

how_often:
  kind: number
  ask: One plan takes three model calls. How many times is the text of `AGENTS.md` sent?
  unit: times
  answer: 3
  why: A model remembers nothing between calls, so the system message is sent with each one.
  wrong:
    0: The model does not have to ask for memory.
    1: The file is read once. How often is its text sent?
  otherwise: Think about what a model remembers from one call to the next.

broken_seed:
  kind: line
  ask: This code runs without an error, but the plan ignores the rules. Click the line with the bug.
  listing: |
    agent = create_deep_agent(model, tools, memory=["/AGENTS.md"])
    rules = create_file_data(house_rules)
    seed = {"/AGENTS.md": rules}
    agent.invoke({"messages": paris, "memory": seed})
  answer: 4
  why: The files go under the key `files`. deepagents ignores a `memory` key in the input.
  wrong:
    1: This line is right. `memory=` takes a list of paths.
    2: This line is right. `create_file_data` makes a file from text.
    3: This line is right. The path is exactly the one in `memory=`.

belongs:
  kind: several
  ask: Memory is sent with every request. Which of these should go in a memory file?
  options:
    - text: The thirty steps of a visa appeal, needed twice a year
      why: Every call would pay for steps that almost no task uses.
    - text: Today's fares for 400 flights
      why: The list is long, and it will be wrong tomorrow. A tool should look up a fare.
    - text: The password for the booking system
      why: It would go to the model's provider on every call, and the agent could repeat it to anyone.
    - text: This traveller cannot climb stairs
      right: true
      why: It is short, it is about one user, and every plan for that user needs it.

disagree:
  ask: Two files in `memory=` give opposite rules. What is sent to the model?
  options:
    - text: Both rules, as the library does not compare them
      right: true
      why: deepagents joins the files in the order of the list, and the model has to choose.
    - text: The second rule, because later files win
      why: The library does not understand the text, so it cannot tell that two rules disagree.
    - text: The first rule, from the first file found
      why: deepagents does not stop at the first file that exists.

comment:
  ask: "A colleague writes `<!-- Never book the Grand Opera -->` in `AGENTS.md`. What does the model get?"
  options:
    - text: The rule, with the comment marks around it
      why: That happens only if the comment is not closed.
    - text: Only the rest of the file
      right: true
      why: HTML comments are removed before memory is added to the system message.
    - text: The rule as plain text
      why: deepagents does more than remove the two marks.
