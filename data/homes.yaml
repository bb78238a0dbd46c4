# Lesson 1's items to sort. The homes are model-labelled. Any home that is not under `not` is
# accepted, and each one under it says why it is a poor fit.
role:
  text: You are a travel planner at a trip desk in Delhi.
  not:
    memory: It says who the agent is, and should not change when somebody edits a file.
    skill: The model would have no role until it chose to open one.
    nowhere: The model cannot guess what it is for.
commas:
  text: Prices have thousands commas. The accounts team often changes this rule.
  not:
    system prompt: It would work, but the accounts team would need a developer for each change.
    skill: Every plan has prices, and nothing in a task would make the model open it.
    nowhere: Without the rule, the model picks a format of its own.
visa_appeal:
  text: The thirty steps of a visa appeal, needed twice a year.
  not:
    system prompt: Every call would pay for steps that almost no task uses.
    memory: Memory is sent on every call too, so nothing would be saved.
    nowhere: Twice a year the agent needs them, and cannot make them up.
password:
  text: The password for the airline's booking portal.
  not:
    system prompt: It would go to the model's provider on every call, and can be read out.
    memory: Anyone can ask the agent what is in its memory.
    skill: Anyone can ask the agent to open a skill. Only a tool's code needs the secret.
quiet_hotels:
  text: This traveller prefers quiet hotels, as we learned last week.
  not:
    system prompt: You would have to build another agent for each traveller.
    skill: A preference should affect every plan, whether or not the task mentions it.
    nowhere: The traveller would have to say it again each time.
tone:
  text: Be warm and brief.
  not:
    skill: It affects every reply, and it is shorter than a skill's description.
    nowhere: If you want a tone, you have to ask for it.
fares:
  text: Today's fare for each of 400 flights.
  not:
    system prompt: It is long, and wrong by tomorrow. Something has to look it up.
    memory: It is long, and wrong by tomorrow. Something has to look it up.
    skill: A skill may say how to find a fare, but a copy of the fares goes out of date.
invoice:
  text: A two-page template for company invoices.
  not:
    system prompt: It is long, and most travellers are not companies.
    memory: It is about this project, but few tasks need it.
    nowhere: The agent would invent a layout of its own.
pytest:
  text: This repository uses pytest. The next one that the agent works on may not.
  not:
    system prompt: It is a fact about one repository, so it should be kept with that code.
    nowhere: The agent would have to work it out again for each fix.
story:
  text: Why we added the comma rule, in three paragraphs.
  not:
    system prompt: The model needs the rule. The story is for your colleagues.
    memory: Every call would pay for it, and the model needs only the rule.
    skill: No task would need it, and its description would still be sent.
storm:
  text: What to do for a stranded traveller. Twelve steps, rare and urgent.
  not:
    system prompt: Urgent is not the same as frequent. Opening a file takes one call.
    memory: Urgent is not the same as frequent. Opening a file takes one call.
    nowhere: This is the worst moment for the model to improvise.
cities:
  text: The desk sells Paris, Tokyo and Istanbul, and no other city.
  not:
    skill: Any task may name a city, and the line is shorter than a description of it.
