trip:
  inline: true
  ask: You seed the skill and ask this planner for two days in Paris. How much of the skill is sent to the model?
  options:
    - text: The whole file, just like a memory file
      why: Then a skill would cost as much as memory, and there would be no reason to have one.
    - text: Nothing at all
      why: The model decides what a task needs. It cannot choose a skill that it has never heard of.
    - text: Its name, description and path
      right: true
      why: That is enough for the model to decide whether it wants the rest.

hurried:
  inline: true
  ask: Step 4 is gone. The agent makes a wrong edit, and replies that it has changed the code. What does deepagents do?
  options:
    - text: It ends the run and returns that reply
      right: true
      why: A reply with no tool call ends a run, whether or not the work is done.
    - text: It runs the tests to check the edit
      why: To deepagents, `run_tests` is a tool like any other. It runs only when the model calls it.
    - text: It raises an error
      why: deepagents does not know what a skill is meant to achieve, so it sees nothing wrong.

chooser:
  ask: A traveller's message fits one of ten skills. What picks that skill?
  options:
    - text: deepagents, by looking for skill names in the message
      why: deepagents does not compare the message with the skills. It sends the same index whatever you ask.
    - text: The model, by reading the descriptions
      right: true
      why: It then calls `read_file`. So a skill with a poor description may never be opened.
    - text: A search, by comparing embeddings
      why: Nothing is embedded or ranked. A body plays no part until the skill is opened.

longer:
  ask: You add 3,000 tokens to the body of a skill. What happens to the cost of a task that does not open it?
  options:
    - text: It stays the same
      right: true
      why: The index has only the name, description and path. None of them changed.
    - text: It rises by 3,000 tokens for each request
      why: That is what would happen if you added the text to memory.
    - text: It rises by 3,000 tokens in the first request
      why: deepagents reads the file before the first request, but reading a file is not sending it.

sequence:
  kind: order
  ask: An agent uses the runbook. Put these events in order.
  options:
    - text: deepagents reads the frontmatter
      why: The index is made from it, before the first call.
    - text: The model is sent the index
      why: There is no index until the sources have been read.
    - text: The model calls `read_file`
      why: The model has to learn the path from somewhere first.
    - text: The body is added to the conversation
      why: The body is the result of a tool call.
    - text: The model calls `run_tests`, as step 1 says
      why: The model cannot follow a step that it has not been sent.

body_count:
  kind: number
  ask: A repair takes nine model calls. In its reply to the first, the model asks for the skill. How many of the nine requests contain the body?
  unit: requests
  answer: 8
  why: The body is in the conversation from the second request on, and the whole conversation is sent each time.
  wrong:
    1: The file is read once. But what happens to a tool's result after that?
    9: The first request was sent before the model had asked.
  otherwise: Work out which request has the body first, and whether the body is ever removed.

broken_path:
  kind: line
  ask: This runs without an error, but the index is empty. Click the line with the bug.
  listing: |
    agent = create_deep_agent(model, tools, skills=["/skills/"])
    path = "/skills/visas/README.md"
    files = {path: create_file_data(text)}
    agent.invoke({"messages": question, "files": files})
  answer: 2
  why: deepagents looks in each folder for a file named `SKILL.md`. No other name works.
  wrong:
    1: This is a list with one source, which is right.
    3: "`create_file_data` is the right way to make a file from text."
    4: "`files` is in the input, beside `messages`, which is right."

belongs:
  kind: several
  ask: Which of these should be a skill, and not memory?
  options:
    - text: The twelve steps to release a new version of the shop
      right: true
      why: It is long, and only one kind of task needs it.
    - text: Never quote a price that is not in the catalog
      why: A rule in a skill reaches the model only in the tasks that open that skill.
    - text: How to rebook a group after a cancelled flight
      right: true
      why: It is needed only sometimes, and a description can say when.
    - text: How to fill in each box of a visa form
      right: true
      why: It is long, and a traveller who needs it will ask about visas.
    - text: This traveller uses a wheelchair
      why: Every plan needs this, and nothing in a request would tell the model to look for it.
