shorten:
  right:
    - kept = [part["Role"], part["Plan format"], part["Desk facts"], "Always mention travel insurance."]
    - kept = [part[name] for name in ("Reminders", "Desk facts", "Plan format", "Role")]
    - |
      kept = """You are a warm, brief travel planner in Delhi. Quote catalog prices only.
      Remind every traveller about travel insurance; always mention it.
      """ + read_data("AGENTS.md") + part["Desk facts"]
    - kept = (part["Role"], part["Plan format"], part["Desk facts"], part["Reminders"])
    - |
      kept = [
          part["Role"],
          "One line per day, starting with 'Day 1:'. Prices in rupees with commas.",
          "Finish with 'Total: <amount> rupees' using add_costs.",
          "We sell Paris, Tokyo, Istanbul; flights are returns from Delhi.",
          "Hotels per night, food per day. Quotes last 48 hours. Pick the cheapest hotel.",
          "Remind people about travel insurance.",
      ]
    - kept = [part["Role"], part["Plan format"], part["Desk facts"], "Recommend travel insurance."]
    - |
      rules = "One line a day, like Day 1:. Write amounts like 2,000 rupees. Sum it all up last."
      kept = [part["Role"], rules, part["Desk facts"], part["Reminders"]]
  wrong:
    only_a_name: kept = [part["Role"], "Plan format"]
    format_lost: kept = [part["Role"], part["Desk facts"]]
    note_lost: kept = [part["Role"], part["Plan format"], part["Desk facts"], part["Final warnings"]]
    rule_lost: kept = [part["Role"], part["Plan format"], part["Reminders"]]
    too_long: kept = list(part.values())

swapped:
  right:
    - |
      knowledge = {
          "/AGENTS.md": read_data("AGENTS.md"),
          "/skills/money-back/SKILL.md": "---\nname: money-back\ndescription: For cancellations.\n---\n" + part["Refunds"],
      }
    - |
      header = "---\nname: desk-notes\ndescription: Refunds\n---\n"
      knowledge = {
          "/AGENTS.md": create_file_data(part["Plan format"]),
          "/skills/desk-notes/SKILL.md": create_file_data(header + part["Refunds"]),
      }
    - |
      header = "---\nname: a\ndescription: Use when a traveller wants their money back.\n---\n"
      knowledge = {"/AGENTS.md": part["Plan format"], "/skills/a/SKILL.md": header + part["Refunds"]}
  wrong:
    format_lost: 'knowledge = {"/AGENTS.md": part["Refunds"]}'
    still_sent: 'knowledge = {"/AGENTS.md": part["Plan format"] + part["Refunds"]}'
    runbook_lost: 'knowledge = {"/AGENTS.md": part["Plan format"]}'
    not_loaded: 'knowledge = {"/AGENTS.md": part["Plan format"], "/skills/a/SKILL.md": part["Refunds"]}'
    never_opens: |
      header = "---\nname: desk-notes\ndescription: The house style of the desk.\n---\n"
      knowledge = {"/AGENTS.md": part["Plan format"], "/skills/desk-notes/SKILL.md": header + part["Refunds"]}

sort:
  right:
    - |
      homes = dict.fromkeys(["role", "cities"], "System_Prompt") | {"commas": "memory"}
      homes |= dict.fromkeys(["tone", "quiet_hotels"], "Memory")
      homes |= dict.fromkeys(["visa_appeal", "invoice", "storm", "pytest"], "a skill")
      homes |= dict.fromkeys(["password", "fares", "story"], None)
  wrong:
    incomplete: 'homes = {"role": "system prompt"}'
    misplaced: |
      homes = dict.fromkeys(items, "memory") | {"role": "system prompt"}  # Only the story is wrong.
      homes |= dict.fromkeys(["visa_appeal", "invoice", "storm"], "skill")
      homes |= dict.fromkeys(["password", "fares"], "nowhere")
    unknown_home: homes = dict.fromkeys(items, "database")

fares:
  right:
    - |
      def fare_agent(model, fares):
          def price(code: str):
              "The fare."
              return fares.get(code.upper(), "Unknown.")
          return create_deep_agent(model, [search_travel, price])
  wrong:
    fares_sent: |
      def fare_agent(model, fares):
          return create_deep_agent(model, system_prompt=str(fares))
    no_tool: "fare_agent = lambda model, fares: create_deep_agent(model, tools)"
    wrong_fare: |
      def fare_agent(model, fares):
          def price(code: str):
              "The fare."
              return fares
          return create_deep_agent(model, [price])
    unknown_flight: |
      def fare_agent(model, fares):
          def price(code: str):
              "The fare."
              return fares[code]
          return create_deep_agent(model, [price])

nested:
  right:
    - |
      from pathlib import PurePosixPath
      memory_for = lambda path: [str(p / "AGENTS.md") for p in PurePosixPath(path).parents][::-1]
  wrong:
    wrong_order: |
      from pathlib import PurePosixPath
      memory_for = lambda path: [str(p / "AGENTS.md") for p in PurePosixPath(path).parents]
    wrong_files: 'memory_for = lambda path: ["/AGENTS.md", path.rpartition("/")[0] + "/AGENTS.md"]'
