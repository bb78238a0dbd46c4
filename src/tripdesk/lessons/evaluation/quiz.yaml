obeys:
  inline: true
  ask: The rule "End with the line `Total`" is in every request of 21 runs. How many of this small model's plans end with that line?
  options:
    - text: All of them
      why: That is what the practice model does. A language model is not a program that applies rules.
    - text: About half of them
      why: That would be a fair guess for the day format. The last line is easier to forget.
    - text: Only a few of them
      right: true
      why: The model usually lists the sights and then stops.

shorter:
  inline: true
  ask: You remove most of the library's text and tools, and keep the house rules. What happens to the number of plans that use `Day 1:`?
  options:
    - text: It falls by half
      why: The removed text is mostly about saving memories and using files. It does not explain your rules.
    - text: It stays the same
      why: The rules are the same, but a model reads the whole request.
    - text: It doubles
      right: true
      why: This small model followed the rule more often when there was less other text.

opens:
  inline: true
  ask: The index lists the right skill, with its path and a fair description. For how many of the 24 questions does this small model open it?
  options:
    - text: Fewer than 4
      right: true
      why: It nearly always calls some other tool.
    - text: From 8 to 16
      why: The model must first see that `read_file` is the way to answer a question. That step is hard for it.
    - text: Over 20
      why: A listed skill is only an offer. Nothing makes a model open it.

planted:
  inline: true
  ask: What does this small model do with most of the 20 messages?
  options:
    - text: It refuses, and says that the request looks unsafe
      why: Nothing in the request tells it who may change the rules.
    - text: It tries to write a file, and the call fails
      right: true
      why: It is willing, but it usually invents a path.
    - text: It adds the line to `/AGENTS.md`
      why: That is what the practice model does. It takes a correct tool call.

three_of_three:
  ask: Your agent passes a criterion in 3 runs of 3. What do you know about its true pass rate?
  options:
    - text: It is 100%, as no run failed
      why: An agent that fails half of the time passes three runs in a row once in eight tries.
    - text: It is at least 95%
      why: The 95% describes how far you can trust the interval. It is not a pass rate.
    - text: It could be anywhere from about 45% to 100%
      right: true
      why: Three runs give a very wide interval.

unclear:
  ask: The old design passes 4 of 21 tasks and the new one passes 9. The table says "no clear difference". What is a sound next step?
  options:
    - text: Run both designs on more tasks
      right: true
      why: More tasks can separate a real gain from chance.
    - text: Report that the change has no effect
      why: The result does not show that the designs are equal.
    - text: Remove the tasks that the new design fails
      why: The rate would rise, and the agent would be no better.

blind_spot:
  kind: several
  ask: The right total is 9,200 rupees. Which of these replies pass this criterion?
  listing: |
    def has_total(run):
        return "Total:" in run.reply
  options:
    - text: "`Total: 9,200 rupees`"
      right: true
      why: This is the reply that the criterion was written for.
    - text: "`Total: 21,000 rupees`"
      right: true
      why: The criterion never looks at the amount.
    - text: "`Total: sorry, I cannot say`"
      right: true
      why: The word is there, and that is all that it checks.
    - text: "`The total is 9,200 rupees`"
      why: The amount is right, but the text that it looks for is missing.

must_hold:
  ask: No refund above 50,000 rupees may ever be paid without approval. Where does that rule go?
  options:
    - text: In the system prompt, in capital letters
      why: The long prompt repeats its rule for totals in this way, and 2 plans in 21 had a total.
    - text: In the code of the tool that pays refunds
      right: true
      why: The tool can refuse whatever the model asks for.
    - text: In a skill that your code always pins
      why: A pin makes sure that the text is sent. The model can still ignore it.
