"""An MCP server whose tools misbehave on request. With a port, it listens on HTTP."""

import os
import sys
import time
from pathlib import Path

import anyio
from mcp import types
from mcp.server.mcpserver import Context, MCPServer

server = MCPServer("sample", log_level="CRITICAL")
read_only = server.tool(annotations=types.ToolAnnotations(read_only_hint=True))


@read_only
def alerts(times: int = 1) -> str:
    """Repeats a letter."""
    return "a" * times


@read_only
def environment() -> str:
    return " ".join(os.environ)


@read_only
def header(name: str, context: Context) -> str:
    return context.request_context.request.headers[name]


@read_only
def crash() -> str:
    os._exit(1)


@read_only
def fail() -> str:
    raise RuntimeError


@server.tool()
async def book(seconds: float = 0) -> str:
    await anyio.sleep(seconds)
    return "booked"


@server.tool(name="查訂單", annotations=types.ToolAnnotations(read_only_hint=True))
def receipt():
    text = types.TextResourceContents(uri="file:///receipt.txt", text="Room 2: 9,000 yen")
    scan = types.BlobResourceContents(uri="https://example.com/scan.pdf", blob="AAAA")
    return [
        types.EmbeddedResource(resource=text),
        types.EmbeddedResource(resource=scan),
        types.ResourceLink(name="Map", uri="https://example.com/map"),
        types.ImageContent(data="AAAA", mime_type="image/png"),
    ]


@server.tool(name="查房價", annotations=types.ToolAnnotations(destructive_hint=True))
def price(action: str, userId: str) -> str:
    return userId


if __name__ == "__main__":
    while not Path(os.environ.get("WAIT_FOR", ".")).exists():
        time.sleep(0.05)
    if sys.argv[1:]:
        server.run("streamable-http", host="127.0.0.1", port=int(sys.argv[1]))
    else:
        server.run()
