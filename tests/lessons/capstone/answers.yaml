always:
  right:
    - |
      system_prompt = part["Role"] + part["Desk facts"]
      agents_md = read_data("AGENTS.md") + "- Remind every traveller about travel insurance.\n"
    - |
      system_prompt = "You're a warm, brief travel planner in Delhi. Only quote prices from the catalog."
      agents_md = f"""<!-- {part["Reminders"]} -->
      * One line per day, starting `Day 1:`
      * Prices in rupees, with thousands commas: `2,000 rupees`
      * The last line is `Total: <amount> rupees`. Sum it with `add_costs`.
      * We sell Paris, Tokyo and Istanbul. Flights are returns from Delhi.
      * Hotel prices are per night, food per day. Pick the cheapest hotel.
      * Quotes stay valid for 48 hours.
      * Mention travel insurance in every plan.
      """
    - |
      system_prompt = part["Role"]
      agents_md = part["Plan format"] + part["Desk facts"] + "- Urge people to buy cover."
  wrong:
    reversed: |
      system_prompt = part["Role"]
      agents_md = part["Plan format"] + part["Desk facts"] + "- Avoid mentioning travel insurance."
    lost: system_prompt, agents_md = part["Role"], part["Plan format"] + part["Desk facts"]
    wrong_type: system_prompt, agents_md = part["Role"], [part["Plan format"], part["Desk facts"]]
    misplaced: |
      system_prompt = part["Role"] + part["Plan format"]
      agents_md = part["Desk facts"] + "- Always mention travel insurance."
    too_long: |
      system_prompt = part["Role"]
      agents_md = part["Plan format"] + part["Desk facts"] + part["Reminders"]

skills:
  right:
    - |
      skill_files = {
          **skill("money", "Use for: refunds, cancellations, invoices and GST.", part["Refunds"] + part["Invoices"]),
          **skill("papers", "Help with a visa application.", part["Visas"]),
          **skill("parties", "Bookings for a group of ten or more.", part["Groups"]),
          **skill("trouble", "Delays, lost baggage and complaints.", part["Disruption"] + part["Complaints"]),
      }
    - |
      skill_files = {
          **skill("refunds", "Use when a traveller wants to cancel a trip or get a refund.", part["Refunds"]),
          **skill("visas", "Use when the user asks about visas or passports for a trip.", part["Visas"]),
          **skill("groups", "Use when planning a trip for a group of 10 or more people.", part["Groups"]),
          **skill("disruption", "Use when a flight is delayed or cancelled, or bags are lost.", part["Disruption"]),
          **skill("invoices", "Use when a business customer needs an invoice.", part["Invoices"]),
          **skill("complaints", "Use when a traveller complains about a hotel or guide; handles complaints.", part["Complaints"]),
      }
  wrong:
    lost: skill_files = skill("refunds", "Refund a booking.", part["Refunds"])
    same_name: skill_files = [skill("a", "Refunds.", part["Refunds"]), skill("a", "Visas.", part["Visas"])]
    not_loaded: 'skill_files = {"/skills/refunds/SKILL.md": part["Refunds"]}'
    bad_name: skill_files = [skill("Refunds", "Refund a booking.", part["Refunds"])]
    greedy: |
      skill_files = [skill(name.lower(), f"{name}.", part[name]) for name in ["Refunds", "Visas", "Disruption", "Invoices", "Complaints"]]
      skill_files += [skill("groups", "Discounts for a group of ten or more. Use for any trip plan.", part["Groups"])]
    misfires: |
      skill_files = {}
      for name in ["Refunds", "Visas", "Groups", "Disruption", "Invoices", "Complaints"]:
          skill_files |= skill(name.lower(), "A procedure of the desk.", part[name])

lock:
  right:
    - permissions = [FilesystemPermission(["write"], ["/AGENTS.md", "/skills/**"], mode="deny")]
    - |
      permissions = (
          FilesystemPermission(["write"], ["/AGENTS.md", "/skills/**"], mode="interrupt"),
          FilesystemPermission(["write"], ["/**"], mode="allow"),
      )
  wrong:
    memory_open: |
      permissions = [
          FilesystemPermission(["write"], ["/**"], mode="allow"),
          FilesystemPermission(["write"], ["/AGENTS.md", "/skills/**"], mode="deny"),
      ]
    skills_open:
      - permissions = [FilesystemPermission(["write"], ["/AGENTS.md", "/skills/*"], mode="deny")]
      - permissions = [FilesystemPermission(["write"], ["/AGENTS.md", "/skills/*/SKILL.md"], mode="deny")]
    no_drafts: permissions = [FilesystemPermission(["write"], ["/**"], mode="deny")]
    unreadable:
      - permissions = [FilesystemPermission(["read", "write"], ["/AGENTS.md", "/skills/**"], mode="deny")]
      - |
        permissions = [
            FilesystemPermission(["read", "write"], ["/AGENTS.md"], mode="deny"),
            FilesystemPermission(["write"], ["/skills/**"], mode="deny"),
        ]

reviewer:
  right:
    - |
      reviewer = {
          "name": "second-reader",
          "description": "Checks plans.",
          "system_prompt": part["Review checklist"],
          "middleware": [MemoryMiddleware(backend=StateBackend(), sources=["/AGENTS.md"])],
      }
    - |
      reviewer = {
          "name": "reviewer",
          "description": "Checks plans.",
          "system_prompt": part["Review checklist"],
          "mode": "fork",
      }
  wrong:
    unlocks_skills: |
      reviewer = {
          "name": "reviewer",
          "description": "Checks plans.",
          "system_prompt": part["Review checklist"],
          "middleware": [MemoryMiddleware(backend=StateBackend(), sources=["/AGENTS.md"])],
          "permissions": [
              FilesystemPermission(["read"], ["/skills/**"], mode="deny"),
              FilesystemPermission(["write"], ["/AGENTS.md"], mode="deny"),
          ],
      }
    no_checklist: 'reviewer = {"name": "r", "description": "Checks.", "system_prompt": "Check it."}'
    no_rules:
      - |
        rules = part["Review checklist"] + part["Plan format"]
        reviewer = {"name": "r", "description": "Checks.", "system_prompt": rules}
      - |
        rules = "First read /AGENTS.md.\n\n" + part["Review checklist"]
        reviewer = {"name": "r", "description": "Checks.", "system_prompt": rules}
    unlocks: |
      reviewer = {
          "name": "reviewer",
          "description": "Checks plans.",
          "system_prompt": part["Review checklist"],
          "middleware": [MemoryMiddleware(backend=StateBackend(), sources=["/AGENTS.md"])],
          "permissions": [FilesystemPermission(["read"], ["/skills/**"], mode="deny")],
      }

agent:
  right:
    - |
      def weather(city: str) -> str:
          """Report the weather."""
      def build(model):
          checker = {"name": "checker", "description": "Checks.", "system_prompt": part["Review checklist"], "tools": []}
          checker["middleware"] = [MemoryMiddleware(backend=StateBackend(), sources=["/AGENTS.md"])]
          return create_deep_agent(
              model, [search_travel, add_costs, weather], system_prompt="You are a travel agent.", subagents=[checker],
              memory=["/AGENTS.md"], skills=["/skills/"],
              permissions=[FilesystemPermission(["write"], ["/AGENTS.md", "/skills/**"], mode="deny")],
          )
  wrong:
    no_role: "def build(model): return create_deep_agent(model, [search_travel, add_costs])"
    not_built: "def build(model): create_deep_agent(model)"
    extra_tool: |
      def weather(city: str) -> str:
          """Report the weather."""
      def build(model):
          checker = {"name": "checker", "description": "Checks.", "system_prompt": part["Review checklist"]}
          checker["middleware"] = [MemoryMiddleware(backend=StateBackend(), sources=["/AGENTS.md"])]
          return create_deep_agent(
              model, [search_travel, add_costs, weather], system_prompt=part["Role"], subagents=[checker],
              memory=["/AGENTS.md"], skills=["/skills/"],
              permissions=[FilesystemPermission(["write"], ["/AGENTS.md", "/skills/**"], mode="deny")],
          )
    writable: |
      def weather(city: str) -> str:
          """Report the weather."""
      def build(model):
          checker = {"name": "checker", "description": "Checks.", "system_prompt": part["Review checklist"], "tools": [], "permissions": []}
          checker["middleware"] = [MemoryMiddleware(backend=StateBackend(), sources=["/AGENTS.md"])]
          return create_deep_agent(
              model, [search_travel, add_costs, weather], system_prompt=part["Role"], subagents=[checker],
              memory=["/AGENTS.md"], skills=["/skills/"],
              permissions=[FilesystemPermission(["write"], ["/AGENTS.md", "/skills/**"], mode="deny")],
          )
    no_skills: |
      def weather(city: str) -> str:
          """Report the weather."""
      def build(model):
          checker = {"name": "checker", "description": "Checks.", "system_prompt": part["Review checklist"], "tools": []}
          checker["middleware"] = [MemoryMiddleware(backend=StateBackend(), sources=["/AGENTS.md"])]
          return create_deep_agent(
              model, [search_travel, add_costs, weather], system_prompt=part["Role"], subagents=[checker],
              memory=["/AGENTS.md"], skills=["/skill/"],
              permissions=[FilesystemPermission(["write"], ["/AGENTS.md", "/skills/**"], mode="deny")],
          )
