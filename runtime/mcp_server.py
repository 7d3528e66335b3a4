"""The read-only tools, served to other programs over MCP."""

import asyncio
import hmac
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from config.settings import Settings, SettingsError
from domain.dialogue import ToolCall, compact_json
from runtime.local_session import LocalSession, open_local_session
from tools.plugins.service import require_mcp_sdk
from tools.tool import Tool, never
from tools.web_search.results import WebResults

if TYPE_CHECKING:
    from mcp.server import Server
    from starlette.types import Receive, Scope, Send

MAX_REQUEST_BYTES = 100_000

# The bot's instructions explain these two, but another program has only the schema.
_DESCRIPTIONS = {
    "location": 'A place name in any language, such as "Boston, MA", or "lat,lon".',
    "day": 'A date, or a phrase such as "tomorrow", in the time zone of the place.',
}


def serve_mcp(settings: Settings, *, http_port: int | None, host: str = "127.0.0.1") -> None:
    """Serve on stdio until it closes, or at http://host:port/mcp until stopped."""
    require_mcp_sdk("`tabibot mcp`")
    token = settings.mcp_token.get_secret_value() if settings.mcp_token else ""
    if http_port is not None and not token:
        raise SettingsError("Set MCP_TOKEN to a long random value to serve MCP over HTTP.")
    # Plugins and facts are not served, and a plugin could be this very command.
    public = settings.model_copy(update={"plugins_file": None, "facts_file": None})
    with open_local_session(public) as session:
        server = _server(session)
        if http_port is None:
            asyncio.run(_serve_stdio(server))
        else:
            _serve_http(server, token, host, http_port)


def is_served(tool: Tool) -> bool:
    return (
        tool.is_offered
        and not tool.needs_chat
        and (tool.changes is never or tool.is_undoable is not never)
    )


def _described(schema: Mapping[str, Any]) -> dict[str, Any]:
    """Add the descriptions that the bot's own model gets from its instructions."""
    properties = {
        name: {"description": _DESCRIPTIONS[name], **field} if name in _DESCRIPTIONS else field
        for name, field in schema["properties"].items()
        if name != "save"  # There is no chat to save to.
    }
    return {**schema, "properties": properties}


def _server(session: LocalSession) -> "Server[Any]":
    from mcp import MCPError, types
    from mcp.server import Server

    served = {
        name: types.Tool(
            name=name,
            description=tool.spec.description,
            input_schema=_described(tool.spec.parameters),
            annotations=types.ToolAnnotations(read_only_hint=True),
        )
        for name, tool in session.components.toolbox.tools.items()
        if is_served(tool)
    }

    async def list_tools(_context: object, _params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=list(served.values()))

    async def call_tool(_: object, params: types.CallToolRequestParams) -> types.CallToolResult:
        if params.name not in served:
            raise MCPError(types.INVALID_PARAMS, f"The tools are: {', '.join(served)}.")
        call = ToolCall(params.name, compact_json(params.arguments or {}))
        if session.components.toolbox.changes(call):
            raise MCPError(types.INVALID_PARAMS, "Nothing can be saved over MCP.")
        outcome = await asyncio.to_thread(session.run, call)
        facts = outcome.result.facts()
        # Other programs get no card, which is where a chat sees its sources.
        if isinstance(outcome.result, WebResults):
            facts = {**facts, "urls": [page.url for page in outcome.result.pages]}
        content = types.TextContent(text=compact_json(facts))
        return types.CallToolResult(content=[content], is_error=outcome.status != "ok")

    return Server("tabibot", on_list_tools=list_tools, on_call_tool=call_tool)


async def _serve_stdio(server: "Server[Any]") -> None:
    from mcp import stdio_server

    async with stdio_server() as (incoming, outgoing):
        await server.run(incoming, outgoing, server.create_initialization_options())


def _serve_http(server: "Server[Any]", token: str, host: str, port: int) -> None:
    import uvicorn
    from starlette.responses import PlainTextResponse

    app = server.streamable_http_app(
        host=host, stateless_http=True, json_response=True, max_request_body_size=MAX_REQUEST_BYTES
    )
    refusal = PlainTextResponse(
        "Send MCP_TOKEN as a bearer token.", 401, {"WWW-Authenticate": "Bearer"}
    )

    async def guarded(scope: "Scope", receive: "Receive", send: "Send") -> None:
        scheme, _, given = dict(scope.get("headers", ())).get(b"authorization", b"").partition(b" ")
        has_token = scheme.lower() == b"bearer" and hmac.compare_digest(given, token.encode())
        await (app if has_token or scope["type"] == "lifespan" else refusal)(scope, receive, send)

    uvicorn.run(guarded, host=host, port=port, access_log=False, ws="none")
