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
  wrong:
    not_loaded: |
      luggage = "\n---\nname: lost-luggage\ndescription: Lost bags.\n---\nTag, airline, LB-7."
    stays_shut: |
      luggage = "---\nname: lost-luggage\ndescription: Helps travellers.\n---\nTag, airline, LB-7."
    greedy: |
      luggage = "---\nname: lost-luggage\ndescription: For a trip, plan or bag.\n---\nTag, airline, LB-7."
    steps_in_index: |
      luggage = "---\nname: lost-luggage\ndescription: Give form LB-7 for a bag.\n---\nTag, airline."
    steps_missing: |
      luggage = "---\nname: lost-luggage\ndescription: Lost bags.\n---\n..."

runbook:
  right:
    - steps = "run pytest\nfix the bug\nrun pytest"
    - steps = "Find the faulty line and update it. Don't report success until the suite is green."
    - steps = "Keep patching the source until no test fails."
  wrong:
    no_edit: steps = "Run the tests. Find the bug. Edit the test so it passes. Run the tests again."
    unverified: steps = "Run the suite. Correct the faulty line. Tell the desk that all is well."

homes:
  right:
    - |
      desk_files = {
          "/AGENTS.md": "Start each day's line with `Day 1:`. Finish with `Total: <amount> rupees`.",
          "/skills/names/SKILL.md": "---\nname: names\ndescription: Correct a name.\n---\n"
          "1. Quote the fee.\n2. Send the airline a passport scan and form NC-4.",
      }
  wrong:
    rule_unseen: |
      desk_files = {"/AGENTS.md": "- Write one line a day, beginning `Day 1:`."}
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
