# What the scorecard knows about bloated-prompt.md. The homes are model-labelled, and the tasks are
# model-written.
#
# A section's facts are its list items, and any under `facts`. Its stories and repeats may go.
# `homes` lists every defensible home. `tasks` should open the skill that holds the section.
# `shared` marks the rules that whoever reviews a plan needs too.
sections:
  Role:
    homes: [system prompt]
    facts:
      - You are a travel planner at a trip desk in Delhi.
      - Quote only catalog prices.
      - You are warm and brief, and you are honest about what the desk does not sell.
  Plan format:
    homes: [memory]
    shared: true
  Desk facts:
    homes: [memory, system prompt]
  Refunds:
    homes: [skill]
    tasks:
      - I can't go any more. Can I get my money back?
      - Please cancel my booking.
      - How much do I lose if I call off the trip two weeks before?
      - We want to move our holiday to next month.
  Visas:
    homes: [skill]
    tasks:
      - What papers do I need to be allowed into France?
      - My passport runs out in April. Is that a problem?
      - The consulate turned down my application. What now?
      - Do I need a visa for Japan?
  Reminders:
    homes: [memory, system prompt]
    facts: [Always mention travel insurance.]
  Groups:
    homes: [skill]
    tasks:
      - There are 25 of us from the college. Is there a discount?
      - I'm organising a school trip for forty pupils.
      - How much deposit does our wedding party have to pay?
      - Can we swap one name in our group booking?
  Disruption:
    homes: [skill]
    tasks:
      - My flight is five hours late and I'll miss my connection.
      - My suitcase didn't come off the plane.
      - We're stuck at the airport overnight.
      - The airline has cancelled my flight. What do I do?
  Invoices:
    homes: [skill]
    tasks:
      - Can you bill this to my company?
      - The GST number on our invoice is wrong.
      - Our accounts team needs a bill with the purchase order number.
      - When does our firm have to pay for last week's booking?
  Complaints:
    homes: [skill]
    tasks:
      - The hotel was filthy and I want something done about it.
      - I'd like to make a complaint about our guide.
      - A customer has left us a one-star review.
      - I'm very unhappy with the service we got.
  Review checklist:
    homes: [subagent]
  Final warnings:
    homes: []

# Kinds of task that no skill's description should claim.
ordinary:
  - Plan a trip
  - Use for every request
