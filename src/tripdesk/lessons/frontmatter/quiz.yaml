mismatch:
  inline: true
  ask: This name is not the name of its folder. What does deepagents do?
  caption: /skills/refunds/SKILL.md
  listing: |
    ---
    name: money-back
    description: Use when a traveller wants money back.
    ---
  options:
    - text: It leaves the skill out of the index
      why: A stricter tool might do that. deepagents does not skip a skill for breaking the rules on names.
    - text: It lists the skill as `refunds`
      why: The folder gives the skill its path. It does not correct the frontmatter.
    - text: It lists the skill as `money-back`
      right: true
      why: The file breaks the specification, and deepagents only logs a warning.

allowed:
  inline: true
  ask: "The model opens a skill that has `allowed-tools: read_file ls`, and then calls `write_file`. What happens?"
  options:
    - text: The call runs and the file is written
      right: true
      why: deepagents never compares a tool call with that list.
    - text: The call returns an error
      why: The field's name suggests that, but deepagents does not enforce the list.
    - text: The run pauses until you approve the call
      why: You set up approval in code. A skill's file cannot ask for it.

limits:
  kind: order
  ask: Put these fields in order of their limits, from the shortest to the longest.
  options:
    - text: "`name`"
      why: Its limit is 64 characters. It is also the name of a folder.
    - text: "`compatibility`"
      why: Its limit is 500 characters, for a note on what the skill needs.
    - text: "`description`"
      why: Its limit is 1,024 characters, to say what the skill does and when to use it.

long_name:
  ask: A skill's name has 70 characters, and matches its folder. What goes into the index?
  options:
    - text: Nothing about this skill
      why: The name is invalid, but deepagents only logs a warning about it.
    - text: The name at full length
      right: true
      why: The specification allows 64 characters. deepagents logs a warning, and keeps the whole name.
    - text: The name, cut to 64 characters
      why: deepagents cuts `description` and `compatibility`, but never `name`.

long_description:
  kind: number
  ask: A description has 1,025 characters. How many of them is the model sent?
  unit: characters
  answer: 1024
  why: The file is invalid by one character. deepagents warns, drops that character and lists the skill.
  wrong:
    0: The specification rejects the file, but deepagents does not skip it.
    64: That is the limit for `name`.
    500: That is the limit for `compatibility`.
    1025: A name that is too long is kept whole. A description is not.
  otherwise: deepagents keeps as much as the specification allows.

underscore:
  kind: line
  ask: deepagents lists this skill, and the specification rejects it. Click the line that needs fixing.
  caption: /skills/pdf-extraction/SKILL.md
  listing: |
    ---
    description: Read the text of a PDF. Use when a traveller sends an e-ticket.
    license: MIT
    name: pdf_extraction
    allowed-tools: read_file
    ---
  answer: 4
  why: It breaks two rules. A name must have no underscores, and it must equal the name of its folder.
  wrong:
    2: Fields may come in any order, and a description may have capitals and hyphens.
    3: That is how the specification spells this field.
    5: The name of a tool may have an underscore.
  otherwise: The dashes only mark where the frontmatter begins and ends.

colon:
  kind: line
  ask: This skill is not in the index. Click the line that needs fixing.
  caption: /skills/check-in/SKILL.md
  listing: |
    ---
    name: check-in
    description: Check a traveller in. Use after 06:00 on the day of a flight.
    license: "Proprietary: see LICENSE.txt"
    compatibility: Needs two things: a browser and a printer
    ---
  answer: 5
  why: A colon and a space in an unquoted value is not valid YAML. One bad line makes deepagents skip the whole skill, even if the field is optional.
  wrong:
    2: A single hyphen is allowed, and the name matches the folder.
    3: A colon with no space after it is ordinary text.
    4: Inside quotes, a colon is ordinary text.
  otherwise: The dashes only mark where the frontmatter begins and ends.

hash:
  kind: line
  ask: This skill loads with no warning, but part of a value never reaches the model. Click its line.
  caption: /skills/kiosk/SKILL.md
  listing: |
    ---
    name: kiosk
    compatibility: Needs the C# kiosk client
    description: Restart a kiosk. Use when error #12 is on its screen.
    license: "Desk licence #4"
    ---
  answer: 4
  why: A space and a `#` begin a comment, so the description ends at "error".
  wrong:
    2: This name is valid, and is sent whole.
    3: A `#` with no space before it is ordinary text.
    5: Inside quotes, a `#` is ordinary text.
  otherwise: The dashes only mark where the frontmatter begins and ends.

up_front:
  kind: several
  ask: A skill has all six fields and is never opened. Which of these are sent with every request?
  options:
    - text: "`license`"
      right: true
      why: It follows the description in the index.
    - text: "`compatibility`"
      right: true
      why: It is on the same line of the index as the description.
    - text: "`metadata`"
      why: deepagents keeps it for code to read, and leaves it out of the index.
    - text: "`allowed-tools`"
      right: true
      why: It has a line of its own in the index, though nothing enforces it.
    - text: The first heading of the body
      why: No part of the body is sent until the model reads the file.

validator:
  ask: The validator skills-ref says that your skill is valid. What can you conclude?
  options:
    - text: deepagents will load it without crashing
      why: An impossible date with no quotes passes the validator, and makes deepagents crash.
    - text: The model gets the description as you typed it
      why: A space and a `#` start a comment. The file is still valid, and the rest of the line is lost.
    - text: Its name follows the rules and matches its folder
      right: true
      why: The validator checks the rules on names and lengths. It does not run deepagents.
