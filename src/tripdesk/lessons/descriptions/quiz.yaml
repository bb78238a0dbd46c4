in_the_body:
  inline: true
  ask: One skill's body begins "Always use this skill when a traveller brings a cello". How does that line affect the model's choice of skill?
  options:
    - text: It forces the choice
      why: An order works only after it is sent to the model, and a body is not sent until the skill is opened.
    - text: It decides the choice only when two descriptions fit equally well
      why: deepagents does not search or rank the skills. It only lists them.
    - text: It has no effect on the choice
      right: true
      why: The model sees a body only after it has chosen to read it.

synonym:
  inline: true
  ask: A description says "refund". The embedding judge opens it for "Can you reimburse us?". What do you now know about your language model?
  options:
    - text: You must still run the test on it to find out
      right: true
      why: The judge shows that the two texts are close in meaning. It does not show what another model will do.
    - text: It will miss that prompt, unless you add the word "reimburse"
      why: A language model knows that the two words are related, so a list of synonyms only costs tokens.
    - text: It will open the skill too
      why: It may understand the prompt and still answer without opening anything.

near_miss:
  kind: several
  ask: Which prompts are useful near misses for a skill that refunds cancelled bookings?
  options:
    - text: Move my booking to next week
      right: true
      why: It is about changing a booking, and needs no refund.
    - text: What is the capital of Peru?
      why: Even a greedy description would not open for this, so it tests nothing.
    - text: Cancel my trip and pay me back
      why: This one should open the skill, so it is not a near miss.
    - text: Cancel your newsletter
      right: true
      why: It cancels something, and has another purpose.
    - text: How do I pay for the rest of my booking?
      right: true
      why: It is about money and a booking, but the money goes the other way.

misplaced:
  kind: line
  ask: This skill seldom opens. Click the line that should move into the description.
  caption: /skills/name-correction/SKILL.md
  listing: |
    ---
    name: name-correction
    description: A procedure for the ticketing team.
    ---
    Get the airline's waiver code before touching the record.
    This is for a ticket whose name is misspelt.
    Reissue, then check that the seats are still there.
  answer: 6
  why: It says when the skill applies, and the model needs to know that before it chooses.
  wrong:
    3: This is where the information should go. Which line has it now?
    5: This is a step. It matters only after the skill is open.
    7: This says how to finish, not when to begin.
  otherwise: Look for the line that tells you which tasks this skill is for.

new_neighbour:
  ask: "`refunds` passes its trigger test. You add a `rebooking` skill, which passes a test of its own. What should you do next?"
  options:
    - text: Release them, because each has passed
      why: The description of `refunds` is the same, but it now competes with another one.
    - text: Test both skills together
      right: true
      why: Descriptions compete, and a collision shows only when both are in the index.
    - text: List `refunds` last, so that it wins a tie
      why: The last source wins only between two skills with the same name. Otherwise the model chooses.

method:
  kind: order
  ask: You want a score that predicts how a description will do on new prompts. Put the work in order.
  options:
    - text: Collect should-fire prompts and near misses
      why: Every other step needs them.
    - text: Set some of the prompts aside
      why: You can only set aside what you have collected.
    - text: Reword the description until the others pass
      why: A prompt that has shaped your wording can no longer be held out.
    - text: Score it on the prompts that you set aside
      why: If you look at these before you have finished, you will write for them too.
