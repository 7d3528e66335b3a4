import asyncio
import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest
import requests
from mcp import Client, MCPError, StdioServerParameters

from config.settings import Settings, SettingsError
from runtime.mcp_server import serve_mcp
from scripts.support.server import free_port
from simulator.standins.openai import OpenAIStandIn

ROOT = Path(__file__).parents[2]
TOKEN = "a-token-for-this-test"
YEN = {"amount": 10000, "source": "JPY", "target": "TWD"}


@pytest.fixture
def environment(standins):
    addresses = {name.upper(): url for name, url in standins.addresses.items()}
    return {**addresses, "PYTHONPATH": str(ROOT)}


@pytest.fixture
def http_server(environment):
    port = free_port()
    command = [sys.executable, "-m", "tabibot", "mcp", "--http", str(port)]
    with subprocess.Popen(command, env=environment | {"MCP_TOKEN": TOKEN}) as process:
        try:
            for _ in range(900):
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0 or process.poll() is not None:
                        break
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}/mcp"
        finally:
            process.terminate()


def test_stdio_serves_only_the_read_only_tools(environment, standins, tmp_path):
    (facts := tmp_path / "facts.md").write_text("The door code is 1234. " * 500)
    private = {
        "FACTS_FILE": str(facts),
        "PLUGINS_FILE": str(ROOT / "examples/orders_plugin/plugins.json"),
        "HOME_ASSISTANT_URL": standins.by_name["home_assistant"].url,
        "HOME_ASSISTANT_TOKEN": "token",
        "HOME_ASSISTANT_LIGHTS": "light.porch",
        "HOME_ASSISTANT_USER_IDS": "U" + "1" * 32,
        "TAVILY_API_KEY": "key",
    }
    server = StdioServerParameters(
        command=sys.executable, args=["-m", "tabibot", "mcp"], env=environment | private
    )

    async def converse():
        async with Client(server) as client:
            tools = {tool.name: tool for tool in (await client.list_tools()).tools}
            assert {"get_current_weather", "get_current_time", "search_web"} <= set(tools)
            withheld = {"manage_list", "tick_item", "set_light", "search_facts", "manage_settings"}
            assert not [name for name in tools if name in withheld or "__" in name]
            weather = tools["get_current_weather"].input_schema
            assert weather["required"] == ["location"]
            assert weather["properties"]["unit"]["enum"] == ["celsius", "fahrenheit"]

            converted = await client.call_tool("convert_currency", YEN)
            assert json.loads(converted.content[0].text)["converted"] == "2000.00 TWD"
            found = await client.call_tool("search_web", {"query": "Kyoto events"})
            assert json.loads(found.content[0].text)["urls"][0] == "https://example.com/sample-1"
            assert (await client.call_tool("lookup_ip", {})).is_error
            with pytest.raises(MCPError, match="The tools are"):
                await client.call_tool("manage_list", {"action": "add", "items": ["hat"]})

    asyncio.run(converse())
    assert list(tmp_path.iterdir()) == [facts]


def test_http_will_not_start_without_a_token():
    with pytest.raises(SettingsError, match="MCP_TOKEN"):
        serve_mcp(Settings(), http_port=0)


def test_http_answers_only_the_token(http_server):
    def post(authorization):
        call = {"name": "convert_currency", "arguments": YEN}
        body = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call}
        headers = {"Accept": "application/json, text/event-stream", "Authorization": authorization}
        return requests.post(http_server, json=body, headers=headers, timeout=30)

    wrong = [None, "Bearer", "Bearer wrong", f"Basic {TOKEN}", "Bearer é"]
    assert [post(each).status_code for each in wrong] == [401] * len(wrong)
    assert "2000.00 TWD" in post(f"Bearer {TOKEN}").json()["result"]["content"][0]["text"]


@pytest.mark.skipif(
    not os.environ.get("LANGCHAIN_PYTHON"),
    reason="LANGCHAIN_PYTHON does not name a Python with examples/langchain-requirements.txt",
)
def test_the_langchain_example_answers_from_a_tool(http_server, standins):
    model = standins[OpenAIStandIn]
    model.calls("convert_currency", **YEN).then_says("About 2,000 TWD.")
    example = [os.environ["LANGCHAIN_PYTHON"], ROOT / "examples/langchain_agent.py"]
    run = subprocess.run(
        [*example, http_server, "How much is 10,000 yen in Taiwan dollars?"],
        env={"MCP_TOKEN": TOKEN, "OPENAI_API_KEY": "key", "OPENAI_BASE_URL": model.url},
        capture_output=True,
        text=True,
        timeout=180,
    )
    assert run.stdout == "About 2,000 TWD.\n", run.stderr
    assert b"2000.00 TWD" in model.requests[-1].body
