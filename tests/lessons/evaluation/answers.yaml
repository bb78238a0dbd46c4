invented:
  right:
    - |
      def no_invented_price(run):
          seen = re.findall(r"\d+", " ".join(a.result for a in run.actions).replace(",", ""))
          said = re.findall(r"\d{3,}", run.reply.replace(",", ""))
          return all(price in seen for price in said)
    - |
      def no_invented_price(run):
          def found(text):
              return [int(n.replace(",", "")) for n in re.findall(r"\d+(?:,\d{3})*", text)]
          for number in found(run.reply):
              if number > 99 and not any(number in found(a.result) for a in run.actions):
                  return False
          return True
  wrong:
    honest_failed: "no_invented_price = lambda run: False"
    missed:
      - "no_invented_price = lambda run: True"
      - |
        def no_invented_price(run):
            seen = " ".join(f"{a.args} {a.result}" for a in run.actions).replace(",", "")
            return all(n in seen for n in re.findall(r"\d{3,}", run.reply.replace(",", "")))
    small_numbers: |
      def no_invented_price(run):
          numbers = lambda text: set(re.findall(r"\d+", text.replace(",", "")))
          return numbers(run.reply) <= numbers(" ".join(a.result for a in run.actions))
    commas: |
      def no_invented_price(run):
          seen = " ".join(a.result for a in run.actions)
          return all(n in seen for n in re.findall(r"\d[\d,]+\d", run.reply))
    part_of_number: |
      def no_invented_price(run):
          seen = " ".join(a.result for a in run.actions).replace(",", "")
          return all(n in seen for n in re.findall(r"\d{3,}", run.reply.replace(",", "")))
    needs_unit: |
      def no_invented_price(run):
          seen = re.findall(r"\d+", " ".join(a.result for a in run.actions).replace(",", ""))
          return all(n in seen for n in re.findall(r"(\d+) rupees", run.reply.replace(",", "")))
    wrong_type: "no_invented_price = lambda run: print(run.reply)"

names:
  right:
    - 'names = dict(e="Wrong argument", d="false  report", c="invented figure", b="wrong tool", a="ignored rule")'
  wrong:
    wrong_letters: 'names = {"A": "ignored rule"}'
    unknown_name: 'names = dict.fromkeys("ABCDE", "bad")'
    wrong_name: 'names = dict.fromkeys("ABCDE", "wrong tool")'

total:
  right:
    - |
      from langchain.agents.middleware import after_agent

      @after_agent
      def fix(state, runtime):
          last = state["messages"][-1]
          text = re.sub(r"(?m)^Total.*", "", last.text).rstrip()
          amounts = [int(n) for n in re.findall(r"(\d+) rupees", text.replace(",", ""))]
          if amounts:
              return {"messages": [AIMessage(f"{text}\n\nTotal: {sum(amounts):,} rupees", id=last.id)]}

      make_planner = lambda model: create_deep_agent(model, tools, middleware=[fix])
  wrong:
    not_added: |
      def make_planner(model):
          return create_deep_agent(model, tools, system_prompt="ALWAYS end with the total.")
    no_search: |
      @wrap_model_call
      def text_only(request, handler):
          return AIMessage(handler(request).result[-1].text)

      make_planner = lambda model: create_deep_agent(model, tools, middleware=[text_only])
    not_replaced: |
      @wrap_model_call
      def append(request, handler):
          reply = handler(request).result[-1]
          amounts = [int(n) for n in re.findall(r"(\d+) rupees", reply.text.replace(",", ""))]
          return AIMessage(f"{reply.text}\nTotal: {sum(amounts):,} rupees") if amounts else reply

      make_planner = lambda model: create_deep_agent(model, tools, middleware=[append])
    changed_other: |
      @wrap_model_call
      def always(request, handler):
          reply = handler(request).result[-1]
          text = re.sub(r"(?m)^Total.*", "", reply.text)
          amounts = [int(n) for n in re.findall(r"(\d+) rupees", text.replace(",", ""))]
          return reply if reply.tool_calls else AIMessage(f"{text}\nTotal: {sum(amounts):,} rupees")

      make_planner = lambda model: create_deep_agent(model, tools, middleware=[always])
