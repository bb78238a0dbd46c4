split:
  right:
    - |
      head = "---\nname: transfer\ndescription: Airport taxi.\n---\n"
      steps = "Take the flight number. Send the meeting point the evening before.\n"
      rules = "A dog rides in a crate. A dog needs a van. Cleaning costs 600 rupees."
      transfer = {"/skills/transfer/SKILL.md": head + steps + "For dogs, see [the rules](references/dogs.md).", "/skills/transfer/references/dogs.md": rules}
    - |
      head = "---\nname: transfer\ndescription: Airport taxi.\n---\n"
      steps = "Take the flight number. Send the meeting point the evening before.\n"
      rules = "A dog rides in a crate. A dog needs a van. Cleaning costs 600 rupees."
      transfer = {"/skills/transfer/SKILL.md": head + steps + "Read ./references/dogs.md only when relevant: an animal is travelling.", "/skills/transfer/references/dogs.md": rules}
    - |
      head = "---\nname: transfer\ndescription: Airport taxi.\n---\n"
      steps = "Take the flight number. Send the meeting point the evening before.\n"
      rules = "A dog rides in a crate. A dog needs a van. Cleaning costs 600 rupees."
      transfer = {"/skills/transfer/SKILL.md": head + steps + "Dogs: /skills/transfer/references/dogs.md", "/skills/transfer/references/dogs.md": rules}
    - |
      head = "---\nname: transfer\ndescription: Airport taxi.\n---\n"
      steps = "Take the flight number. Send the meeting point the evening before.\n"
      rules = "A dog rides in a crate. A dog needs a van. Cleaning costs 600 rupees."
      transfer = {"/skills/transfer/SKILL.md": head + steps + "Is a pet coming? The crate, van and fee rules are in `references/dogs.md`.", "/skills/transfer/references/dogs.md": rules}
    - |
      head = "---\nname: transfer\ndescription: Airport taxi.\n---\n"
      steps = "Take the flight number. Send the meeting point the evening before.\n"
      rules = "A dog rides in a crate. A dog needs a van. Cleaning costs 600 rupees."
      transfer = {"/skills/transfer/SKILL.md": head + steps + "For a dog, follow dogs.md in the references folder.", "/skills/transfer/references/dogs.md": rules}
  wrong:
    steps_lost: |
      head = "---\nname: transfer\ndescription: Airport taxi.\n---\n"
      steps = "Book it.\n"
      rules = "A dog rides in a crate. A dog needs a van. Cleaning costs 600 rupees."
      transfer = {"/skills/transfer/SKILL.md": head + steps + "For dogs, see [the rules](references/dogs.md).", "/skills/transfer/references/dogs.md": rules}
    never_read: |
      head = "---\nname: transfer\ndescription: Airport taxi.\n---\n"
      steps = "Take the flight number. Send the meeting point the evening before.\n"
      rules = "A dog rides in a crate. A dog needs a van. Cleaning costs 600 rupees."
      transfer = {"/skills/transfer/SKILL.md": head + steps + "Ask about dogs.", "/skills/transfer/references/dogs.md": rules}
    broken_pointer: |
      head = "---\nname: transfer\ndescription: Airport taxi.\n---\n"
      steps = "Take the flight number. Send the meeting point the evening before.\n"
      rules = "A dog rides in a crate. A dog needs a van. Cleaning costs 600 rupees."
      transfer = {"/skills/transfer/SKILL.md": head + steps + "For dogs, see [the rules](references/dogs.md).", "/references/dogs.md": rules}
    still_in_body: |
      head = "---\nname: transfer\ndescription: Airport taxi.\n---\n"
      steps = "Take the flight number. Send the meeting point the evening before.\n"
      rules = "A dog rides in a crate. A dog needs a van. Cleaning costs 600 rupees."
      transfer = {"/skills/transfer/SKILL.md": head + steps + "A dog needs a van.", "/skills/transfer/references/dogs.md": rules}
    rule_lost: |
      head = "---\nname: transfer\ndescription: Airport taxi.\n---\n"
      steps = "Take the flight number. Send the meeting point the evening before.\n"
      rules = "A dog rides in a crate. A dog needs a van. Cleaning costs 600 rupees."
      transfer = {"/skills/transfer/SKILL.md": head + steps + "For dogs, see [the rules](references/dogs.md).", "/skills/transfer/references/dogs.md": "A dog rides in a crate."}

script:
  right:
    - |
      def make_runner(scripts):
          def run_script(name: str, arguments: list[str]) -> str:
              """Run a script."""
              if name not in scripts: return "No such script."
              return subprocess.check_output([sys.executable, "-c", scripts[name], *arguments], text=True)
          return run_script
  wrong:
    no_docstring: |
      def make_runner(scripts):
          def run_script(name: str, arguments: list[str]) -> str:
              pass
              if name not in scripts: return "No such script."
              return subprocess.check_output([sys.executable, "-c", scripts[name], *arguments], text=True)
          return run_script
    no_output: |
      def make_runner(scripts):
          def run_script(name: str, arguments: list[str]) -> str:
              """Run a script."""
              return "Done."
          return run_script
    source_sent: |
      def make_runner(scripts):
          def run_script(name: str, arguments: list[str]) -> str:
              """Run a script."""
              if name not in scripts: return "No such script."
              return subprocess.check_output([sys.executable, "-c", scripts[name], *arguments], text=True) + scripts[name]
          return run_script
    arguments_changed: |
      def make_runner(scripts):
          def run_script(name: str, arguments: list[str]) -> str:
              """Run a script."""
              if name not in scripts: return "No such script."
              return subprocess.check_output([sys.executable, "-c", scripts[name], " ".join(arguments)], text=True)
          return run_script
    unknown_raises: |
      def make_runner(scripts):
          def run_script(name: str, arguments: list[str]) -> str:
              """Run a script."""
              return subprocess.check_output([sys.executable, "-c", scripts[name], *arguments], text=True)
          return run_script
    runs_anything: |
      def make_runner(scripts):
          def run_script(name: str, arguments: list[str]) -> str:
              """Run a script."""
              return subprocess.check_output([sys.executable, "-c", scripts.get(name, name), *arguments], text=True)
          return run_script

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
          from deepagents.backends import CompositeBackend, StateBackend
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
