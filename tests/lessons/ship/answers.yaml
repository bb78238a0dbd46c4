restart:
  right:
    - |
      def serve(llm, path, text):
          with SqliteStore.from_conn_string(path) as kept:
              if not kept.search(("desk",)):
                  kept.put(("desk",), "/notes.md", first_notes)
              return create_deep_agent(llm, store=kept, **desk).invoke({"messages": text})
  wrong:
    no_notes: |
      def serve(llm, path, text):
          with SqliteStore.from_conn_string(path) as kept:
              return create_deep_agent(llm, store=kept, **desk).invoke({"messages": text})
    forgotten: |
      def serve(llm, path, text):
          with SqliteStore.from_conn_string(":memory:") as kept:
              if not kept.search(("desk",)):
                  kept.put(("desk",), "/notes.md", first_notes)
              return create_deep_agent(llm, store=kept, **desk).invoke({"messages": text})
    wrong_database: |
      from langgraph.store.memory import InMemoryStore
      kept = InMemoryStore()
      kept.put(("desk",), "/notes.md", first_notes)
      def serve(llm, path, text):
          return create_deep_agent(llm, store=kept, **desk).invoke({"messages": text})

accounts:
  right:
    - |
      def accounts(llm, kept, listing, pay):
          policy = StoreBackend(store=kept, namespace=lambda rt: ("accounts",))
          closed = [FilesystemPermission(["write"], ["/**"], mode="deny")]
          return create_deep_agent(
              llm, [listing, pay], memory=["/policy/AGENTS.md"], checkpointer=InMemorySaver(),
              backend=CompositeBackend(StateBackend(), {"/policy/": policy}),
              interrupt_on={"pay_invoice": {"allowed_decisions": ["approve", "reject"]}},
              permissions=[FilesystemPermission(["write"], ["/policy/**"], mode="interrupt")],
              subagents=[{"name": "clerk", "description": "Reads.", "tools": [], "permissions": closed}],
          )
  wrong:
    no_policy: |
      def accounts(llm, kept, listing, pay):
          return create_deep_agent(llm, [listing, pay], store=kept, memory=["/policy/AGENTS.md"])
    tool_unguarded: |
      def accounts(llm, kept, listing, pay):
          policy = StoreBackend(store=kept, namespace=lambda rt: ("accounts",))
          return create_deep_agent(
              llm, [listing, pay], memory=["/policy/AGENTS.md"], interrupt_on={"pay": True},
              backend=CompositeBackend(StateBackend(), {"/policy/": policy}),
          )
    no_checkpointer: |
      def accounts(llm, kept, listing, pay):
          policy = StoreBackend(store=kept, namespace=lambda rt: ("accounts",))
          return create_deep_agent(
              llm, [listing, pay], memory=["/policy/AGENTS.md"], interrupt_on={"pay_invoice": True},
              backend=CompositeBackend(StateBackend(), {"/policy/": policy}),
          )
    write_unguarded: |
      def accounts(llm, kept, listing, pay):  # Only one file of the folder waits.
          policy = StoreBackend(store=kept, namespace=lambda rt: ("accounts",))
          return create_deep_agent(
              llm, [listing, pay], memory=["/policy/AGENTS.md"], interrupt_on={"pay_invoice": True},
              backend=CompositeBackend(StateBackend(), {"/policy/": policy}), checkpointer=InMemorySaver(),
              permissions=[FilesystemPermission(["write"], ["/policy/AGENTS.md"], mode="interrupt")],
          )
    asks_too_much: |
      def accounts(llm, kept, listing, pay):
          policy = StoreBackend(store=kept, namespace=lambda rt: ("accounts",))
          return create_deep_agent(
              llm, [listing, pay], memory=["/policy/AGENTS.md"], checkpointer=InMemorySaver(),
              backend=CompositeBackend(StateBackend(), {"/policy/": policy}),
              interrupt_on=dict.fromkeys(["pay_invoice", "write_file", "edit_file", "delete"], True),
          )

bypass:
  right:
    - |
      booker = {
          "name": "booker", "description": "Books trips.", "interrupt_on": {"book_trip": False},
          "permissions": [FilesystemPermission(["read"], ["/skills/**"], mode="deny")],
      }
  wrong:
    still_waits: 'booker = {"name": "booker", "description": "Books.", "permissions": []}'
    still_protected: 'booker = {"name": "booker", "description": "Books.", "interrupt_on": {}}'

build:
  right:
    - agent.py:  # `build` opens the database itself, and the threads are kept in a file too.
        "import sys": "import sqlite3, sys\nfrom langgraph.checkpoint.sqlite import SqliteSaver"
        "store = InMemoryStore()": >-
          store = SqliteStore(sqlite3.connect("notes.sqlite", check_same_thread=False, isolation_level=None))
        "InMemorySaver(),": 'SqliteSaver(sqlite3.connect("threads.sqlite", check_same_thread=False)),'
        "build(get_model(), store)": "build(get_model())"
  wrong:
    write_unguarded: {agent.py: {'paths=["/**"], mode="deny"': 'paths=["/review/**"], mode="deny"'}}
    never_asks: {agent.py: {'while pauses := result.get("__interrupt__"):': "while pauses := []:"}}
    ignores_no: {agent.py: {'answer.strip().lower() == "y"': answer}}
    forgotten: {agent.py: {"build(get_model(), store)": "build(get_model())"}}
