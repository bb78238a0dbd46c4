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
  wrong:
    not_sent: careful_prompt = prompt + " Always mention visas."
    not_an_instruction: careful_prompt = prompt + " Never mention passports."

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
