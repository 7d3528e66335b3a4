"""The usual function-calling loop, on the plain OpenAI SDK."""

import asyncio

from openai import AsyncOpenAI, DefaultAioHttpClient

from benchmarks.baselines.services import Json
from benchmarks.baselines.tools import ChatTools
from benchmarks.baselines.webhook import MOST_ROUNDS, Answerer, serve, system_message


def build(prompt: Json) -> Answerer:
    client = AsyncOpenAI(http_client=DefaultAioHttpClient(), timeout=20)
    system = system_message(prompt["instructions"], "text")
    tools = [{"type": "function", "function": tool} for tool in prompt["tools"]]

    async def answer(conversation: list[Json], chat: ChatTools) -> str:
        messages = [system, *conversation]
        for _ in range(MOST_ROUNDS):
            # In `extra_body`, the SDK does not walk every schema and message on every call.
            completion = await client.chat.completions.create(
                model=prompt["model"],
                messages=[],
                reasoning_effort="none",
                extra_body={"messages": messages, "tools": tools},
            )
            message = completion.choices[0].message
            if not (calls := message.tool_calls):
                return message.content or ""
            results = await asyncio.gather(
                *(chat.run(call.function.name, call.function.arguments) for call in calls)
            )
            messages.append(message.model_dump(exclude_none=True))
            messages += [
                {"role": "tool", "tool_call_id": call.id, "content": result}
                for call, result in zip(calls, results, strict=True)
            ]
        raise RuntimeError("The model kept calling tools.")

    return answer


if __name__ == "__main__":
    serve(build)
