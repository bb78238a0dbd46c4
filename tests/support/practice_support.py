"""The practice model in a bare loop, which is much quicker than building an agent."""

from langchain_core.messages import HumanMessage, SystemMessage, ToolMessage
from langchain_core.utils.function_calling import convert_to_openai_tool

from tripdesk import PracticeModel
from tripdesk.desk import add_costs, search_travel

_SCHEMAS = {}


def converse(task, system="", tools=(search_travel, add_costs)):
    """Every message of one run, the reply last."""
    for tool in set(tools) - set(_SCHEMAS):
        _SCHEMAS[tool] = convert_to_openai_tool(tool)
    by_name = {tool.__name__: tool for tool in tools}
    messages = [SystemMessage(system), HumanMessage(task)]
    while True:
        messages.append(PracticeModel().next_turn(messages, [_SCHEMAS[tool] for tool in tools]))
        if not messages[-1].tool_calls:
            return messages
        [call] = messages[-1].tool_calls
        result = by_name[call["name"]](**call["args"])
        messages.append(ToolMessage(str(result), tool_call_id=call["id"]))


def answer(*args, **options):
    return converse(*args, **options)[-1].text
