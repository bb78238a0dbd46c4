# The data that the embedding judge's threshold is set on: `python benchmarks/routing.py --calibrate`.
# Model-written. It shares nothing with the MetaTool benchmark, or with lesson 7's hidden prompts.
- description: Roll back a bad deployment. Use when errors or latency rise after a release.
  prompts: [Checkout has been throwing 500s since we shipped this morning, Put the previous version of the API back, "The last release made everything slow, can we undo it?", I need to revert what went to production an hour ago, Error rate tripled right after the deploy]
- description: Write and check database schema migrations. Use when a table, column or index must change.
  prompts: [We need to store a phone number for each user, Rename the orders table without downtime, "Can you add an index on created_at?", Drop the legacy columns from Postgres safely, Make the email field unique]
- description: Review a pull request for bugs, style and missing tests.
  prompts: ["Could you look over my changes before I merge?", Go through PR 412 and tell me what worries you, "Is this diff good to go?", I want a second pair of eyes on this patch, Check my branch for anything I forgot to test]
- description: Fill in and submit an expense report. Use when an employee paid for something and wants to be paid back.
  prompts: [I bought a monitor for work with my own card, "How do I get reimbursed for the client dinner?", Here are my taxi receipts from the conference, Finance still owes me for last month's parking, Log 40 dollars of office supplies that I paid for]
- description: Request and track time off, including holidays, sick days and parental leave.
  prompts: [I'd like the last week of August off, "How many vacation days have I got left?", I woke up with a fever and can't come in, "Our baby is due in May, what am I entitled to?", Cancel the day off that I booked for Friday]
- description: Reset passwords and unlock accounts. Use when someone cannot sign in.
  prompts: [I'm locked out of my email, It keeps saying my login is wrong, I got a new phone and my two-factor codes are gone, "Forgot my password again, sorry", "Too many attempts, it says to contact an administrator"]
- description: Extract text and tables from PDF files, fill in forms, and merge or split documents.
  prompts: [Pull the figures out of this annual report into a CSV, Combine these three scans into one file, I only need pages 4 to 9 of contract.pdf, Complete the attached application form with my details, Get the words out of this PDF so I can edit them]
- description: Create slide decks. Use when the user wants a presentation, a pitch or speaker notes.
  prompts: [I'm presenting to the board on Monday and have nothing yet, Turn this memo into ten slides, Make a PowerPoint about our third quarter, We need something to show investors, Add notes for what I should say on each slide]
- description: Build and fix spreadsheets with formulas, pivot tables and charts.
  prompts: ["Why does my VLOOKUP return N/A?", Total the sales by region in this workbook, Set up an Excel sheet for my monthly budget, Column D should show the percentage change, Graph these two columns against each other]
- description: Handle a return or an exchange. Use when a customer received an item and does not want to keep it.
  prompts: [These shoes are too small, I'd like to send the lamp back, "Can I swap this for the blue one?", You shipped me the wrong model, "It was a gift and I already have one, what can I do?"]
- description: Track an order and explain shipping delays.
  prompts: ["Where's my parcel?", It was supposed to be here on Tuesday, The tracking page hasn't changed in a week, "When will order 5531 arrive?", It says delivered but there's nothing on my porch]
- description: Dispute a card transaction. Use for charges that the customer does not recognise or that were taken twice.
  prompts: [There's a payment on my statement that I never made, The restaurant billed me two times, I think someone is using my Visa, I want a chargeback, "Who is ACME LTD and why did they take 89 dollars?"]
- description: Estimate mortgage payments and how much a buyer can borrow.
  prompts: ["What house can we afford on 90k a year?", Work out the monthly cost of a 300000 loan over 25 years, "Would a bigger deposit lower what we pay?", Compare a fixed and a variable rate for our first home, "How much would the bank lend me for a flat?"]
- description: Book, move or cancel an appointment at the clinic.
  prompts: [I need to see a doctor this week, "Can't make Thursday at 3, is there anything later?", "Does Dr Rao have a free slot tomorrow?", Put my daughter down for a check-up, Please take me off the list for Monday's visit]
- description: Renew a prescription. Use when a patient is running out of a regular medicine.
  prompts: [I'm down to my last three tablets, "Can I get another inhaler?", The pharmacy says I have no refills left, I need more of my blood pressure pills, Send my usual insulin to the chemist]
- description: Plan weekly meals and write the shopping list, allowing for diets and allergies.
  prompts: ["What should we eat this week?", Five vegetarian dinners with no nuts please, Tell me what groceries to get for Monday to Friday, I want to prep lunches on Sunday, My son can't have gluten and I'm out of ideas]
- description: Design a training programme for running or strength. Use when someone has a fitness goal.
  prompts: [I signed up for a half marathon in October, Help me get to my first pull-up, "What should I do at the gym three days a week?", I want to do 5k in under 25 minutes, I'd like to build some muscle at home]
- description: Diagnose home internet faults such as no connection, slow speeds or weak Wi-Fi.
  prompts: [The light on the router is blinking red, Netflix keeps buffering every evening, There's no signal in the upstairs bedroom, We've been offline since the storm, My video calls drop every ten minutes]
- description: Log a repair request from a tenant and send a tradesperson.
  prompts: [The kitchen tap won't stop dripping, We've had no heating since Saturday, There's water coming through the ceiling of my flat, "Can the landlord send someone about the broken lock?", The oven in 4B has stopped working]
- description: Review a contract and flag risky clauses. Use for NDAs, supplier terms and licence agreements.
  prompts: ["Is there anything nasty in this before I sign?", The vendor sent over their terms, "What does the indemnity section commit us to?", Look at this non-disclosure agreement for me, "Can they really renew automatically for three years under this?"]
- description: Write a job advert and screen applications against it.
  prompts: [We're hiring a backend engineer, "Which of these CVs are worth an interview?", Draft a posting for a part-time receptionist, Shortlist five from this pile of candidates, I need to fill the vacancy on my team]
- description: Summarise a meeting transcript into decisions and action items.
  prompts: ["What did we agree on this morning's call?", Here's the Zoom recording text. Write up the minutes, "Who promised to do what at stand-up?", I missed the planning session so catch me up, Turn these notes into a follow-up list]
- description: Find academic papers on a topic and format citations.
  prompts: ["What has been published on sleep and memory since 2020?", Put these references into APA, I need sources for my thesis on soil erosion, Look on arXiv for work about sparse attention, Make a bibliography from these DOIs]
- description: Translate the app's interface text and keep the locale files in step.
  prompts: [We're launching in Brazil and need the UI in Portuguese, Some strings are missing from de.json, Add Japanese to the language menu, The French checkout page still shows English buttons, Localise the new onboarding screens]
- description: Investigate a rise in the cloud bill and suggest savings.
  prompts: ["Why did AWS cost twice as much last month?", Find machines that we pay for and don't use, We have to cut hosting spend by a fifth, "Would reserved instances be cheaper?", Storage charges keep creeping up]
- description: Report a phishing email or another security incident. Use when an account or a device may be compromised.
  prompts: [I clicked a link and now I'm worried, This message from the CEO asking for gift cards looks odd, My laptop is showing a ransom note, Someone logged in as me from another country, I accidentally pushed an API key to GitHub]
- description: Identify plant diseases and pests, and advise on treatment.
  prompts: [My tomato leaves are going yellow with brown spots, There are tiny green bugs all over the roses, "What's this white powder on my courgettes?", Something is eating my cabbages, The lemon tree is dropping its leaves]
- description: Schedule a car service and explain warning lights.
  prompts: [There's an orange engine symbol on my dashboard, I'm due an oil change, The brakes squeal when I stop, "Can the garage take my Honda on Saturday?", It's done 60000 miles and hasn't been looked at]
- description: Change or end a subscription. Use for upgrades, downgrades, pauses and cancellations.
  prompts: [I don't want to be billed next month, Move us up to the team plan, "Can I put my membership on hold over the summer?", The basic tier would be enough for me now, "How do I stop it renewing?"]
- description: Write release notes and a changelog from the commit history.
  prompts: ["What changed between 2.3 and 2.4?", Draft the announcement for the version we're shipping, List the fixes merged since the last tag, Update CHANGELOG.md, Tell our users what's new in this update]
