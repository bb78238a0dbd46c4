trip:
  inline: true
  ask: You seed the skill and ask this planner for two days in Paris. How much of the skill is the model sent?
  options:
    - text: All of it, as with memory
      why: Then a skill would cost as much as memory, and there would be no point in it.
    - text: None of it, as the task is not about tests
      why: Only the model judges what a task is about, and it cannot choose what it has never heard of.
    - text: Its name, description and path
      right: true
      why: That is enough for the model to decide whether it wants the rest.

hurried:
  inline: true
  ask: Step 4 is gone. The agent makes a wrong edit, then replies that it has changed the code. What does deepagents do?
  options:
    - text: It ends the run as usual
      right: true
      why: A reply with no tool call ends a run, whatever state the work is in.
    - text: It runs the tests to check the edit
      why: To the library, `run_tests` is a tool like any other. It runs when the model asks.
    - text: It sends the model back to the skill
      why: The library keeps no track of what a skill is meant to achieve.

chooser:
  ask: What decides that a skill's body is opened?
  options:
    - text: deepagents, by searching the task for the skill's name
      why: The library never reads the task. It sends the same index whatever you ask.
    - text: The model, by reading the index and calling `read_file`
      right: true
      why: So the description is all that stands between a task and the skill.
    - text: An embedding search over the bodies of all the skills
      why: Nothing is embedded or ranked, and a body plays no part until it is open.

sequence:
  kind: order
  ask: Put the life of a skill in order.
  options:
    - text: deepagents reads the frontmatter
      why: The index is made from it, before the first call.
    - text: The model is sent the index
      why: There is no index until the sources have been read.
    - text: The model calls `read_file`
      why: The model has to learn the path from somewhere first.
    - text: The body joins the conversation
      why: The body is the result of a tool call.
    - text: The model calls `run_tests`, as step 1 says
      why: The model cannot follow a step that it has not been sent.

body_count:
  kind: number
  ask: A repair takes nine model calls. In its reply to the first, the model asks for the skill. How many of the nine requests carry the body?
  unit: requests
  answer: 8
  why: The body is in the conversation from the second request on, and the whole conversation is sent each time.
  wrong:
    1: The file is read once. What becomes of a tool's result after that?
    9: The first request was sent before the model had asked.
  otherwise: Work out which request has the body first, and whether it ever leaves.

broken_path:
  kind: line
  ask: This runs without an error, and the index is empty. Click the line to mend.
  listing: |
    agent = create_deep_agent(model, tools, skills=["/skills/"])
    path = "/skills/visas/README.md"
    files = {path: create_file_data(text)}
    agent.invoke({"messages": question, "files": files})
  answer: 2
  why: deepagents looks in each folder for a file named `SKILL.md`, and for no other.
  wrong:
    1: This is a list with one source, as it should be.
    3: The text is wrapped as it should be.
    4: "`files` is in the input, beside `messages`, where it belongs."

belongs:
  kind: several
  ask: Which of these should be a skill, and not memory?
  options:
    - text: The twelve steps to release a new version of the shop
      right: true
      why: It is long, and only one kind of task needs it.
    - text: Never quote a price that is not in the catalog
      why: A rule in a skill binds only the tasks that happen to open it.
    - text: How to rebook a group after a cancelled flight
      right: true
      why: It is needed now and then, and a description can say when.
    - text: This traveller uses a wheelchair
      why: Every plan needs this, and nothing in a task would prompt the model to look for it.
