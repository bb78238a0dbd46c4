near_misses:
  right:
    - |
      visa_cases = {"Which consulate forms do I fill in?": "visas", "Find me a hotel": None}
    - |
      visa_cases = {
          "I need a visa": "visas",
          "Do I need an entry permit for Japan?": "visas",
          "Book flights and hotels for Tokyo in the spring": "none",
      }
    - |
      visa_cases = {
          "Can you get me a slot at the US embassy for my visa?": "visas",
          "My Visa card was declined": None,
          "Where should I stay in Rome?": None,
      }
  wrong:
    good_fails: |
      visa_cases = {"Find me a hotel": "visas"}
    narrow_passes: |
      visa_cases = {"I need a visa": "visas", "Renew my passport": None}
    greedy_passes: |
      visa_cases = {"Book an embassy appointment": "visas", "What is the weather?": None}
    bad_case: |
      visa_cases = {"I need a visa": "visa"}
    too_many: |
      visa_cases = {f"Visa {n}": "visas" for n in range(13)}

unseen:
  # Model-written in thirteen voices. Each was written before the hidden prompts were.
  right:
    - description = "Lost, delayed or damaged luggage. Tracing bags and suitcases, and filing baggage claims."
    - >-
      description = "Use this skill when a customer tells us their suitcase didn't turn up after a
      flight, came late, or arrived broken. It explains how to report the bag to the airline, track
      the luggage and get compensation."
    - >-
      description = "Handles mishandled baggage (missing, delayed, damaged): report, trace, receipts,
      claim. Not for baggage allowance or booking flights."
    - >-
      description = "Helps travellers whose checked bags or luggage have gone missing, been lost or
      got damaged. Covers reporting it at the airport, following the trace and claiming money back."
    - >-
      description = "when airline lose the baggage or suitcase is damage or delay, use this for make
      report and claim for lost bag"
    - >-
      description = "Handle lost, delayed or damaged baggage. Use when a traveller's bag, luggage
      or suitcase is missing, late or broken."
    - >-
      description = "Use when a bag, suitcase, luggage or baggage is lost, missing, delayed,
      damaged or did not arrive. Covers reporting it to the airline, tracing it and claiming
      compensation."
    - >-
      description = "Report, trace and claim for lost, delayed or damaged luggage (bags, baggage,
      suitcases, backpacks). Not for baggage allowance or weight limits."
    - >-
      description = "Helps a traveller whose checked baggage has gone missing, been delayed or
      arrived damaged: report it at the airline counter, trace the bag, claim for clothes,
      toiletries and contents. Use for any lost luggage or suitcase."
    - >-
      description = "lost bag, missing luggage, delayed baggage, damaged suitcase, broken case,
      bag tag, trace, claim, never arrived, carousel"
    - >-
      description = "What to do when the airline loses, delays or damages someone's luggage. Use
      when they say their bag or suitcase didn't show up, can't be found, or came back torn or
      cracked, or ask about a baggage claim."
    - >-
      description = "Use this skill when the user reports a problem with their bags after a
      flight, such as lost luggage, delayed baggage or a damaged suitcase, and wants to track it
      or be reimbursed. Do not use for cabin bag size, weight or extra baggage fees."
    - >-
      description = "Mishandled baggage procedure. Use for lost, missing, stolen, delayed or
      damaged bags, luggage, suitcases or belongings, and for the receipts and claims that
      follow."
    # Written later, by a reader who had seen neither the check nor its prompts.
    - description = "Bag didn't show up on the carousel? This skill helps track it down and claim for it."
  wrong:
    vague:
      - description = "Helps with bags, baggage, luggage and suitcases."
      - description = "Helps with travel"
      - description = "Handles airport problems."
    pasted: description = " ".join(prompt for prompt, skill in seen.items() if skill)
    greedy:
    - description = "Handles lost and damaged bags. Use for any travel question."
    - >-
      description = "Use for any trip, flight, airline, airport, hotel, booking or travel question,
      and for lost, delayed or damaged bags, luggage, baggage and suitcases."
    too_long: description = "Report the lost bag, then trace it, then claim for it. " * 8
    whole_file: description = desk_skills("lost-baggage")["/skills/lost-baggage/SKILL.md"]
    empty: description = " "

buried:
  right:
    - pet_description = "Use when a dog or a cat is coming."
    - pet_description = "Use for animals."
    - pet_description = "Use when a dog or a cat is coming. " + "No liability is accepted. " * 40
    - pet_description = "Flying with pets, such as dogs and cats. See the body for our terms."
  wrong:
    cut: pet_description = "No liability is accepted. " * 40 + "Always use for dogs and cats!"
    miss: pet_description = "Use for special requests."
    false_fire: pet_description = "Use for dogs and cats. Use for any trip plan."

collide:
  right:
    - |
      insurance = {"buy-cover": "buy insurance", "claim-cover": "make a claim"}
    - |
      insurance = {
          "buy-cover": "Use for buying travel insurance.",
          "claim-cover": "Use for claiming on travel insurance.",
      }
    - |
      insurance = {
          "buy-cover": "Use when someone wants to buy insurance or asks its price. Not for claims.",
          "claim-cover": "Gets money from the insurer after a theft or an illness. For claims.",
      }
    - |
      insurance = {
          "claim-cover": "File an insurance claim for theft, stolen things or hospital bills.",
          "buy-cover": "Buying travel insurance: policies, quotes and prices.",
      }
    - |
      insurance = {
          "buy-cover": "Sell a travel insurance policy before a trip. Use for buying and prices.",
          "claim-cover": "Use for travel insurance claims after theft or illness.",
      }
  wrong:
    collision:
      - |
        insurance = {"buy-cover": "Insurance.", "claim-cover": "Buy or claim insurance, at any price."}
      - |
        insurance = {"buy-cover": "Claim after a theft or an illness.", "claim-cover": "Sell a policy."}
    miss: |
      insurance = {"buy-cover": "Before leaving.", "claim-cover": "After a mishap."}
    renamed: |
      insurance = {"insurance": "Buy or claim insurance."}
