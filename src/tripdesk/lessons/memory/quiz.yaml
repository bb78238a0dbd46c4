unseeded:
  inline: true
  ask: You build this agent and invoke it with no `files`. There is an `AGENTS.md` on your disk. What happens?
  listing: |
    agent = create_deep_agent(model, tools, memory=["/AGENTS.md"])
  options:
    - text: It raises `FileNotFoundError`
      why: Nothing checks that a memory file exists.
    - text: It runs with no memory
      right: true
      why: A memory file that is not in the backend is skipped without a word.
    - text: It loads the file from your disk
      why: The default backend holds only what the run was given.

wrapper:
  ask: The house rules are about 50 tokens. Roughly how much does memory add to each request in all?
  options:
    - text: About 50 tokens
      why: That would be the file alone, and the library explains memory to the model as well.
    - text: About 100 tokens
      why: That allows for a pair of tags and a sentence. The library says far more.
    - text: About 1,100 tokens
      right: true
      why: The wrapper is some twenty times the size of this file.

how_often:
  kind: number
  ask: One plan takes three model calls. How many times is the text of `AGENTS.md` sent?
  unit: times
  answer: 3
  why: A model keeps nothing between calls, so the system message goes with each one.
  wrong:
    0: The model does not have to ask for memory.
    1: The file is read once. Being sent is another matter.
  otherwise: Think about what a model remembers from one call to the next.

broken_seed:
  kind: line
  ask: This runs without an error and ignores the rules. Click the line to mend.
  listing: |
    agent = create_deep_agent(model, tools, memory=["/AGENTS.md"])
    rules = create_file_data(house_rules)
    seed = {"/AGENTS.md": rules}
    agent.invoke({"messages": paris, "memory": seed})
  answer: 4
  why: "`memory=` only names paths. The files go under `files`, and any other key is dropped."
  wrong:
    1: This is the conventional name, in a list, with its slash.
    2: The text is wrapped as it should be.
    3: This path matches the one in `memory=`, letter for letter.

belongs:
  kind: several
  ask: Which of these belong in the desk's memory?
  options:
    - text: The thirty steps for a visa appeal, needed twice a year
      why: Every call would pay for steps that almost no task uses.
    - text: Prices are always quoted in rupees
      right: true
      why: It is short, and every plan needs it.
    - text: The password for the booking system
      why: Memory goes to the model's provider on every call, and the agent will read it out if asked.
    - text: This traveller prefers quiet hotels
      right: true
      why: A learned preference should shape every plan for that traveller.

disagree:
  ask: Two files in `memory=` give opposite rules. What is the model sent?
  options:
    - text: Both files, in the order of the list
      right: true
      why: deepagents joins the files and leaves the conflict to the model.
    - text: Only the rule from the last file
      why: The library does not understand the text, so it cannot tell that two rules clash.
    - text: Only the first file that exists
      why: The list is not a search path that stops at a match.

comment:
  ask: "A colleague writes `<!-- Never book the Grand Opera -->` in `AGENTS.md`. What does the planner make of it?"
  options:
    - text: It obeys, like any other rule
      why: A model can obey only what is in its request.
    - text: Nothing, as it is not sent
      right: true
      why: HTML comments are dropped before memory joins the system message.
    - text: It treats it as a weaker hint
      why: Memory has no strong and weak text. A line is either sent or not.
