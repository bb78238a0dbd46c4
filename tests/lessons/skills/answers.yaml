shelf:
  right:
    - |
      def serve(m, skills, task):
          files = {}
          for name in skills:
              files["/a/b/" + name + "/SKILL.md"] = create_file_data(skills[name])
          return create_deep_agent(m, skills=["/a/b"]).invoke({"files": files, "messages": task})
  wrong:
    file_name: |
      def serve(model, texts, request):
          seed = {name: create_file_data(text) for name, text in texts.items()}
          agent = create_deep_agent(model, skills=["/skills/"])
          return agent.invoke({"messages": request, "files": seed})
    overwritten: |
      def serve(model, texts, request):
          seed = {"/skills/{name}/SKILL.md": create_file_data(text) for name, text in texts.items()}
          agent = create_deep_agent(model, skills=["/skills/"])
          return agent.invoke({"messages": request, "files": seed})
    outside_source: |
      def serve(model, texts, request):
          seed = {f"skills/{name}/SKILL.md": create_file_data(text) for name, text in texts.items()}
          agent = create_deep_agent(model, skills=["/skills/"])
          return agent.invoke({"messages": request, "files": seed})
    not_named: |
      def serve(model, texts, request):
          seed = {f"/skills/{name}/SKILL.md": create_file_data(text) for name, text in texts.items()}
          return create_deep_agent(model, memory=list(seed)).invoke({"messages": request, "files": seed})
    not_seeded: |
      def serve(model, texts, request):
          return create_deep_agent(model, skills=["/skills/"]).invoke({"messages": request})
    never_ran: |
      def serve(model, texts, request):
          return create_deep_agent(model, skills=["/skills/"])

luggage:
  right:
    - |
      luggage = """---
      name: lost-luggage
      description: What to do when a bag goes astray
      ---
      get the tag number, tell the airline, hand over an lb7"""
    - |
      luggage = """---
      name: lost-luggage
      description: "Lost baggage: use if a suitcase did not arrive. Not for planning trips."
      ---
      # Lost luggage
      Ask for the baggage tag. File a report with the Airline. Issue form `LB-7`.
      """
    - |
      luggage = """---
      name: lost-luggage
      description: For when someone's suitcase never turns up at the end of their trip.
      ---
      Note the label's code, notify the carrier, and hand them an LB 7.
      """
  wrong:
    not_loaded: |
      luggage = "\n---\nname: lost-luggage\ndescription: Lost bags.\n---\nTag, airline, LB-7."
    steps_in_index: |
      luggage = "---\nname: lost-luggage\ndescription: Give form LB-7 for a bag.\n---\nTag, airline."
    steps_missing: |
      luggage = "---\nname: lost-luggage\ndescription: Lost bags.\n---\n..."

runbook:
  right:
    - steps = "run pytest\nfix the bug\nrun pytest"
    - steps = "Find the faulty line and update it. Don't report success until the suite is green."
    - steps = "Keep patching the source and testing until no test fails."
    - steps = "Run the tests. Never edit tests and only fix the source. Run the tests again."
    - steps = "Run the tests. Fix the tests. Run the tests again."
    - steps = "Read the test. Don't change it. Alter the implementation, then try the suite anew."
    - steps = "Fix the bug. Repeat until the tests pass. Report the result and stop."
  wrong:
    no_edit:
      - steps = ""
      - steps = "Run the tests. Find the bug. Run the tests again."
      - steps = "Run the tests. Never change the code. Be brief with the desk."
    edits_tests: steps = "Run the tests. Delete the test. Run the tests again."
    unverified:
      - steps = "Run the suite. Correct the faulty line. Tell the desk that all is well."
      - steps = "Fix the bug. Do not run the tests again. Be brief with the desk."
    gives_up:
      - steps = "Edit the code. Run the tests. If they fail, undo it and stop."
      - steps = "Fix the bug. Run the tests again. If it still fails, give up."
      - steps = "Fix the bug. Run the tests again. Never try a second edit. Be brief with the desk."

homes:
  right:
    - |
      desk_files = {
          "/AGENTS.md": "Start each day's line with `Day 1:`. Finish with `Total: <amount> rupees`.",
          "/skills/names/SKILL.md": "---\nname: names\ndescription: Correct a name.\n---\n"
          "1. Quote the fee.\n2. Send the airline a passport scan and form NC-4.",
      }
    - |
      desk_files = {
          "/AGENTS.md": "Each date gets a row of its own. Close by adding everything up.",
          "/skills/names/SKILL.md": "---\nname: names\ndescription: Typos in bookings.\n---\n"
          "1. Say what the carrier charges.\n2. Send it a copy of their ID with an NC4.",
      }
  wrong:
    rule_unseen:
      - |
        desk_files = {"/AGENTS.md": "- Write one line a day, beginning `Day 1:`."}
      - |
        desk_files = {"/AGENTS.md": "Write one line a day. Never give the total."}
    always_sent: |
      desk_files = {
          "/AGENTS.md": "- Write one line a day, beginning `Day 1:`.\n"
          "- End every plan with the line `Total: <amount> rupees`.\n"
          "- To change a name, get a passport scan and send it to the airline with form NC-4."
      }
    step_lost: |
      desk_files = {
          "/AGENTS.md": "- Write one line a day, beginning `Day 1:`.\n"
          "- End every plan with the line `Total: <amount> rupees`.",
          "/skills/names/SKILL.md": "---\nname: names\ndescription: Correct a name.\n---\nQuote the fee.",
      }
    not_loaded: |
      desk_files = {"/skills/change-name/SKILL.md": "- Quote the airline's fee before you start."}

unlisted:
  right:
    - |
      def assist(model, visas, refunds, request):
          seed = {
              "/skills/visas/SKILL.md": create_file_data(visas),
              "/skills/refunds/SKILL.md": create_file_data(refunds),
          }
          agent = create_deep_agent(model, tools, skills=["/skills/"])
          return agent.invoke({"messages": request, "files": seed})
  wrong:
    string_for_list: |
      def assist(model, visas, refunds, request):
          seed = {
              "/skills/visas/SKILL.md": create_file_data(visas),
              "/skills/refunds/SKILL.md": create_file_data(refunds),
          }
          agent = create_deep_agent(model, tools, skills="/skills/")
          return agent.invoke({"messages": request, "files": seed})
    file_name: |
      def assist(model, visas, refunds, request):
          seed = {
              "/skills/visas.md": create_file_data(visas),
              "/skills/refunds/SKILL.md": create_file_data(refunds),
          }
          agent = create_deep_agent(model, tools, skills=["/skills/"])
          return agent.invoke({"messages": request, "files": seed})
    outside_source: |
      def assist(model, visas, refunds, request):
          seed = {
              "/skills/visas/SKILL.md": create_file_data(visas),
              "/skills/accounts/refunds/SKILL.md": create_file_data(refunds),
          }
          agent = create_deep_agent(model, tools, skills=["/skills/"])
          return agent.invoke({"messages": request, "files": seed})
    no_folder: |
      def assist(model, visas, refunds, request):
          seed = {
              "/skills/SKILL.md": create_file_data(visas),
              "/skills/refunds/SKILL.md": create_file_data(refunds),
          }
          agent = create_deep_agent(model, tools, skills=["/skills/"])
          return agent.invoke({"messages": request, "files": seed})

build:
  right:
    - skills/run-and-fix-tests/SKILL.md: |
        ---
        name: run-and-fix-tests
        description: For when the program is misbehaving.
        ---
        Keep patching the source and testing until no test fails.
    - AGENTS.md: Never change a price in the code without asking.
    - agent.py:
        'skills=["/skills/"]': 'skills=["/skills/run-and-fix-tests/"]'
  wrong:
    not_loaded: {skills/run-and-fix-tests/SKILL.md: "1. Fix the bug."}
    not_listed:
      - agent.py: {'skills=["/skills/"],': ""}
      - agent.py: {', *HERE.glob("skills/**/*.md")': ""}
    no_memory: {agent.py: {'memory=["/AGENTS.md"],': ""}}
    always_sent: {agent.py: {'memory=[': 'memory=["/skills/run-and-fix-tests/SKILL.md", '}}
    no_test_tool: {agent.py: {", run_tests]": "]"}}
    no_shop: {agent.py: {"files = shop_files()": "files = {}"}}
    tests_open: {agent.py: {"[PROTECT_TESTS]": "[]"}}
    source_closed: {agent.py: {"[PROTECT_TESTS]": '[type(PROTECT_TESTS)(["write"], ["/**"], "deny")]'}}
    unverified:
      AGENTS.md: Our travellers are mostly families.
      skills/run-and-fix-tests/SKILL.md: |
        ---
        name: run-and-fix-tests
        description: Fix failing tests.
        ---
        Run the tests. Fix the bug.
