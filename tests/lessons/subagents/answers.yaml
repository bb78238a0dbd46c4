rules:
  right:
    - |
      def team(llm, store):
          shared = MemoryMiddleware(backend=store, sources=["/AGENTS.md"])
          spec = {"name": "reviewer", "description": "Reviews.", "middleware": [shared]}
          return create_deep_agent(llm, backend=store, middleware=[shared], subagents=[spec])
    - |
      def team(model, backend):
          import warnings
          with warnings.catch_warnings(action="ignore"):
              spec = reviewer | {"mode": "fork"}
              return create_deep_agent(model, backend=backend, subagents=[spec], **desk)
  wrong:
    default_backend: |
      def team(model, backend):
          return create_deep_agent(model, backend=backend, subagents=[briefed], **desk)
    no_middleware: |
      def team(model, backend):
          spec = reviewer | {"memory": ["/AGENTS.md"], "backend": backend}
          return create_deep_agent(model, backend=backend, subagents=[spec], **desk)
    not_memory: |
      def team(model, backend):
          text = backend.download_files(["/AGENTS.md"])[0].content.decode()
          spec = reviewer | {"system_prompt": text}
          return create_deep_agent(model, backend=backend, subagents=[spec], **desk)
    planner_lost: |
      def team(model, backend):
          spec = reviewer | {"middleware": [MemoryMiddleware(backend=backend, sources=["/AGENTS.md"])]}
          return create_deep_agent(model, backend=backend, subagents=[spec])
    no_subagent: |
      def team(model, backend):
          return create_deep_agent(model, backend=backend, **desk)

own_skill:
  right:
    - |
      def consult(model, request):
          agent = create_deep_agent(model, skills=["/skills/"], subagents=[skilled])
          return agent.invoke({"messages": request, "files": files})
    - |
      def consult(model, request):
          seed = {
              "/skills/discounts/SKILL.md": create_file_data(discounts),
              "/skills/review/check-plan/SKILL.md": create_file_data(checklist),
          }
          spec = reviewer | {"skills": ["/skills/review"]}
          agent = create_deep_agent(model, skills=["/skills/"], subagents=[spec])
          return agent.invoke({"messages": request, "files": seed})
  wrong:
    shared_source: |
      def consult(model, request):
          seed = files | {"/skills/check-plan/SKILL.md": create_file_data(checklist)}
          spec = reviewer | {"skills": ["/skills/"]}
          agent = create_deep_agent(model, skills=["/skills/"], subagents=[spec])
          return agent.invoke({"messages": request, "files": seed})
    not_listed: |
      def consult(model, request):
          spec = reviewer | {"skills": ["check-plan"]}
          agent = create_deep_agent(model, skills=["/skills/"], subagents=[spec])
          return agent.invoke({"messages": request, "files": files})
    planner_lost: |
      def consult(model, request):
          agent = create_deep_agent(model, subagents=[skilled])
          return agent.invoke({"messages": request, "files": files})
    never_ran: |
      def consult(model, request):
          return create_deep_agent(model, skills=["/skills/"], subagents=[skilled])

general:
  right:
    - |
      stand_in = briefed | {"name": "general-purpose", "skills": desk["skills"]}
    - |
      from deepagents.middleware import SkillsMiddleware
      stand_in = {
          "name": "general-purpose",
          "description": "Helps.",
          "middleware": [
              SkillsMiddleware(backend=StateBackend(), sources=["/skills/", "/review/"]),
              MemoryMiddleware(backend=StateBackend(), sources=["/AGENTS.md"]),
          ],
      }
  wrong:
    skills_lost: |
      stand_in = briefed | {"name": "general-purpose", "skills": ["discounts"]}
    no_middleware: |
      stand_in = reviewer | {"name": "general-purpose", "skills": ["/skills/"], "memory": ["/AGENTS.md"]}
    not_found: |
      wrong = MemoryMiddleware(backend=StateBackend(), sources=["AGENTS.md"])
      stand_in = reviewer | {"name": "general-purpose", "skills": ["/skills/"], "middleware": [wrong]}
    not_a_list: |
      stand_in = reviewer | {"name": "general-purpose", "middleware": house_memory}
    not_built: |
      stand_in = reviewer | {"name": "general-purpose", "middleware": [MemoryMiddleware]}
    renamed: |
      stand_in = briefed | {"skills": ["/skills/"]}

shelf:
  right:
    - |
      one_shelf = [
          FilesystemPermission(["read"], ["/skills/reviewer", "/skills/reviewer/**"]),
          FilesystemPermission(["read", "write"], ["/skills/**"], "deny"),
          FilesystemPermission(["read"], ["/**"], "allow"),
      ]
    - one_shelf = FilesystemPermission(["read"], ["/skills/reviewer/**"]), no_peeking
  wrong:
    allow_misses: one_shelf = [FilesystemPermission(["read"], ["/skills/reviewer/"]), no_peeking]
    own_closed: one_shelf = [no_peeking, FilesystemPermission(["read"], ["/skills/reviewer/**"])]
    others_open:
      - |
        one_shelf = [  # A file directly in /skills/ stays readable.
            FilesystemPermission(["read"], ["/skills/reviewer/**"]),
            FilesystemPermission(["read"], ["/skills/*/**"], "deny"),
        ]
      - one_shelf = [FilesystemPermission(["read"], ["/skills/reviewer*/**"]), no_peeking]
      - |
        one_shelf = [
            FilesystemPermission(["read"], ["/skills/reviewer/**"]),
            FilesystemPermission(["read"], ["/skills/**/SKILL.md"], "deny"),
        ]
    too_wide: |
      one_shelf = [
          FilesystemPermission(["read"], ["/skills/reviewer/**"]),
          FilesystemPermission(["read"], ["/**"], "deny"),
      ]
    wrong_type: one_shelf = ["/skills/reviewer/**"]

unlocked:
  right:
    - |
      def guarded_team(model):
          spec = reviewer | {"permissions": [no_peeking, protect]}
          return create_deep_agent(model, subagents=[spec], permissions=[protect])
    - |
      def guarded_team(model):
          verdict = FilesystemPermission(["write"], ["/verdict.md"], "allow")
          rest = FilesystemPermission(["write"], ["/**"], "deny")
          spec = reviewer | {"permissions": [verdict, rest, no_peeking]}
          return create_deep_agent(model, subagents=[spec], permissions=[protect], **desk)
  wrong:
    planner_locked: |
      def guarded_team(model):
          spec = reviewer | {"permissions": [protect, no_peeking]}
          nothing = FilesystemPermission(["write"], ["/**"], "deny")
          return create_deep_agent(model, subagents=[spec], permissions=[nothing], **desk)
    still_open: |
      def guarded_team(model):
          verdicts = FilesystemPermission(["write"], ["/*.md"], "allow")
          spec = reviewer | {"permissions": [verdicts, no_peeking, protect]}
          return create_deep_agent(model, subagents=[spec], permissions=[protect], **desk)
    peeking: |
      def guarded_team(model):
          return create_deep_agent(model, subagents=[reviewer], permissions=[protect], **desk)
    no_verdict: |
      def guarded_team(model):
          spec = reviewer | {"permissions": [FilesystemPermission(["write"], ["/*.md"], "deny"), no_peeking]}
          return create_deep_agent(model, subagents=[spec], permissions=[protect], **desk)
    planner_open: |
      def guarded_team(model):
          spec = reviewer | {"permissions": [protect, no_peeking]}
          return create_deep_agent(model, subagents=[spec], **desk)
    planner_shut_out: |
      def guarded_team(model):
          rules = [protect, no_peeking]
          return create_deep_agent(model, subagents=[reviewer], permissions=rules, **desk)

on_call:
  right:
    - |
      def on_call(llm, logs, undo, seen):
          shared = {"description": "Reads logs.", "tools": [logs], "middleware": [seen]}
          specs = [shared | {"name": name} for name in ("investigator", "general-purpose")]
          return create_deep_agent(llm, [logs, undo], middleware=[seen], subagents=specs)
    - |
      def on_call(llm, logs, undo, seen):
          from langchain.agents import create_agent
          reader = create_agent(llm, [logs], middleware=[seen])
          specs = [
              {"name": "investigator", "description": "Reads logs.", "runnable": reader},
              {"name": "general-purpose", "description": "Helps.", "tools": []},
          ]
          return create_deep_agent(llm, [logs, undo], middleware=[seen], subagents=specs)
  wrong:
    main_lacks_tool: |
      def on_call(llm, logs, undo, seen):
          return create_deep_agent(llm, [logs], middleware=[seen])
    no_subagent: |
      def on_call(llm, logs, undo, seen):
          return create_deep_agent(llm, [logs, undo], middleware=[seen])
    cannot_read_logs: |
      def on_call(llm, logs, undo, seen):
          spec = {"name": "investigator", "description": "Reads logs.", "tools": []}
          return create_deep_agent(llm, [logs, undo], middleware=[seen], subagents=[spec])
    can_roll_back: |
      def on_call(llm, logs, undo, seen):  # The general-purpose subagent still can.
          spec = {"name": "investigator", "description": "Reads.", "tools": [logs], "middleware": [seen]}
          return create_deep_agent(llm, [logs, undo], middleware=[seen], subagents=[spec])
    unrecorded: |
      def on_call(llm, logs, undo, seen):
          shared = {"description": "Reads logs.", "tools": [logs]}
          specs = [shared | {"name": name} for name in ("investigator", "general-purpose")]
          return create_deep_agent(llm, [logs, undo], middleware=[seen], subagents=specs)

build:
  right:
    - review/AGENTS.md: Be tough, but fair.
      agent.py:
        '"tools": [add_costs]': '"tools": [search_travel, add_costs]'
        '"permissions": [': '"permissions": [PROTECT_TESTS, '
        '["/**"]': '["/AGENTS.md", "/review/**"]'
  wrong:
    no_subagent: {agent.py: {"subagents=[reviewer],": ""}}
    no_house_rules: {agent.py: {'"middleware": [rules]': '"memory": ["/AGENTS.md"]'}}
    no_own_rules: {agent.py: {', "/review/AGENTS.md"]': "]"}}
    not_listed:
      - agent.py: {'["/review/skills/"]': '["check-plan"]'}
      - review/skills/check-plan/SKILL.md: Check the plan.
    skill_unusable:
      - review/skills/check-plan/SKILL.md: "---\nname: check-plan\ndescription:\n---\nCheck it."
      - review/skills/check-plan/SKILL.md: "---\nname: check-plan\ndescription: Check a plan.\n---\n"
    shared_source: {agent.py: {'["/review/skills/"]': '["/skills/", "/review/skills/"]'}}
    extra_tools: {agent.py: {'"tools": [add_costs],': ""}}
    cannot_add: {agent.py: {'"tools": [add_costs]': '"tools": []'}}
    memory_open:
      - agent.py: {'["/**"]': '["/AGENTS.md"]'}
      - agent.py: {'operations=["write"]': 'operations=["read"]', '["/**"]': '["/skills/**"]'}
    protection_lost: {agent.py: {'["/**"]': '["/AGENTS.md", "/review/**"]'}}
