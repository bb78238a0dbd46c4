enrol:
  right:
    - |
      def enrol(db, words):
          StoreBackend(store=db, namespace=lambda _: ("cards",)).write("/card.md", words)
    - |
      def enrol(store, text):
          cards = StoreBackend(store=store, namespace=lambda _: ("cards",))
          CompositeBackend(StateBackend(), {"/memories/": cards}).write("/memories/card.md", text)
  wrong:
    other_key: |
      def enrol(store, text):
          store.put(("cards",), "card.md", create_file_data(text))
    other_namespace: |
      def enrol(store, text):
          store.put(("memories",), "/card.md", create_file_data(text))
    not_a_file: |
      def enrol(store, text):
          store.put(("cards",), "/card.md", text)
    not_a_tuple: |
      def enrol(store, text):
          store.put(("cards"), "/card.md", create_file_data(text))
    other_text: |
      def enrol(store, text):
          store.put(("cards",), "/card.md", card)
    nothing_stored: |
      def enrol(store, text):
          return {"/memories/card.md": create_file_data(text)}

serve:
  right:
    - |
      threads = {}
      def serve(agent, chat_id, message):
          config = threads.setdefault(chat_id, new_thread())
          return agent.invoke({"messages": [("user", message)]}, config)["messages"][-1].text
    - |
      def serve(agent, chat_id, message):
          return agent.invoke({"messages": message}, {"configurable": {"thread_id": f"web-{chat_id}"}})
  wrong:
    forgets: |
      def serve(agent, chat_id, message):
          return agent.invoke({"messages": message}, new_thread())
    one_thread: |
      def serve(agent, chat_id, message):
          inputs = {"messages": message, "memory_contents": None}
          return agent.invoke(inputs, {"configurable": {"thread_id": "website"}})
    chats_mixed: |
      history = []
      def serve(agent, chat_id, message):
          history.append(message)
          return agent.invoke({"messages": history}, new_thread())
    never_ran: |
      def serve(agent, chat_id, message):
          return {"configurable": {"thread_id": chat_id}}

layout:
  right:
    - |
      mine = InMemoryStore()
      layout = CompositeBackend(StateBackend(), {
          "/memories/": StoreBackend(store=mine, namespace=lambda rt: (rt.context["traveller"],)),
          "/desk/": StoreBackend(store=mine, namespace=lambda rt: ("everyone", "files")),
      })
    - |
      layout = CompositeBackend(personal, {"/desk/": one_card})
  wrong:
    prefix_shared: |
      no_comma = StoreBackend(namespace=lambda rt: (rt.context["traveller"]))
      layout = CompositeBackend(StateBackend(), {"/desk/": one_card, "/memories/": no_comma})
    nested: |
      everyone = StoreBackend(namespace=lambda runtime: ("travellers",))
      layout = CompositeBackend(StateBackend(), {"/desk/": everyone, "/memories/": own_card})
    not_kept: layout = personal
    draft_kept: |
      layout = CompositeBackend(one_card, {"/memories/": own_card})
    card_shared: |
      layout = CompositeBackend(StateBackend(), {"/desk/": one_card, "/memories/": one_card})
    desk_private: |
      layout = CompositeBackend(StateBackend(), {"/desk/": own_card, "/memories/": own_card})

cards_only:
  right:
    - |
      cards_only = [
          FilesystemPermission(["read"], ["/**"]),
          FilesystemPermission(["read", "write"], ["/memories", "/memories/**"]),
          FilesystemPermission(["read", "write"], ["/**"], "deny"),
      ]
  wrong:
    still_locked: |
      cards_only = [
          FilesystemPermission(["write"], ["/memories"], "allow"),
          FilesystemPermission(["write"], ["/**"], "deny"),
      ]
    denial_first: |
      cards_only = [
          FilesystemPermission(["write"], ["/**"], "deny"),
          FilesystemPermission(["write"], ["/memories/**"], "allow"),
      ]
    others_open:
      - cards_only = [FilesystemPermission(["write"], ["/memories/**"], "allow"), protect]
      - |
        cards_only = [
            FilesystemPermission(["write"], ["/memories/**"], "allow"),
            FilesystemPermission(["write"], ["/*", "/*/*"], "deny"),
        ]
      - |
        cards_only = [
            FilesystemPermission(["write"], ["/memories/**"], "allow"),
            FilesystemPermission(["write"], ["/**/*.md"], "deny"),
        ]
      - |
        cards_only = [
            FilesystemPermission(["write"], ["/memories/**"], "allow"),
            FilesystemPermission(["write"], ["/AGENTS.md", "/desk/**", "/*/SKILL.md", "/skills/**"], "deny"),
        ]
      - |
        cards_only = [
            FilesystemPermission(["write"], ["/memories*/**"], "allow"),
            FilesystemPermission(["write"], ["/**"], "deny"),
        ]
      - |
        cards_only = [
            FilesystemPermission(["write"], ["/memories/**", "/scratch/*.txt"], "allow"),
            FilesystemPermission(["write"], ["/**"], "deny"),
        ]
    paused: |
      cards_only = [
          FilesystemPermission(["write"], ["/memories/**"], "allow"),
          FilesystemPermission(["write"], ["/**"], "interrupt"),
      ]
    reads_denied: |
      cards_only = [
          FilesystemPermission(["write"], ["/memories/**"], "allow"),
          FilesystemPermission(["read", "write"], ["/**"], "deny"),
      ]

website:
  right:
    - |
      def website_agent(model, store):
          routes = {"/desk/": StoreBackend(namespace=lambda rt: ("desk",)), "/memories/": own_card}
          return create_deep_agent(
              model, tools, memory=["/desk/AGENTS.md", "/memories/card.md"], store=store,
              backend=CompositeBackend(StateBackend(), routes), checkpointer=InMemorySaver(),
              permissions=[FilesystemPermission(["write"], ["/desk/**"], "deny")],
          )
    - |
      from dataclasses import dataclass
      @dataclass
      class Visitor:
          traveller: str
      def website_agent(model, store):
          routes = {"/desk/": StoreBackend(namespace=lambda rt: ("desk",)), "/memories/": StoreBackend(namespace=lambda rt: (rt.context.traveller,))}
          return create_deep_agent(
              model, tools, memory=["/desk/AGENTS.md", "/memories/card.md"], store=store,
              backend=CompositeBackend(StateBackend(), routes), checkpointer=InMemorySaver(), context_schema=Visitor,
              permissions=[FilesystemPermission(["write"], ["/memories/card.md"]), FilesystemPermission(["write"], ["/**"], "deny")],
          )
  wrong:
    other_model: |
      def website_agent(model, store):
          routes = {"/desk/": StoreBackend(namespace=lambda rt: ("desk",)), "/memories/": own_card}
          return create_deep_agent(
              PracticeModel(), tools, memory=["/desk/AGENTS.md", "/memories/card.md"], store=store,
              backend=CompositeBackend(StateBackend(), routes), checkpointer=InMemorySaver(),
              permissions=[FilesystemPermission(["write"], ["/desk/**"], "deny")],
          )
    no_tools: |
      def website_agent(model, store):
          routes = {"/desk/": StoreBackend(namespace=lambda rt: ("desk",)), "/memories/": own_card}
          return create_deep_agent(
              model, [search_travel], memory=["/desk/AGENTS.md", "/memories/card.md"], store=store,
              backend=CompositeBackend(StateBackend(), routes), checkpointer=InMemorySaver(),
              permissions=[FilesystemPermission(["write"], ["/desk/**"], "deny")],
          )
    no_rules: |
      def website_agent(model, store):
          routes = {"/desk/": StoreBackend(namespace=lambda rt: ("shared",)), "/memories/": own_card}
          return create_deep_agent(
              model, tools, memory=["/desk/AGENTS.md", "/memories/card.md"], store=store,
              backend=CompositeBackend(StateBackend(), routes), checkpointer=InMemorySaver(),
              permissions=[FilesystemPermission(["write"], ["/desk/**"], "deny")],
          )
    desk_writable: |
      def website_agent(model, store):
          routes = {"/desk/": StoreBackend(namespace=lambda rt: ("desk",)), "/memories/": own_card}
          return create_deep_agent(
              model, tools, memory=["/desk/AGENTS.md", "/memories/card.md"], store=store,
              backend=CompositeBackend(StateBackend(), routes), checkpointer=InMemorySaver(),
              permissions=[FilesystemPermission(["write"], ["/desk/*"], "deny")],
          )
    card_locked: |
      def website_agent(model, store):
          routes = {"/desk/": StoreBackend(namespace=lambda rt: ("desk",)), "/memories/": own_card}
          return create_deep_agent(
              model, tools, memory=["/desk/AGENTS.md", "/memories/card.md"], store=store,
              backend=CompositeBackend(StateBackend(), routes), checkpointer=InMemorySaver(),
              permissions=[FilesystemPermission(["write"], ["/**"], "deny")],
          )
    card_not_loaded: |
      def website_agent(model, store):
          routes = {"/desk/": StoreBackend(namespace=lambda rt: ("desk",)), "/memories/": own_card}
          return create_deep_agent(
              model, tools, memory=["/desk/AGENTS.md"], store=store,
              backend=CompositeBackend(StateBackend(), routes), checkpointer=InMemorySaver(),
              permissions=[FilesystemPermission(["write"], ["/desk/**"], "deny")],
          )
    card_shared: |
      def website_agent(model, store):
          routes = {"/desk/": StoreBackend(namespace=lambda rt: ("desk",)), "/memories/": one_card}
          return create_deep_agent(
              model, tools, memory=["/desk/AGENTS.md", "/memories/card.md"], store=store,
              backend=CompositeBackend(StateBackend(), routes), checkpointer=InMemorySaver(),
              permissions=[FilesystemPermission(["write"], ["/desk/**"], "deny")],
          )
    card_searchable:
      - |
        def website_agent(model, store):
            routes = {"/desk/": StoreBackend(namespace=lambda rt: ("desk",)), "/memories/": StoreBackend(namespace=lambda rt: ("desk", rt.context["traveller"]))}
            return create_deep_agent(
                model, tools, memory=["/desk/AGENTS.md", "/memories/card.md"], store=store,
                backend=CompositeBackend(StateBackend(), routes), checkpointer=InMemorySaver(),
                permissions=[FilesystemPermission(["write"], ["/desk/**"], "deny")],
            )
      - |
        def website_agent(model, store):
            routes = {"/desk/": StoreBackend(namespace=lambda rt: ("desk",)), "/memories/": StoreBackend(namespace=lambda rt: rt.context["traveller"])}
            return create_deep_agent(
                model, tools, memory=["/desk/AGENTS.md", "/memories/card.md"], store=store,
                backend=CompositeBackend(StateBackend(), routes), checkpointer=InMemorySaver(),
                permissions=[FilesystemPermission(["write"], ["/desk/**"], "deny")],
            )
    draft_kept: |
      def website_agent(model, store):
          routes = {"/desk/": StoreBackend(namespace=lambda rt: ("desk",)), "/memories/": own_card}
          return create_deep_agent(
              model, tools, memory=["/desk/AGENTS.md", "/memories/card.md"], store=store,
              backend=CompositeBackend(one_card, routes), checkpointer=InMemorySaver(),
              permissions=[FilesystemPermission(["write"], ["/desk/**"], "deny")],
          )
    no_checkpointer: |
      def website_agent(model, store):
          routes = {"/desk/": StoreBackend(namespace=lambda rt: ("desk",)), "/memories/": own_card}
          return create_deep_agent(
              model, tools, memory=["/desk/AGENTS.md", "/memories/card.md"], store=store,
              backend=CompositeBackend(StateBackend(), routes),
              permissions=[FilesystemPermission(["write"], ["/desk/**"], "deny")],
          )
    other_store: |
      mine = StoreBackend(store=InMemoryStore(), namespace=lambda rt: (rt.context["traveller"],))
      def website_agent(model, store):
          routes = {"/desk/": StoreBackend(namespace=lambda rt: ("desk",)), "/memories/": mine}
          return create_deep_agent(
              model, tools, memory=["/desk/AGENTS.md", "/memories/card.md"], store=store,
              backend=CompositeBackend(StateBackend(), routes), checkpointer=InMemorySaver(),
              permissions=[FilesystemPermission(["write"], ["/desk/**"], "deny")],
          )
    no_store: |
      def website_agent(model, store):
          routes = {"/desk/": StoreBackend(namespace=lambda rt: ("desk",)), "/memories/": one_card}
          return create_deep_agent(
              model, tools, memory=["/desk/AGENTS.md", "/memories/card.md"],
              backend=CompositeBackend(StateBackend(), routes), checkpointer=InMemorySaver(),
              permissions=[FilesystemPermission(["write"], ["/desk/**"], "deny")],
          )
