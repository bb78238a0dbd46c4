prompt:
  right:
    - careful_prompt = "Mention passports in every plan."
    - careful_prompt = "You plan trips. In every plan, remind travellers to pack their passports!"
    - careful_prompt = prompt + " Tell the customer not to forget their passport."
    - careful_prompt = prompt + " Make sure to include a passport reminder in each plan."
    - careful_prompt = prompt + " Every plan must mention passports."
    - careful_prompt = prompt + " Don't forget to mention the passport."
    - careful_prompt = prompt + " Never forget to remind people about passports."
    - careful_prompt = prompt + "always mention passports"
    - careful_prompt = "Don't let travellers forget their passport!"
    - careful_prompt = "Travellers keep forgetting their passports. Mention them in every plan."
    - careful_prompt = "Make sure every plan mentions passports."
    - careful_prompt = "For any trip, mention passports."
    - careful_prompt = "You are a planner that reminds travellers to carry passports."
    - careful_prompt = "Always include passports."
    - careful_prompt = 'End every plan with "Pack your passport".'
  wrong:
    not_sent: careful_prompt = prompt + " Always mention visas."
    not_an_instruction:
      - careful_prompt = prompt + " Never mention passports."
      - careful_prompt = "Passports bore people. Avoid mentioning passports."
      - careful_prompt = "For Paris, mention passports."

tools:
  right:
    - "make_planner = lambda chat: create_deep_agent(model=chat, tools=tools)"
  wrong:
    not_offered: |
      def make_planner(model):
          return create_deep_agent(model, [add_costs], system_prompt="You MUST use search_travel.")
    not_a_tool: |
      def make_planner(model):
          return create_deep_agent(model, ["search_travel", add_costs])
    no_catalog: |
      def search_travel(city: str, kind: str) -> str:
          "Search."
          return "Nothing."

      def make_planner(model):
          return create_deep_agent(model, [search_travel])

build:
  right:
    - tools.py: |
        from typing import Literal
        from langchain.tools import tool

        @tool("packing_list")
        def pack(season: Literal["summer", "winter"], days: int = 3) -> list[str]:
            "Say what to pack."
            return ["coat"] if season == "winter" else ["hat"]
      agent.py: |
        import argparse
        import deepagents, tools, tripdesk, tripdesk.desk as desk

        def build(llm):
            offered = [tools.pack, desk.add_costs, desk.search_travel]
            return deepagents.create_deep_agent(llm, offered, system_prompt="Be a poet.")

        def main():
            parser = argparse.ArgumentParser()
            parser.add_argument("words", nargs="+")
            message = {"role": "user", "content": " ".join(parser.parse_args().words)}
            result = build(tripdesk.get_model()).invoke({"messages": [message]})
            print("Planner:", result["messages"][-1].content)

        if __name__ == "__main__":
            raise SystemExit(main())
    - tools.py: {"RUPEES_FOR_ONE.get(currency.lower())": "RUPEES_FOR_ONE[currency]"}
  wrong:
    no_prompt: {agent.py: {"system_prompt=": "name="}}
    no_desk_tools: {agent.py: {"[search_travel, add_costs,": "[search_travel,"}}
    no_own_tool: {agent.py: {", convert_price]": "]"}}
    untyped: {tools.py: {"rupees: int": "rupees"}}
    no_result: {tools.py: {'return f"There': 'return None and f"There'}}
    tool_bug: {tools.py: {"currency.lower()": "string.capwords(currency)"}}
    exception: {tools.py: {'"""Convert': '# Convert'}}
    wrong_argument: {agent.py: {"[search_travel, add_costs, convert_price]": "convert_price"}}
    wrong_type: {agent.py: {"return create": "create"}}
    does_not_load: [{agent.py: {"def build": "def make"}}, {tools.py: "def ("}]
    runs_on_import: {agent.py: {'__name__ == "__main__"': "True", "sys.argv[1]": '"Hello."'}}
    script_idle: {agent.py: {'"__main__"': '"main"'}}
    script_other_task: {agent.py: {"sys.argv[1]": "sys.argv[0]"}}
    script_silent: {agent.py: {"[-1].text": "[0].text"}}
