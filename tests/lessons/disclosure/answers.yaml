split:
  right:
    - |
      head = "---\nname: transfer\ndescription: Book an airport taxi.\n---\n"
      steps = "1. Take the flight number.\n2. Send the meeting point the evening before.\n"
      rules = "Dogs ride in a crate, in a van. Cleaning costs 600 rupees."
      transfer = {
          "/skills/transfer/SKILL.md": head + steps + "\nFor dogs, see [pets](references/pets.md).",
          "/skills/transfer/references/pets.md": rules,
      }
    - |
      transfer = {
          "/skills/transfer/SKILL.md": "---\nname: transfer\ndescription: Airport taxi.\n---\n"
          + "Take the flight number. Send the meeting point.\n"
          + "- Read ./references/dog-rules.md only when the traveller brings a dog",
          "/skills/transfer/references/dog-rules.md": "crate, van, 600",
      }
    - |
      transfer = {
          "/skills/transfer/SKILL.md": "---\nname: transfer\ndescription: Airport taxi.\n---\n"
          + "Take the flight number. Send the meeting point.\n"
          + "3. Dogs: /skills/transfer/references/dogs.md",
          "/skills/transfer/references/dogs.md": "crate, van, 600",
      }
    - |
      transfer = {
          "/skills/transfer/SKILL.md": "---\nname: transfer\ndescription: Airport taxi.\n---\n"
          + "Take the flight number. Send the meeting point.\n"
          + "3. If the airport taxi is for a dog, read `references/pets.md`.",
          "/skills/transfer/references/pets.md": "crate, van, 600",
      }
    - |
      transfer = {
          "/skills/transfer/SKILL.md": "---\nname: transfer\ndescription: Airport taxi.\n---\n"
          + "Take the flight number. Send the meeting point.\n"
          + "3. For a pet, read `references/pets.md`.",
          "/skills/transfer/references/pets.md": "crate, van, 600",
      }
  wrong:
    steps_lost: |
      transfer = {"/skills/transfer/SKILL.md": "Take the flight number. Send the meeting point."}
    never_read: |
      transfer = {
          "/skills/transfer/SKILL.md": "---\nname: transfer\ndescription: Airport taxi.\n---\n" + "flight number, meeting point",
          "/skills/transfer/references/dogs.md": "crate, van, 600",
      }
    always_read: |
      body = "Take the flight number. Send the meeting point. Read references/dogs.md."
      transfer = {
          "/skills/transfer/SKILL.md": "---\nname: transfer\ndescription: Airport taxi.\n---\n" + body,
          "/skills/transfer/references/dogs.md": "crate, van, 600",
      }
    broken_pointer: |
      body = "Take the flight number. Send the meeting point. For a dog, read references/dogs.md."
      transfer = {
          "/skills/transfer/SKILL.md": "---\nname: transfer\ndescription: Airport taxi.\n---\n" + body,
          "/references/dogs.md": "crate, van, 600",
      }
    still_in_body: |
      body = "Take the flight number. Send the meeting point. A dog needs a van."
      transfer = {"/skills/transfer/SKILL.md": "---\nname: transfer\ndescription: Airport taxi.\n---\n" + body}
    rule_lost: |
      body = "Take the flight number. Send the meeting point. For a dog, read references/dogs.md."
      transfer = {
          "/skills/transfer/SKILL.md": "---\nname: transfer\ndescription: Airport taxi.\n---\n" + body,
          "/skills/transfer/references/dogs.md": "A dog rides in a crate.",
      }

disk:
  right:
    - |
      def from_disk(model, folder):
          narrow = FilesystemBackend(Path(folder) / "desk" / "runbooks", virtual_mode=True)
          return create_deep_agent(model, backend=narrow, skills=["/"])
    - |
      def from_disk(m, root):
          return create_deep_agent(m, backend=FilesystemBackend(root), skills=["desk/runbooks"])
    - |
      def from_disk(model, folder):
          from deepagents.backends import CompositeBackend
          routes = {"/mounted/": FilesystemBackend(folder, virtual_mode=True)}
          backend = CompositeBackend(StateBackend(), routes)
          return create_deep_agent(model, backend=backend, skills=["/mounted/desk/runbooks/"])
  wrong:
    no_backend: |
      def from_disk(model, folder):
          return create_deep_agent(model, skills=["/desk/runbooks/"])
    wrong_source: |
      def from_disk(model, folder):
          backend = FilesystemBackend(root_dir=folder, virtual_mode=True)
          return create_deep_agent(model, backend=backend, skills=[f"{folder}/desk/runbooks/"])
    whole_disk: |
      def from_disk(model, folder):
          backend = FilesystemBackend(root_dir=folder, virtual_mode=False)
          return create_deep_agent(model, backend=backend, skills=[f"{folder}/desk/runbooks/"])

layers:
  right:
    - sources = ["/company", "/branch", "/clerk"]
    - sources = [("/company/", "Head office"), ("/branch/", "Branch"), ("/clerk/", "Mine")]
  wrong:
    no_slash: sources = ["/company/", "/branch/", "clerk/"]
    layer_missing: sources = ["/company/", "/clerk/"]
    wrong_order: sources = ["/clerk/", "/branch/", "/company/"]

slash:
  right:
    - |
      def to_input(text):
          import re
          return {"messages": [("user", text)], "pinned_skills": re.findall(r"^/skill:(\S+)", text)}
    - |
      def to_input(text):
          if not text.startswith("/skill:"):
              return {"messages": text}
          name, question = text[7:].split(" ", 1)
          return {"pinned_skills": [name], "messages": [{"role": "user", "content": question}]}
  wrong:
    not_pinned: |
      def to_input(text):
          return {"messages": text}
    not_a_list: |
      def to_input(text):
          name, question = text[7:].split(" ", 1)
          return {"messages": question, "pinned_skills": name}
    wrong_name: |
      def to_input(text):
          name, question = text.lstrip("/skill:").split(" ", 1)
          return {"messages": question, "pinned_skills": [name]}
    question_lost: |
      def to_input(text):
          words = text[7:].split()
          return {"messages": words[1], "pinned_skills": [words[0]]}
    ordinary_text: |
      def to_input(text):
          name, question = text.removeprefix("/skill:").split(" ", 1)
          return {"messages": question, "pinned_skills": [name]}
