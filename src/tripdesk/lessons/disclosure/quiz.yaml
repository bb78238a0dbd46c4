unread:
  inline: true
  ask: The model reads this skill's `SKILL.md`, and nothing else yet. How much of `references/schools.md` is in its next request?
  options:
    - text: The whole text
      why: "`read_file` returns one file, and deepagents adds no others."
    - text: A preview of its first few lines
      why: Nothing has opened that file, so there is nothing to preview.
    - text: Its path
      right: true
      why: The body names the file. Its text takes another `read_file`.

few:
  inline: true
  ask: A desk has just two runbooks, of six steps each. Which way sends fewer tokens?
  options:
    - text: Pasting both into the system prompt
      right: true
      why: Two short bodies are smaller than the wrapper that explains skills to the model.
    - text: Keeping both as skills
      why: The index does not come alone. Something has to tell the model how to use it.
    - text: They cost about the same
      why: One way sends two short bodies. The other sends an index and a much longer wrapper.

levels:
  kind: order
  ask: A wedding party asks for a quote. In what order do these reach the model?
  options:
    - text: The description of `group-quote`
      why: It is in the index from the first call.
    - text: The step that names `references/weddings.md`
      why: The model reads a body only after its description fits.
    - text: The deposit for a wedding
      why: Only the body says that the wedding terms exist.

resent:
  kind: number
  ask: A task takes five calls. The reply to the first opens a skill. How many of the five requests hold its body?
  unit: requests
  answer: 4
  why: The body arrives in the second request, and stays in the conversation from then on.
  wrong:
    1: It is read once, but a model keeps nothing between calls.
    5: The first request was sent before the model chose.
  otherwise: Find the first request that can hold it, and ask when it leaves.

silent_pin:
  kind: line
  ask: The skill `group-quote` is in the index, but its body is not in the first request. Which line has the bug?
  listing: |
    agent = create_deep_agent(model, skills=["/skills/"])
    inputs = {"messages": "Thirty of us are going to Paris."}
    inputs["files"] = seed(group_quote)
    inputs["pinned_skills"] = ["/skills/group-quote/"]
  answer: 4
  why: A pin takes the skill's name. Anything else, its path included, is ignored.
  wrong:
    1: The skill is listed, so the source is right.
    2: A pin works whatever the message says.
    3: The skill is listed, so its file was seeded.

sdk:
  kind: several
  ask: Which of these does `create_deep_agent(model, skills=["/a/", "/b/"])` do by itself?
  options:
    - text: It also lists the skills in `.deepagents/skills/`
      why: The command-line tool scans that folder. The SDK has only your list.
    - text: It lists one `refunds` skill when both sources have one
      right: true
      why: The one in the last source replaces the other.
    - text: It runs a skill's scripts when the model opens the skill
      why: Opening a skill reads one file. The default backend runs nothing.
    - text: It saves a huge tool result as a file, and sends a preview
      right: true
      why: Offloading comes with the file tools.
    - text: It treats a message that begins `/skill:` as a command
      why: That is the command-line tool. In the SDK, you pass `pinned_skills` yourself.

reload:
  ask: A thread began yesterday. Today you edit both the description and the steps of a skill on disk. On that thread, the model now opens the skill. What does it see?
  options:
    - text: The old description and the old steps
      why: The thread saved what it needed to list the skill, and no more.
    - text: The old description and the new steps
      right: true
      why: The index was saved on the first turn, but `read_file` goes to the backend each time.
    - text: The new description and the new steps
      why: The sources are not scanned again on every turn.
