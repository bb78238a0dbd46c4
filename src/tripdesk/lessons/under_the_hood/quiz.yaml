peek:
  inline: true
  ask: What is in the system message when `peek` sees it?
  listing: |
    create_deep_agent(model, system_prompt=..., memory=[...], skills=[...], middleware=[peek])
  options:
    - text: Your system prompt and nothing else
      right: true
      why: Your middleware runs before the two that add the index and memory.
    - text: Your prompt and the skill index
      why: That would be true if the skills middleware ran before yours.
    - text: Your prompt, the index and memory
      why: It is the last argument, but the order of keyword arguments means nothing.

plain:
  inline: true
  ask: A traveller asks this plain agent for a refund. How far does it get with the `refunds` skill?
  listing: |
    create_agent(model, middleware=[SkillsMiddleware(backend=backend, sources=["/skills/"])])
  options:
    - text: It reads the body and follows it
      why: Think about how a body reaches the model, and what supplies that.
    - text: It lists the skill but cannot open it
      right: true
      why: The middleware writes the index. `read_file` comes from another one.
    - text: It never lists the skill
      why: Listing skills needs nothing from `create_deep_agent`.

biggest:
  inline: true
  ask: Which is the largest part of the planner's first request?
  options:
    - text: Memory and the skill index
      why: They are three rules and one description.
    - text: The two wrappers
      why: They are over a third of it, and still not the largest part.
    - text: The tool schemas
      right: true
      why: You gave it two tools, and the library added eight more.

order:
  kind: order
  ask: In what order does a request pass through these?
  options:
    - text: "`FilesystemMiddleware`"
      why: The file tools are set up before anything else.
    - text: New middleware of your own
      why: Yours follows the library's core.
    - text: "`SkillsMiddleware`"
      why: The index is added after your middleware has run.
    - text: "`MemoryMiddleware`"
      why: Memory changes most often, so it is added last.

replaced:
  ask: Which memory files is the model sent?
  listing: |
    mine = MemoryMiddleware(backend=backend, sources=["/traveller.md"])
    create_deep_agent(model, backend=backend, memory=["/AGENTS.md"], middleware=[mine])
  options:
    - text: Both of them
      why: That would take two pieces of middleware with one name.
    - text: Only `/traveller.md`
      right: true
      why: Yours replaces the one that `memory=` made, paths and all, and nothing warns you.
    - text: Only `/AGENTS.md`
      why: The argument makes a default, and a default can be replaced.

scripted:
  kind: several
  ask: Which of these can a test with a scripted model show?
  options:
    - text: A permission refuses a write
      right: true
      why: The script makes the call, and the real tool refuses it.
    - text: A description makes a model open the skill
      why: The script opens it whatever the description says.
    - text: A rule in memory is obeyed
      why: The test can show that the rule was sent. The replies are the ones that you wrote.
    - text: Short wrappers give replies that are as good
      why: You wrote the replies. Only a real model on real tasks can show that.
