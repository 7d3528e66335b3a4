"""The Responses API, which a model needs in order to reason and call tools at once."""

from agent.models import wire
from agent.models.dialect import Dialect
from agent.models.wire import Completion, Json
from domain.dialogue import Message, ModelMessage, Prompt, ToolMessage

PATH = "/responses"


def request(prompt: Prompt, dialect: Dialect) -> Json:
    content = wire.text_content(prompt.instructions, "input_text", dialect.has_breakpoints)
    items = [item for each in wire.marked_messages(prompt, dialect) for item in _encode(*each)]
    forced = {"type": "function", "name": prompt.tool_choice}
    parameters = dialect.sendable(
        tools=[{"type": "function", **each} for each in wire.declarations(prompt, dialect)] or None,
        input=[{"role": "system", "content": content}, *items],
        tool_choice=wire.tool_choice(prompt, dialect, forced),
        reasoning=dialect.effort and {"effort": dialect.effort},
        max_output_tokens=dialect.output_cap,
    )
    # This API keeps conversations unless told not to, on any server.
    return wire.shared_parameters(prompt, dialect) | parameters | {"store": False}


def _encode(message: Message, is_marked: bool) -> list[Json]:
    if isinstance(message, ToolMessage):
        call_id = message.call.id
        return [{"type": "function_call_output", "call_id": call_id, "output": message.content}]
    if isinstance(message, ModelMessage):
        return _as_received(message)
    if not message.image:
        return [
            {"role": "user", "content": wire.text_content(message.text, "input_text", is_marked)}
        ]
    image = {"type": "input_image", "image_url": wire.data_url(message.image), "detail": "auto"}
    return [{"role": "user", "content": [{"type": "input_text", "text": message.text}, image]}]


def _as_received(message: ModelMessage) -> list[Json]:
    """Encode a model message as its original items, since reasoning and `phase` must go back."""
    items: list[Json] = message.raw
    if not isinstance(items, list):
        items = [{"role": "assistant", "content": message.text}] if message.text else []
        items += [{"type": "function_call"}] * len(message.calls)
    calls = (
        {"call_id": call.id, "name": call.name, "arguments": call.arguments}
        for call in map(wire.replayable, message.calls)
    )
    return [item | next(calls) if item.get("type") == "function_call" else item for item in items]


def read(reply: Json) -> Completion:
    items = list(reply["output"])
    parts = [part for item in items if item["type"] == "message" for part in item["content"]]
    text = "".join(part.get("text") or part.get("refusal") or "" for part in parts)
    calls = [wire.call_from(i, i.get("call_id")) for i in items if i["type"] == "function_call"]
    return Completion(
        ModelMessage(text, tuple(calls), items),
        wire.tokens_in(reply, "input", "output"),
        is_cut_off=reply.get("status") == "incomplete",
        is_filtered=(reply.get("incomplete_details") or {}).get("reason") == "content_filter",
    )
