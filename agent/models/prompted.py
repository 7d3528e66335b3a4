"""Tools described in the prompt, ReAct-style, for a model with no tool support.

Each reply is one action, held to a JSON schema. Answering is an action like any other, so a small
model has one shape to write and one word to choose.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from pydantic_core import from_json

from agent.models import chat, wire
from agent.models.dialect import Dialect
from agent.models.wire import Completion, Json
from domain.dialogue import (
    Message,
    ModelMessage,
    Prompt,
    ToolCall,
    ToolMessage,
    ToolSpec,
    UserMessage,
    compact_json,
)

PATH = chat.PATH

ANSWER = ToolSpec(
    "answer",
    "Reply to the user: when you have the result, or when no tool is needed.",
    {"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]},
)
_GUIDE = """\
Reply with one JSON action: {"action":{"tool":"NAME","arguments":{...}}}
You have live data through these tools. Leave out optional (?) arguments that the user did not give.
"""
# Told only of the tools, a small model makes up the weather, so it is shown their use too.
_EXAMPLES = {
    "Is it windy in Oslo now? Should I wear a hat?": ToolCall.of(
        "get_current_weather", location="Oslo"
    ),
    "Will Lima be sunny on Monday?": ToolCall.of(
        "get_weather_forecast", location="Lima", day="monday"
    ),
    "What's the time in Cairo?": ToolCall.of("get_current_time", location="Cairo"),
    "What is there to do in Hanoi?": ToolCall.of("find_places", location="Hanoi"),
    "Somewhere for pizza in Milan?": ToolCall.of(
        "find_places", location="Milan", category="food", query="pizza"
    ),
    "Good morning!": ToolCall.of(ANSWER.name, text="Good morning! How can I help?"),
}
_AFTER_RESULT = 'Now tell me with the "answer" tool, unless my question needs another tool first.'


def request(prompt: Prompt, dialect: Dialect) -> Json:
    tools = [*prompt.tools, ANSWER]
    chosen = ANSWER.name if prompt.tool_choice == "none" else prompt.tool_choice
    actions = [
        _action_schema(tool)
        for tool in tools
        if chosen in ("auto", tool.name) or (chosen == "required" and tool is not ANSWER)
    ]
    # OpenAI refuses a schema whose root is a choice, hence the wrapper.
    schema = _object(action={"anyOf": actions})
    guide = "\n".join([*map(_signature, tools), *_examples(tools)])
    instructions = f"{prompt.instructions}\n\n{_GUIDE}{guide}"
    messages = [plain for message in prompt.messages for plain in _as_text(message)]
    plain = Prompt(instructions, (), messages, user_hash=prompt.user_hash)
    shape = {"type": "json_schema", "json_schema": {"name": "action", "schema": schema}}
    # Local servers default to about 0.8, at which a small model picks its tool by chance.
    temperature = 0 if dialect.effort in (None, "none") else None
    parameters = dialect.sendable(temperature=temperature, response_format=shape)
    return chat.request(plain, dialect) | parameters


def _object(**properties: Any) -> Json:
    closed = {"required": list(properties), "additionalProperties": False}
    return {"type": "object", "properties": properties, **closed}


def _action_schema(tool: ToolSpec) -> Json:
    # References would point outside the tool's schema once it is nested in ours.
    arguments: Json = {"type": "object"} if "$defs" in tool.parameters else dict(tool.parameters)
    if "properties" in arguments:
        arguments |= {"required": arguments.get("required", []), "additionalProperties": False}
    return _object(tool={"type": "string", "enum": [tool.name]}, arguments=arguments)


def _signature(tool: ToolSpec) -> str:
    required = tool.parameters.get("required", ())
    arguments = []
    for name, field in tool.parameters.get("properties", {}).items():
        details = field if isinstance(field, Mapping) else {}
        kind = details.get("type", "any")
        kinds = [kind] if isinstance(kind, str) else kind
        values = [str(v) for v in details.get("enum") or kinds if v not in (None, "null")]
        note = f" ({details['description']})" if "description" in details else ""
        arguments.append(f"{name}{'' if name in required else '?'}: {'|'.join(values)}{note}")
    return f"- {tool.name}({', '.join(arguments)}): {tool.description}"


def _examples(tools: Iterable[ToolSpec]) -> Iterator[str]:
    names = {tool.name for tool in tools}
    yield "\nYou know no weather, time or places until a tool gives you a result. Examples:"
    for question, call in _EXAMPLES.items():
        if call.name in names:
            yield f"{question}\n{_as_action(call).text}"


def _as_text(message: Message) -> Iterator[Message]:
    """Rewrite a message as user and model turns. Some chat templates allow nothing else."""
    if isinstance(message, ToolMessage):
        yield _as_action(message.call)
        yield UserMessage(f"Result of {message.call.name}:\n{message.content}\n{_AFTER_RESULT}")
    elif isinstance(message, UserMessage):
        yield message
    elif not message.calls:
        yield _as_action(ToolCall.of(ANSWER.name, text=message.text))


def _as_action(call: ToolCall) -> ModelMessage:
    action = {"tool": call.name, "arguments": call.values}
    return ModelMessage(compact_json({"action": action}))


def read(reply: Json) -> Completion:
    completion = chat.read(reply)
    message = replace(_decode(completion.message.text), raw=completion.message.text)
    return replace(completion, message=message)


def _decode(written: str) -> ModelMessage:
    """Parse the model's action, allowing prose, a code fence or a missing wrapper."""
    source = written.strip().strip("`").removeprefix("json").strip()
    if not source.startswith("{"):
        return ModelMessage(written if not "json".startswith(source) else "")
    try:
        reply = from_json(written[written.index("{") :], allow_partial="trailing-strings")
    except ValueError:
        return ModelMessage()
    action = reply.get("action", reply)
    if not isinstance(action, dict) or "tool" not in action:
        return ModelMessage()
    arguments = action.get("arguments", {})
    if action["tool"] == ANSWER.name:
        return ModelMessage(str(arguments.get("text") or "") if isinstance(arguments, dict) else "")
    try:
        from_json(source)
    except ValueError:
        # Half a call must not run, and the tool's complaint tells the model to write it again.
        arguments = "{"
    call = wire.call_from({"name": action["tool"], "arguments": arguments}, "")
    return ModelMessage(calls=(call,))
