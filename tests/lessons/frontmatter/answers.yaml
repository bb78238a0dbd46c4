names:
  right:
    - |
      names = {n: n for n in ["visas", "24-hour-desk", "seatupgrades", "group-booking", "rebook"]}
    - |
      long = "rebook-a-traveller-whose-flight-was-cancelled-or-delayed-overnight"[:64]
      names = {n: n for n in ["visa-checks", "24h", "upgrades", "groups", long]}
    - |
      names = {n: n for n in ["re-booking", "bookings", "seating", "help-desk", "check-visa"]}
  wrong:
    name_characters: 'names = {"Visa-Checks": "Visa-Checks"}'
    name_folder: 'names = {"seat_upgrades": "seat-upgrades"}'
    name_hyphens: 'names = {"rebook-a-traveller-": "rebook-a-traveller-"}'
    name_length: 'names = {"r" * 65: "r" * 65}'
    skill_lost:
      - 'names = {"24-hour-desk": "24-hour-desk"}'
      - 'names = {n: n for n in ["visa-desk-seat-group-rebook"]}'
      - 'names = {n: n for n in ["visa-desk-seat-group-rebook", "a", "b", "c", "d"]}'
      - 'names = {n: n for n in ["visas", "desk", "seats", "groups", "refunds"]}'
    skill_added: 'names = {n: n for n in ["visas", "desk", "seats", "group", "groups", "rebook"]}'

overlong:
  right:
    - |
      table = "\n".join(f"| {n} | {n * 100:,} |" for n in range(1, 41))
      cancellations = "---\nname: cancellations\ndescription: Cancellation fees, classes 1 to 40.\n---\nQuote the fee.\n" + table
    - |
      fares = " ".join(f"Class {n} keeps {n * 100} rupees." for n in range(1, 41))
      cancellations = f"---\nname: cancellations\ndescription: Use if someone calls off a trip.\n---\n{fares}\nSay what is kept."
  wrong:
    instruction_lost: |
      fares = " ".join(f"Class {n} keeps {n * 100} rupees." for n in range(1, 41))
      cancellations = f"---\nname: cancellations\ndescription: Cancel a booking.\n---\n{fares}"
    fares_in_index: |
      fares = " ".join(f"Class {n} keeps {n * 100} rupees." for n in range(1, 41))
      cancellations = f"---\nname: cancellations\ndescription: Cancel a booking. {fares}\n---\nQuote."
    fares_lost:
      - |
        cancellations = "---\nname: cancellations\ndescription: Cancel a booking.\n---\n{fares}"
      - |
        fares = " ".join(f"Class {n} keeps {n * 200} rupees." for n in range(1, 41))
        cancellations = f"---\nname: cancellations\ndescription: Cancel a booking.\n---\nQuote. {fares}"

mangled:
  right:
    - |
      complaints = """
      ---
      name: complaints
      description: >-
        Escalate a complaint: use when a ticket
        is marked #urgent.
      metadata: {version: '1.10'}
      ---
      Apologise.
      """.lstrip()
  wrong:
    text_before_frontmatter: |
      complaints = '\n---\nname: complaints\ndescription: "Escalate a complaint."\n---\nApologise.'
    colon: |
      complaints = "---\nname: complaints\ndescription: Escalate a complaint: use it.\n---\nApologise."
    description_changed: |
      complaints = """---
      name: complaints
      description: Escalate a complaint, use when a ticket is marked #urgent.
      ---
      Apologise."""
    version_lost: |
      complaints = """---
      name: complaints
      description: 'Escalate a complaint: use when a ticket is marked #urgent.'
      ---
      Apologise."""
    version_changed: |
      complaints = """---
      name: complaints
      description: 'Escalate a complaint: use when a ticket is marked #urgent.'
      metadata:
        version: 1.10
      ---
      Apologise."""

whole:
  right:
    - |
      upgrades = """---
      allowed-tools: "add_costs search_travel"
      metadata: {owner: Accounts, version: "2"}
      compatibility: Requires the internet
      license: MIT License
      description: Upgrades
      name: "seat-upgrades"
      ---
      Ask which cabin."""
    - |
      upgrades = """---
      name: seat-upgrades
      description: |
        Prices a better seat.
        Use for: upgrades, legroom.
      license: MIT  # the same as the desk's code
      compatibility: Must be able to reach the airline's API
      metadata:
        owner: accounts team
      allowed-tools: search_travel add_costs
      ---
      Read [the fares](references/fares.md), then quote the difference."""
  wrong:
    text_before_frontmatter: |
      upgrades = "    ---\n    name: seat-upgrades\n    description: Seats.\n    ---\n    Ask."
    misspelt_key: |
      upgrades = "---\nname: seat-upgrades\ndescription: Seats.\nlicence: MIT\n---\nAsk."
    unknown_field: |
      upgrades = "---\nname: seat-upgrades\ndescription: Seats.\nowner: accounts\n---\nAsk."
    tools_form: |
      upgrades = "---\nname: seat-upgrades\ndescription: Seats.\nallowed-tools: search_travel, add_costs\n---\nAsk."
    no_instructions: |
      upgrades = "---\nname: seat-upgrades\ndescription: Seats.\n---\n"
    field_missing: |
      upgrades = "---\nname: seat-upgrades\ndescription: Seats.\nlicense: MIT\n---\nAsk."
