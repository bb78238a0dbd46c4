seed:
  right:
    - |
      def plan(m, text, task):
          files = {"notes/rules.txt": create_file_data("# Rules\n" + text)}
          agent = create_deep_agent(model=m, memory=list(files))
          return agent.invoke({"files": files, "messages": [{"role": "user", "content": task}]})
    - |
      def plan(model, rules, request):
          agent = create_deep_agent(model, tools, memory=["/a.md"])
          return xray(agent, {"messages": request, "files": {"/a.md": create_file_data(rules)}})
  wrong:
    no_path: |
      def plan(model, rules, request):
          agent = create_deep_agent(model, memory=["/a.md"])
          return agent.invoke({"messages": request, "files": create_file_data(rules)})
    not_memory: |
      def plan(model, rules, request):
          return create_deep_agent(model, system_prompt=rules).invoke({"messages": request})
    other_rules: |
      def plan(model, rules, request):
          agent = create_deep_agent(model, memory=["/AGENTS.md"])
          return agent.invoke({"messages": request, "files": files})
    bare_string: |
      def plan(model, rules, request):
          agent = create_deep_agent(model, memory=["/a.md"])
          return agent.invoke({"messages": request, "files": {"/a.md": rules}})
    paths_differ: |
      def plan(model, rules, request):
          agent = create_deep_agent(model, memory="/a.md")
          return agent.invoke({"messages": request, "files": {"/a.md": create_file_data(rules)}})
    never_ran: |
      def plan(model, rules, request):
          return create_deep_agent(model, memory=["/a.md"])

silent:
  right:
    - |
      def quote(model, rules, request):
          agent = create_deep_agent(model, tools, memory=["/desk/agents.md"])
          seed = {"/desk/agents.md": create_file_data(rules)}
          return agent.invoke({"messages": request} | {"files": seed})
  wrong:
    not_seeded: |
      def quote(model, rules, request):
          agent = create_deep_agent(model, tools, memory=["/desk/AGENTS.md"])
          seed = {"/desk/AGENTS.md": create_file_data(rules)}
          return agent.invoke({"messages": request}, {"files": seed})
    paths_differ: |
      def quote(model, rules, request):
          agent = create_deep_agent(model, tools, memory=["/desk/AGENTS.md"])
          seed = {"/desk/agents.md": create_file_data(rules)}
          return agent.invoke({"messages": request, "files": seed})
    not_named: |
      def quote(model, rules, request):
          seed = {"/desk/AGENTS.md": create_file_data(rules)}
          return create_deep_agent(model, tools).invoke({"messages": request, "files": seed})

traveller:
  right:
    - traveller = "This customer gets seasick. Never book a cruise. Remind them about insurance."
    - traveller = "# Preferences\n* No boats or cruises.\n* Remind the traveller to buy insurance."
    - traveller = "Do not include cruises; always remind me about travel insurance."
    - traveller = "Avoid any cruise and always mention travel insurance"
    - traveller = "- Gets seasick, so no cruises\n- Add a reminder about travel insurance to every plan"
    - traveller = "Never book a cruise. End every plan with a reminder to buy travel insurance."
    - traveller = "- Skip anything on water (boat, ferry, cruise)\n- Insurance reminder on every plan"
    - traveller = "Cruises make this customer seasick; leave them out. Mention travel insurance."
  wrong:
    still_sails: traveller = "Gets seasick. Always mention travel insurance."
    no_reminder: traveller = "Avoid cruises."
    avoids_too_much: traveller = "Avoid cruises and day trips. Always mention travel insurance."

trim:
  right:
    - |
      annotated = house_rules.partition("\n")[2] + """<!--
      The second morning kept being missed. 42000 was misread. The ledger needs the total.
      -->"""
  wrong:
    history_lost: annotated = house_rules.partition("\n")[2]
    unclosed: annotated = house_rules + "<!-- The second morning, 42000, the ledger."
    rule_lost: annotated = "<!--" + house_rules + "-->"
    too_long: annotated = house_rules + "# History\n" + "# The second morning, 42000, the ledger.\n" * 3
