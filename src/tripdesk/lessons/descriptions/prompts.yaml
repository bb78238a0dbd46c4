# The prompts that lesson 7's checks keep hidden. They are model-written, and were written before
# any description was scored on them. Do not reword one to make an answer pass.
#
# Each prompt is listed under its subject, which is all that the feedback gives away.
lost-baggage:
  needed:
    a bag that did not arrive:
      - I've been standing at the carousel for an hour and my suitcase hasn't come out
      - We landed in Tokyo but our bags are apparently still in Delhi
      - Only one of our two cases turned up in Paris. What do we do now?
    tracing a bag:
      - Any news on my backpack? The airline gave me a reference number on Tuesday
      - Can you find out where my luggage has got to?
      - They said they'd deliver my bag to the hotel yesterday and nobody came
    damage:
      - My suitcase came off the belt with a wheel snapped off
      - The airline cracked my hard case and the zip is ripped open
      - Picked up my bag after the flight and everything inside is soaked and smashed
    things bought while waiting:
      - I have nothing to wear until my bag shows up. Will they pay if I buy clothes?
      - Still no luggage, so I bought a toothbrush and a shirt. Who gets the receipts?
      - Second day without my suitcase. How much am I allowed to spend on essentials?
    a claim:
      - It's been over three weeks and they never found my bag. Can I get money for it?
      - How do I make the airline pay for the things that were in my suitcase?
      - Should I go to the airline or my insurer first about the luggage they lost?
  not needed:
    what a traveller may bring:
      - How heavy can my checked bag be in economy?
      - Can I add a second suitcase to my booking?
      - Am I allowed a power bank in my hand luggage?
    flights:
      - Our flight's been pushed back five hours and we'll miss the connection
      - Find me something cheap from Delhi to Paris on Friday morning
      - Could you get us two seats together by the window?
    hotels:
      - We'd like somewhere quiet to stay near the old town
      - The room is filthy and the shower is broken. Can you move us?
    documents:
      - I think I left my passport in a cafe last night
      - Do I need a visa for Turkey?
    money:
      - We have to call off the trip. How much do we get back?
      - Which insurance should I take for two weeks of skiing?
    planning a trip:
      - Put together three days in Istanbul for us
      - What's worth seeing in Tokyo with kids?
      - How do we get from the airport into the city?
insurance:
  buy-cover:
    choosing a policy:
      - We're off to Japan next month and haven't got any insurance yet
      - Which policy would you recommend for a family of four?
      - I'd like to add travel cover to my booking before we leave
    the price of a policy:
      - How much would it cost to insure two weeks in Europe?
      - Is an annual plan cheaper than insuring each trip?
  claim-cover:
    a theft:
      - My camera was stolen in Rome. Will the insurance pay for it?
      - Someone took my wallet on the metro and I have the police report. What next?
    an illness:
      - I ended up in hospital in Bangkok and paid the bill myself. How do I get it back?
      - My son got sick on holiday and we had to see a doctor. Can the insurer reimburse us?
      - What papers does the insurance company need to pay my medical expenses?
