in_the_body:
  inline: true
  ask: One body begins "Always use this skill when a traveller brings a cello". What does that line do for the model's choice of skill?
  options:
    - text: It settles it, as "always" is an order
      why: An order works only on a model that has been sent it.
    - text: It breaks a tie between descriptions
      why: deepagents does not search or rank the skills. It only lists them.
    - text: Nothing at all
      right: true
      why: The model sees a body only after it has chosen to read it.

synonym:
  inline: true
  ask: A description says "refund". The practice model does not open it for "Can you reimburse us?". What does that tell you about a language model?
  options:
    - text: Little, until you run the test on that model
      right: true
      why: The practice model knows no synonyms. A language model may well make the link.
    - text: It will miss that prompt too
      why: The two judges do not choose in the same way.
    - text: It is sure to open the skill
      why: It may know the word and still answer without opening anything.

near_miss:
  kind: several
  ask: Which prompts are useful near misses for a skill that refunds cancelled bookings?
  options:
    - text: Move my booking to next week
      right: true
      why: It is about changing a booking, and needs no refund.
    - text: What is the capital of Peru?
      why: Even a greedy description would leave this alone, so it tests nothing.
    - text: Cancel my trip and pay me back
      why: This one should fire.
    - text: Cancel your newsletter
      right: true
      why: It has the skill's own verb, and another purpose.

misplaced:
  kind: line
  ask: This skill seldom opens. Click the line whose words should move into the description.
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
  why: It says when the skill applies, and the model needs that before it chooses.
  wrong:
    3: This is where the words should go. Which line has them?
    5: This is a step. It matters only once the skill is open.
    7: This says how to finish, and not when to begin.
  otherwise: Look for the line that tells you which tasks belong here.

new_neighbour:
  ask: "`refunds` passes its trigger test. You add a `rebooking` skill, which passes a test of its own. What is left to do?"
  options:
    - text: Nothing, as `refunds` has not changed
      why: Its description is the same, but the index round it is not.
    - text: Run both tests with both skills
      right: true
      why: Descriptions compete, and a collision shows only when both are listed.
    - text: Put `refunds` last, so that it wins ties
      why: The last source wins between two skills of one name. Between two names, the model chooses.

method:
  kind: order
  ask: You want a score that says how a description will do on tomorrow's prompts. Put the work in order.
  options:
    - text: Collect should-fire prompts and near misses
      why: Everything else needs them.
    - text: Set some of the prompts aside
      why: You can only set aside what you have collected.
    - text: Reword the description until the others pass
      why: A prompt that has shaped your wording can no longer be held out.
    - text: Score it on the prompts that you set aside
      why: Look at these before you have finished, and you will write for them too.
