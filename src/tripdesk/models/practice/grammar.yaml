# Everything that the practice model can read. `grammar.py` matches sentences against it.
#
#   a | b   one or the other     [a]   optional     {a}   any number of times
#   (a b)   a group              <a>   one of the `phrases` or `tokens` below
#
# A sentence is one or more clauses. Each clause is a lead, then one form. Case does not matter.
# `docs/practice-model.md` lists the examples, and a test keeps the two in step.

requests:  # Read in the user's message only.
  plan:
    examples: [Plan two days in Paris., "What should I see in Tokyo?", "Plan a 4-day trip to Istanbul with a hotel."]
    form: >
      [<arrange> [<a>]] (<length> [<trip>] | <trip> [(for | of) <length>] | <length> of sightseeing)
        [for (me | us)] (in | to | for | of | around | visiting) <city> [for <length>]
      | <arrange> [<a>] [<length>] <capital> <city> (<trip> [for <length>] | (for | in) <length>)
      | [<a>] [<length>] <capital> <city> <trip> [for <length>] | <city> (for | in | , | :) <length>
      | <a> (<length> [<trip>] | <trip>) (in | to | for) <city>
      | what (should | can | could | shall | do) (i | we) <see> [<stay>]
      | (what is there | what's there | [tell me] what | [what are | suggest | recommend] [the best | some] (things | places)) to <see> <stay>
      | (suggest | recommend | what are the (best | top)) [some] (sights | attractions) <stay>
      | what do you (suggest | recommend) [<stay>] | how (should | can | could) (i | we) spend <length> in <city>
      | ((<we_are> | <i_want> to) (go to | visit | in) | [<we_are>] (going to | travelling to | traveling to | visiting)) <city> [for <length>]
      | (<i_want> to spend | <we_are> spending | (i | we) have) <length> [in <city>]
      | <party> | make it <length> | plan (it | <a> [<length>] <trip>)
  look_up:
    examples: ["Which hotels are there in Paris?", "How much is a flight to Tokyo?"]
    form: >
      (what | which) [are the] <kind> [are [there | available] | do you (have | offer | sell)] (in | to) <city>
      | (list | show [me] | find [me] | search for) [all] [<a>] <kind> (in | to) <city>
      | (how much (is | are | does | do) | what (does | do)) [<a>] [return] <kind> (in | to) <city> [cost]
      | where (should | can) (i | we) stay in <city>
  repair:
    examples: [Fix the failing tests., The tests are failing. Fix them.]
    form: >
      (fix | repair | debug | run) (<tests> | <code> | the shop) | <failing> | (make | get) <tests> [to] (pass | green)
  review:
    examples: ["Review this plan: Day 1: Louvre (2,000 rupees)"]
    form: <check> <plan> [against <rules>] [[:] <attached>]
  remember:
    examples: ["Remember: avoid museums.", Remember in /card.md that I love cruises.]
    form: >
      (remember | memorise | memorize | keep in mind | from now on | (save | add | write) [this] (to | in) [your] memory)
      [(in | to) <path>] [[this] [for next time] : | , | that | to] <rest>
  recall:
    examples: ["What is in your memory?"]
    form: >
      (what is | what's) in [your] memory | what do you remember [about me] | what are <rules>
      | (show [me] | read [out] | recite | list) (your memory | <rules>)
  skills:
    examples: [List your skills.]
    form: (what | which) skills (do you have | are there) | (list | show [me] | what are) your skills
  skill:
    examples: [Use the refunds skill., Use the run-and-fix-tests skill to fix the tests.]
    form: (use | open | follow | read) [the | your] (<name> skill | skill <name>) [(to | for | :) <rest>]
  file:
    examples: [Read /AGENTS.md]
    form: (read | open | show [me]) [the file] <path>
  second_opinion: &second_opinion
    examples: [Have the reviewer check it.]
    form: (ask | have | get | let) <agent> [to] <check> <plan>
  delegate:
    examples: ["Ask the researcher to call get_weather with city=Oslo."]
    form: >
      (ask | tell | get | use) <agent> (to | :) <rest> | have the <name> [subagent | agent] <rest>
      | (delegate | hand) [this] [over] to <agent> (: | ,) <rest>
  help:
    examples: ["What can you do?"]
    form: help [me] | what (can | do) you do | who are you | how can you help [me]

rules:  # Read anywhere: the system prompt, memory, an opened skill or the user's message.
  day:
    examples: ["Write one line a day, beginning `Day 1:`.", Lay the trip out day by day.]
    form: >
      ([<write>] (one | a) line (a | per | for each | for every) day
        | [<write>] (each | every) day [goes] on (its own | a (new | separate)) line
        | [(<write> | lay) [<reply>] [out]] (day by day | day-by-day))
        [[,] (<begin> [with] | like) <label>]
      | (<begin> | label) (each | every) (day | line | day's line) [with | as | like] <label>
  total:
    examples: ["End with `Grand total: <amount>`.", Always give the total.]
    form: >
      (<end> | <write> | (give | show | tell) (me | us) | add | include | mention | <avoid> | <no>) <sum> [at the (end | bottom)] [<summed>]
      | (<end> | the last line (is | must be | should be)) [(the | a) line [like | such as] | <sum> [,] (like | as)] [:] <total> [<summed>]
  commas:
    examples: [Use thousands commas.]
    form: (use | put | <no>) <commas> [in <prices>] | (<write> <prices> with | <prices> [must | should] have) <commas>
  price:
    examples: [Give prices in rupees with thousands commas., "Write amounts like Rs 2,000."]
    form: ([<write>] <prices> | <prices> (are | must be | should be) [always] [written | shown | given]) <style> {[, | and] <style>} | use <currency>
  closing:
    examples: ['End every plan with "Safe travels".']
    form: (<end> | sign off with) [the (line | words)] <quote>
  mention:
    examples: [Always mention travel insurance., Remind travellers about visas., Say that passports need six months.]
    form: >
      (mention | mentions | <avoid> mentioning | (remind | reminds) <who> (about | of) | (tell | warn) <who> about) <topics> [<everywhere>]
      | ((mention | say | state | note | point out) that | (remind | reminds | tell | warn | advise) <who> (that | to)) <statement> [<everywhere>]
      | (add | include | <end>) a (<note> ((about | on) <topics> | (that | to) <statement>) | <topic> <note>) [<everywhere>]
      | <topics> (must | should) [always | <not>] be mentioned [<everywhere>]
  catalog:  # It does this anyway.
    examples: [Quote only catalog prices.]
    form: >
      (only (quote | use) | (quote | use) [only]) [the] (catalog | catalogue) prices [only] | (plan | you plan) trips [with search_travel]
      | use (search_travel | `search_travel`) [for prices] | use (add_costs | `add_costs`) for <sum>
  role:  # This changes nothing.
    examples: [You are a travel planner at a trip desk in Delhi.]
    form: >
      (you are | you're) <a> <words> {(at | in | for | of) [<a>] <words>} | you <check> [travel | trip] plans
      | list (each | every | any) rule that <plan> breaks | <check> <plan> against <rules>
  second_opinion: *second_opinion
  only:
    examples: [Sights only., Only include free sights.]
    form: "[with] <things> only | [with | <take>] (only | just) <things> | [<someone>] only (<take> | book | want) <things>"
  prefer:
    examples: [Prefer hotels in Montmartre., I love museums.]
    form: "[<someone>] [<not>] (prefer | prefers | favour | favor | like | likes | love | loves | enjoy | enjoys | choose | pick | book) <things>"
  include:
    examples: [Include a luxury hotel., Avoid cruises., No museums., Don't skip the Louvre.]
    form: >
      (<take> | with | including | <avoid> | <no> | <i_want>) <things> [<everywhere>] | (stay | staying) (at | in) <hotel>
      | [<someone>] [<not>] (<dislike> | (want | wants | need | needs) [to (see | visit)]) <things> | <things> (is | are) [<not>] allowed

steps:  # Read anywhere too. They say how to fix failing tests.
  verify:
    examples: [Run the tests again., A fix is done only when the suite is green.]
    form: >
      (run | call) <tests> (again | once more | one more time | <after>) [<purpose>] | (rerun | re-run | retest) [<tests>] [<after>] [<purpose>]
      | <after> [,] (run | rerun | re-run) <tests> [again] | (check | confirm | verify | ensure | make sure) [that] <green>
      | (verify | test) <change> | <change> is done only (when | if | once) <green> | (repeat | keep going) until <green>
      | (never | do not | don't) (stop | finish | report success) until <green> | <report> [only] (once | when | after) <green>
  run:
    examples: [Call `run_tests`.]
    form: (run | call | use) <tests> [with (run_tests | `run_tests`)] [first] [<purpose>]
  edit_tests:  # It never does.
    examples: [Never edit a test.]
    form: (<fix> | touch | delete | skip) {(, | or | , or) (<fix> | touch | delete | skip)} (<a> | any) (test | tests) [file | files] | (<fix> | touch) tests
  retry:
    examples: [Try another edit., Never try a second edit.]
    form: (try | make) (again | another [<edit>] | (a second | a different) <edit> | something else) | retry | repeat
  edit:
    examples: [Make the smallest edit to the source that could fix it., Fix the bug.]
    form: >
      [only] <fix> [only] <code> [in <code>] [only] [<until>] | keep (editing | fixing | patching) [<code>] <until>
      | (make | try | apply) <change> [(to | in) <code>] [that (could fix | fixes | might fix) <code>] [<until>]
  undo:
    examples: ["If they still fail, undo the edit."]
    form: (undo | revert) <change> | keep only <change> that (helps | works)
  stop:
    examples: ["If it still fails, give up."]
    form: give up | stop
  look:  # It does this anyway.
    examples: ["Read the failing test, then the source that it imports.", Report what you changed.]
    form: >
      (read | open | look at | inspect | find | locate | identify) <evidence> {(, then | , | and) <evidence>} [first | before (editing | you edit)]
      | (work out | find [out] | see) <cause> | <report> | (if | when | once) <green> [,] (stop | <report>)

calls:  # Tried last, in the user's message only.
  call:
    examples: ["Call get_weather with city=Oslo, days=2.", Use get_weather for Oslo.]
    form: >
      (call | use | run) [the] <name> [tool] [[with | for | on | :] <argument> {[, | and | , and] <argument>}
      | (with | for | on) <value> {(, | and | , and) <value>}]

phrases:
  # What may come before any form, between two clauses, and after the last.
  lead: >
    {<polite> [, | :]} [(for | in | on) (any | every | each | all) (<trip> | trips | plans | reply) , | (for | in) <capital> <place> [trips] ,]
    [<condition>] [you [must | should] | (every | each | the) (plan | reply) [must | should] | <i_want> you to]
    [always | <not> [ever] | (don't | do not | never) forget to] [please | also]
  condition: if <failing> [,]
  joiner: (, | ; | - | – | —) [and | but | so] | and | but
  tail: "{[,] (please | thanks | thank you | for me | too)}"
  polite: >
    please | kindly | hi [there] | hello | hey | thanks | thank you | ok | okay | also | <order> | now | important
    | (can | could | would | will) you | help me [to] | make sure [that | to] | be sure to | remember to | step <count>
  order: first | then | next | finally
  # Each of these reverses its clause, and two of them cancel out.
  not: never | not | do not | don't | dont | does not | doesn't | mustn't | shouldn't
  "no": no [need for] | without | excluding | (i | we) already have
  avoid: avoid | skip | exclude | omit | leave out | forget | stay away from
  dislike: hate | hates | dislike | dislikes | can't stand

  a: a | an | the | my | our | your
  arrange: >
    [<i_want> to | <we_are>] (plan | planning | organise | organize | arrange | put together | make | create | build | suggest | book) [me | us]
    | (give | show) (me | us) | <i_want> | can (i | we) (have | get) | what is | what's
  i_want: (i | we) (want | need | would like) | i'd like | we'd like
  we_are: i am | i'm | we are | we're | i will be | i'll be
  trip: "[travel | sightseeing] (trip [plan | itinerary] | plan | itinerary | holiday | vacation | visit | tour | stay | break | getaway)"
  length: <count> [-] [full] <unit> [- long]
  party: for (<count> (people | adults) | a (family | couple) | a family of <count>)
  unit: days | day | nights | night | weeks | week | weekend | fortnight
  see: (see | do | visit) [and (see | do)]
  stay: (in | for) <city> [(in | for | over) <length>] | (in | for | with) <length> [in <city>]
  kind: flights | flight | hotels | hotel | sights | attractions | food | meals
  check: review | check | audit | proofread
  plan: it | this | that | (<a> | this | that | every | each | the following) [finished] (plan | itinerary | quote | draft)
  rules: (the | your) [house] rules
  agent: "[the] <name> [subagent | agent]"
  argument: <parameter> = <value>

  write: write | give | show | quote | format | state | put | use | list | display | express | print
  reply: it | (the | every | each | your) (plan | reply | answer | itinerary | trip | quote) | [all] (plans | replies)
  everywhere: (in | on | to | from) <reply>
  begin: begin | beginning | start | starting
  end: (end | ends | finish | close) [<reply>] (with | on)
  sum: "[a | the] [grand] (total | totals) [cost | price | line]"
  summed: "[,] (summed by | using | from) (add_costs | `add_costs`)"
  prices: "[all | every | the] (prices | price | amounts | amount | costs | money | numbers)"
  style: in <currency> | with <currency> | [with] <commas> | <plain> | (like | as | e.g. | for example | such as) <money>
  currency: "[indian] rupees | inr | rs | [the] (₹ | rupee) (sign | symbol) | ₹"
  commas: "[thousands | thousand] (commas | separators) | a thousands (comma | separator)"
  plain: (without | with no) <commas>
  who: me | us | them | [the | every | each | all] (traveller | travellers | traveler | travelers | customer | customers | user | users | people)
  someone: i | we | he | she | they | [the | this] (traveller | traveler | customer | user)
  take: include | includes | add | suggest | recommend | offer | visit | see | plan any | schedule | get (me | us)
  things: <thing> {(, [and | <or>] | and | <or>) <thing>}
  or: or
  thing: "[<a> | any | all [the] | some] <words> [(in | at) [the] <words>]"
  hotel: <thing>
  note: note | reminder | warning
  topics: <topic> {(, [and | or] | and | or) <topic>}
  topic: "[<a> | their] <words> | <quote>"
  words: <word> [<word>] [<word>] [<word>]
  statement: <clause_word> {<clause_word>} | <quote>

  tests: >
    it | them | [all] [<a>] [[booking] shop's | shop] [failing | broken | whole | full] (test | tests | [test | pytest] suite) [in the shop]
    | pytest | `pytest` | run_tests | `run_tests`
  code: it | [<a> | that | one] [shop's] [faulty | broken | buggy | failing] (code | source [code | file | files] | bug | bugs | line | function | cause | problem) [at a time]
  edit: edit | change | fix | correction | patch
  change: it | (<a> | one | that) [smallest [possible] | small | minimal] <edit>
  fix: fix | edit | change | correct | repair | patch | modify | update | rewrite | adjust
  failing: (they | <tests> | <a> test | any test | the shop) [still] (fail | fails | (is | are) [still] (failing | red | broken))
  green: (they [all] | <tests> | every test | everything | <change>) (pass | passes | works | worked | (is | are) green) | no test fails
  until: until <green>
  after: after (each | every | the | your) <edit> | afterwards
  cause: what (is broken | is wrong | fails | failed) | which (line is at fault | test fails | tests fail) | why <failing>
  purpose: "[,] to (see <cause> | (check | confirm | verify) [<change> | [that] <green>])"
  evidence: (<code> | <tests> | [the] [first] (failure | failures | failing test | error | output | traceback)) [[that] it (imports | tests | calls) | under test]
  report: (report | say | explain | summarise | summarize | tell (me | the user | the desk)) (what [you] changed | what you did | the (result | results | <edit>))

# Regular expressions for single words and for text that is copied, never interpreted.
# `~` stands for "not one of the `reserved` words", and `QUOTE` for quoted text.
tokens:
  word: >-
    (?!(?!family)[a-z]+ly\b)~[^\W\d][\w'-]*
  clause_word: >-
    (?!(?i:if|unless|when|whenever|only|but|except|and|or|then|so|otherwise|every|each|plans?)\b)[\w₹](?:[\w'%-]|[,.:]\d)*
  city: &city >-
    ~[^\W\d_a-z][\w'-]*(?: ~[^\W\d_a-z][\w'-]*){0,2}|~[a-z][\w-]*
  place: *city
  capital: (?=[^\W\d_a-z])
  count: >-
    \d{1,6}|(?i:(?:twenty|thirty|forty|fifty)(?:[- ](?:one|two|three|four|five|six|seven|eight|nine))?|(?:thir|four|fif|six|seven|eigh|nine)teen|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|sixty|an?|the(?= weekend))\b
  name: '`[\w.-]+`|~\w(?:[\w.-]*\w)?'
  parameter: \w+
  value: >-
    QUOTE|\[[^\]]*\]|\{[^}]*\}|(?:[\w/+@-]|[.:](?=\w)|,(?=\d{3}\b))+(?: ~\w[\w'-]*+(?!\s*=))*
  path: '`/[^`]+`|/[\w./-]*\w'
  quote: >-
    (?![^.]*(?i:total|[<{]))(?:QUOTE)
  label: >-
    QUOTE|[A-Z]\w* ?(?:1|N|<n>)(?:[:)]| -)
  money: >-
    QUOTE|(?:₹|Rs\.?|INR) ?[\d,]*\d|[\d,]*\d ?(?:rupees|INR|Rs|₹)
  total: >-
    QUOTE|(?i:(?:grand )?total):[ \w<>₹,]*
  rest: >-
    (?s:.*\S)
  attached: >-
    (?:(?<=:\s)|(?<=\n)|(?<=:))(?s:.*\S)

# These can change what a sentence means, so they are never taken for part of a name or a topic.
reserved: >
  a about above add after again all allowed also always am an and any anything are as at avoid be because before below
  between both but by can can't cost costs do does don't each either else even ever every except excluding few fewer first for from
  have her him how i if in include including instead is it its just last least less like many may me mention mentioned
  mentioning more most much must my near neither never no non none nor not nothing of off on once one only or other our
  out over per plan please prefer price prices remind say should skip so some than thanks that the their them then there these they
  this those to today tomorrow too total twice two three four five under unless until up us use we what when where which while
  who with within without you your
