grid:
  inline: true
  kind: several
  ask: Which of the six question marks are a yes?
  options:
    - text: The general-purpose subagent lists `discounts`
      right: true
      why: It stands in for the main agent, so it is given the same sources.
    - text: The general-purpose subagent is sent `/AGENTS.md`
      why: It is described as having its parent's abilities, but memory is not one of them.
    - text: The general-purpose subagent can read `/draft.md`
      right: true
      why: It works on its parent's backend.
    - text: The reviewer lists `discounts`
      why: Nothing in its spec names a source of skills.
    - text: The reviewer is sent `/AGENTS.md`
      why: "`memory=` sets up the agent that you pass it to, and no other."
    - text: The reviewer can read `/draft.md`
      right: true
      why: It has a conversation of its own, but not a backend of its own.

across:
  inline: true
  ask: The reviewer lists only `check-plan`. What does it get from this tool call?
  listing: |
    read_file(file_path="/skills/discounts/SKILL.md")
  options:
    - text: An error, as the file is not found
      why: That would need a separate backend, and you gave it none.
    - text: An error, as permission is denied
      why: "`skills` fills an index. It makes no rule about access."
    - text: The whole text of the skill
      right: true
      why: To `read_file`, a skill is a file like any other.

protected:
  inline: true
  ask: The parent has `permissions=[protect]` and the reviewer has `[no_peeking]`. The reviewer writes to `/AGENTS.md`. What happens?
  options:
    - text: The parent's file is overwritten
      right: true
      why: The reviewer's list is the only one consulted, and nothing in it is about writing.
    - text: It is refused, as both lists apply
      why: That would be the cautious design, but the library never joins two lists.
    - text: Only the reviewer's own copy changes
      why: What a subagent writes comes back to its parent.

conversation:
  ask: A traveller tells the planner that they use a wheelchair. Later the planner starts the reviewer with `description="Check the plan in /draft.md."`. Does the reviewer know about the wheelchair?
  options:
    - text: Yes, it is sent the conversation so far
      why: Only a fork carries on from its parent's conversation.
    - text: No, unless the draft says so
      right: true
      why: Its conversation begins with the description alone. Anything else must be in a file.
    - text: Yes, it is sent a summary of the conversation
      why: The library writes no summary for a subagent. The parent writes the description.

ignored_key:
  kind: line
  ask: This spec raises no error, and one of its lines does nothing. Click it.
  listing: |
    reviewer = {
        "name": "reviewer",
        "description": "Checks a finished plan.",
        "skills": ["/review/"],
        "memory": ["/AGENTS.md"],
        "permissions": [protect],
    }
  answer: 5
  why: A spec has no such key. Memory needs a `MemoryMiddleware` in `middleware`.
  wrong:
    2: The parent passes this name as `subagent_type`.
    3: The parent reads this to decide when to delegate.
    4: This gives the reviewer an index of its own.
    6: This list takes the place of the parent's.
  otherwise: Look at the keys. Which of them did the lesson never put in a spec that worked?

comes_back:
  kind: several
  ask: The reviewer reads its skill, writes `/verdict.md` and replies. What does the parent have afterwards?
  options:
    - text: The reviewer's last message
      right: true
      why: It is the result of the `task` call.
    - text: The skill's body, in its conversation
      why: What a subagent reads stays in the subagent's conversation, which is why you use one.
    - text: The file `/verdict.md`
      right: true
      why: Files are shared in both directions.
    - text: The reviewer's skill, in its index
      why: Each agent's index comes from its own sources.

side_door:
  ask: The reviewer is denied reading `/skills/**`. It calls `grep` for "18%" across all files. What does it see?
  options:
    - text: The line from the discounts skill
      why: A read rule is not only about the tool named `read_file`.
    - text: The skill's path, with no text
      why: A path that gave a match would leak what is in the file.
    - text: No match from anything under `/skills/`
      right: true
      why: The rule covers `ls`, `glob` and `grep` as well, and they leave out what is denied.

fork:
  ask: 'You add `"mode": "fork"` to a reviewer whose spec has `"skills": ["/review/"]`. What happens?'
  options:
    - text: It lists its own skills and the parent's
      why: A fork repeats its parent's system message, so nothing can be added to the index.
    - text: Building the agent raises an error
      right: true
      why: A fork takes its parent's skills, and this is one mistake that the library reports.
    - text: Its `skills` are ignored in silence
      why: Many mistakes in a spec are silent, but the library checks for this one.
