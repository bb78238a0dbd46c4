saving:
  inline: true
  ask: The parent delegates the long job instead of doing it. Add up the tokens that both agents send during that run. How does the total change?
  options:
    - text: It falls to less than half
      why: The subagent's requests are not free. It has to read the same files and test reports.
    - text: It stays about the same
      right: true
      why: The same steps are needed, whichever agent takes them. What you save is somewhere else.
    - text: It rises to about double
      why: The parent sends nothing while it waits. It only starts the job and reads the answer.

grid:
  inline: true
  kind: several
  ask: The reviewer's spec has only a name, a description and a system prompt. Which of these does it get from its parent?
  options:
    - text: The memory
      why: "`memory=` applies only to the agent that you pass it to."
    - text: The skill index
      why: Nothing in its spec names a source of skills.
    - text: The tools that you passed in `tools=`
      right: true
      why: A spec with no `tools` key gets all of them, even the dangerous ones.
    - text: The middleware that you passed in `middleware=`
      why: That middleware runs around the parent's own calls. It sees `task`, but not what happens inside it.

across:
  inline: true
  ask: The reviewer lists only `check-plan`. What does it get from this tool call?
  listing: |
    read_file(file_path="/skills/discounts/SKILL.md")
  options:
    - text: "An error: file not found"
      why: That would need a separate backend, and you gave it none.
    - text: "An error: permission denied"
      why: "`skills` only fills an index. It makes no rule about access."
    - text: The complete text of that skill
      right: true
      why: To `read_file`, a skill is a file like any other.

protected:
  inline: true
  ask: The parent has `permissions=[protect]` and the reviewer has `[no_peeking]`. The reviewer writes to `/AGENTS.md`. What happens?
  options:
    - text: The file is overwritten
      right: true
      why: Only the reviewer's list is used, and it has no rule about writing.
    - text: The write is refused with an error
      why: That would be safer, but it would need the parent's rule to apply to this reviewer.
    - text: Only the reviewer's own copy of the file changes
      why: What a subagent writes comes back to its parent.

conversation:
  ask: A traveller tells the planner that they use a wheelchair. Later the planner starts the reviewer with `description="Check the plan in /draft.md."`. Does the reviewer know about the wheelchair?
  options:
    - text: Yes, it is sent the whole conversation
      why: Only a fork continues from its parent's conversation.
    - text: Only if the draft mentions it
      right: true
      why: Its conversation begins with the description and nothing else. Any other fact must be in a file.
    - text: Yes, it is sent a summary
      why: deepagents writes no summary for a subagent. The parent writes the description.

ignored_key:
  kind: line
  ask: This spec raises no error, but one of its lines does nothing. Click it.
  listing: |
    reviewer = {
        "name": "reviewer",
        "description": "Checks a finished plan.",
        "skills": ["/review/"],
        "memory": ["/AGENTS.md"],
        "tools": [],
    }
  answer: 5
  why: A spec has no such key. Memory needs a `MemoryMiddleware` in `middleware`.
  wrong:
    2: The parent passes this name as `subagent_type`.
    3: The parent reads this to decide when to delegate.
    4: This gives the reviewer its own index.
    6: Without this line, the reviewer would get all its parent's tools.
  otherwise: Look at the keys. Which one was never in a spec that worked?

comes_back:
  kind: several
  ask: The reviewer reads its skill, writes `/verdict.md` and replies. What does the parent have afterwards?
  options:
    - text: The reviewer's last message
      right: true
      why: It is the result of the `task` call.
    - text: The skill's body, in its conversation
      why: What a subagent reads stays in the subagent's conversation. That is why you use one.
    - text: The file `/verdict.md`
      right: true
      why: Files are shared in both directions.
    - text: The reviewer's skill, in its index
      why: Each agent's index comes from its own sources.

guard:
  ask: The parent has a `refund` tool, and middleware that blocks any refund over 10,000 rupees. It asks `general-purpose` to refund 50,000. The subagent calls `refund`. What happens?
  options:
    - text: The refund is paid
      right: true
      why: The subagent has the parent's tools, but not the parent's middleware.
    - text: The middleware blocks the refund
      why: Which agent did you give the middleware to, and which agent made the call?
    - text: The subagent has no such tool
      why: The built-in subagent is meant to do any job that its parent can, so it has the same tools.

side_door:
  ask: The reviewer may not read `/skills/**`. It calls `grep` to search all files for "18%". What does it see?
  options:
    - text: The matching line of the skill
      why: A rule about reading covers more than the tool named `read_file`.
    - text: The skill's path only
      why: Even a path would tell the reviewer something about what is in the file.
    - text: No match from any file in that folder
      right: true
      why: The rule also covers `ls`, `glob` and `grep`. They leave out the files that are denied.

fork:
  ask: 'You add `"mode": "fork"` to a reviewer whose spec has `"skills": ["/review/"]`. What happens?'
  options:
    - text: It lists its own skills and the parent's
      why: A fork repeats its parent's system message, so nothing can be added to the index.
    - text: Building the agent raises an error
      right: true
      why: A fork takes its parent's skills. This is one mistake that deepagents reports.
    - text: Its `skills` key is ignored
      why: Many mistakes in a spec give no error, but deepagents checks for this one.
