"""The same bot on the OpenAI Agents SDK, with its default Responses API and tracing off."""

import agents
from openai import AsyncOpenAI, DefaultAioHttpClient
from openai.types.shared import Reasoning

from benchmarks.baselines.services import Json
from benchmarks.baselines.tools import ChatTools
from benchmarks.baselines.webhook import MOST_ROUNDS, Answerer, serve, system_message


def build(prompt: Json) -> Answerer:
    agents.set_tracing_disabled(True)
    client = AsyncOpenAI(http_client=DefaultAioHttpClient(), timeout=20)
    agent = agents.Agent(
        name="Baseline",
        model=agents.OpenAIResponsesModel(prompt["model"], client),
        model_settings=agents.ModelSettings(reasoning=Reasoning(effort="none"), store=False),
        tools=[
            agents.FunctionTool(
                tool["name"],
                tool["description"],
                tool["parameters"],
                lambda context, arguments: context.context.run(context.tool_name, arguments),
                strict_json_schema=False,
            )
            for tool in prompt["tools"]
        ],
    )
    # As input, since an agent's `instructions` cannot carry a cache breakpoint.
    system = system_message(prompt["instructions"], "input_text")

    async def answer(conversation: list[Json], chat: ChatTools) -> str:
        result = await agents.Runner.run(
            agent, [system, *conversation], context=chat, max_turns=MOST_ROUNDS
        )
        return str(result.final_output)

    return answer


if __name__ == "__main__":
    serve(build)
