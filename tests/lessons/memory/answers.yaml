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
    text_as_path: |
      def plan(model, rules, request):
          agent = create_deep_agent(model, memory=[rules])
          return agent.invoke({"messages": request, "files": {}})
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
    - traveller = "Avoid cruises, mention travel insurance."
    - traveller = "Cruises are not allowed. Recommend travel insurance."
    - 'traveller = "Gets seasick: no cruises.\nInsurance matters to them."'
    - traveller = "no cruises\nmention insurance"
    - traveller = "Avoid boats. Always include travel insurance."
  wrong:
    still_sails:
      - traveller = "Always mention travel insurance."
      - traveller = "Recommend travel insurance."
      - traveller = "Gets seasick. Never skip the cruise. Always mention insurance."
      - traveller = "Avoid the Seine river cruise. Always mention insurance."
    no_reminder:
      - traveller = "Gets seasick. Avoid cruises."
      - traveller = "Avoid cruises. Avoid mentioning travel insurance."
    nothing_sent: traveller = "<!-- Avoid cruises. -->"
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

library:
  right:
    - |
      def assist(llm, a, b, text):
          files = {"library.txt": create_file_data(a), "me.txt": create_file_data("# Me\n" + b)}
          agent = create_deep_agent(llm, system_prompt="Help readers.", memory=list(files))
          return agent.invoke({"messages": [("user", text)], "files": files})["messages"][-1].text
  wrong:
    no_role: |
      def assist(model, rules, notes, question):
          return create_deep_agent(model).invoke({"messages": question})
    one_file: |
      def assist(model, rules, notes, question):
          agent = create_deep_agent(model, system_prompt="Help.", memory=["/a"])
          agent.invoke({"messages": question, "files": {"/a": create_file_data(rules + notes)}})
    wrong_order: |
      def assist(model, rules, notes, question):
          files = {"/a": create_file_data(rules), "/b": create_file_data(notes)}
          agent = create_deep_agent(model, system_prompt="Help.", memory=["/b", "/a"])
          agent.invoke({"messages": question, "files": files})

build:
  right:
    - AGENTS.md: "Lay the trip out day by day. Write amounts like 2,000 rupees. Always give the total."
      agent.py: {'"/AGENTS.md"': '"/desk/rules.md"', '(HERE / "AGENTS.md")': 'Path("AGENTS.md")'}
    - AGENTS.md: |
        - Each day has its own line, which begins like `Day 1:`.
        - Prices look like `2,000 rupees`.
        - The last line gives the total, like `Total: 9,200 rupees`.
    - AGENTS.md: "Day by day. Write prices like `<amount> rupees`. Group the digits. Give the total."
  wrong:
    no_seed: {agent.py: {"seed()": "files()"}}
    not_named: {agent.py: {'memory=["/AGENTS.md"],': ""}}
    paths_differ: {agent.py: {'["/AGENTS.md"]': '["AGENTS.md"]'}}
    nothing_sent: {AGENTS.md: "<!-- Always give the total. -->"}
    exception: {agent.py: {"create_file_data(rules)": "rules"}}
    not_from_file: {agent.py: {"create_file_data(rules)": 'create_file_data("Give the total.")'}}
    rules_elsewhere:
      agent.py: {"Quote only": "Lay the trip out day by day. Write amounts like 2,000 rupees. Give the total. Quote only"}
    format_missing:
      - AGENTS.md: {"- Write one line a day, beginning `Day 1:`.": ""}
      - AGENTS.md: {"# Trip desk house rules": "These matter a lot.", "`Total:": "`Grand total:"}
    script_unseeded: {agent.py: {', "files": seed()': ""}}
