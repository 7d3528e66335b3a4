"""The chat page's own server. It can spend the operator's keys, so only that page may call it."""

import secrets
from collections.abc import Callable

import requests
from flask import Flask, Response, request
from pydantic import ValidationError

from config.settings import Settings
from domain.dialogue import compact_json
from simulator.gestures import CHATS, GESTURES, SPEAKERS
from simulator.standins.line import LineStandIn
from simulator.transcript import Transcript
from simulator.webhooks import Event

MAX_REQUEST_BYTES = 15_000_000
POLL_SECONDS = 20


def create_page(
    settings: Settings,
    line: LineStandIn,
    transcript: Transcript,
    post_to_bot: Callable[[Event], int],
    *,
    offline: bool,
) -> Flask:
    app = Flask(__name__, static_url_path="")
    app.config.update(
        TRUSTED_HOSTS=["127.0.0.1", "localhost"], MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES
    )
    pictures = "'self' data:" if offline else "'self' data: https:"
    policy = (
        f"default-src 'self'; img-src {pictures}; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
    run_id = secrets.token_hex(8)

    @app.before_request
    def refuse_other_sites() -> tuple[str, int] | None:
        own = f"http://{request.host}"
        origin = request.headers.get("Origin", None if request.method == "POST" else own)
        return None if origin == own else ("Only the simulator's own page may do this.", 403)

    @app.after_request
    def restrict(response: Response) -> Response:
        response.headers["Content-Security-Policy"] = policy
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Cache-Control"] = "no-store"
        return response

    @app.get("/")
    def index() -> Response:
        return app.send_static_file("index.html")

    @app.get("/api/setup")
    def setup() -> dict[str, object]:
        return {
            "run_id": run_id,
            "bot_name": settings.bot_name,
            "model": settings.openai_model if settings.has_model else None,
            "offline": offline,
            "has_staff": CHATS["staff"] in settings.staff_user_ids,
            "speakers": list(SPEAKERS),
        }

    @app.get("/api/entries")
    def entries() -> Response:
        """Return the entries after `after`, long-polling if the caller's run ID is current."""
        after = request.args.get("after", 0, int)
        is_current = request.args.get("run_id") == run_id
        found = transcript.after(after, POLL_SECONDS if is_current else 0)
        return Response(
            compact_json({"run_id": run_id, "entries": found}), mimetype="application/json"
        )

    @app.post("/api/gestures")
    def perform() -> tuple[str, int]:
        try:
            gesture = GESTURES.validate_json(request.get_data())
        except ValidationError as error:
            fault = error.errors()[0]
            return f"{fault['loc'][-1] if fault['loc'] else 'request'}: {fault['msg']}", 400
        event = gesture.perform(line)
        transcript.add_gesture(gesture, event)
        try:
            status = post_to_bot(event)
        except requests.RequestException:
            return "The bot did not answer the webhook within LINE's two seconds.", 502
        return ("", 204) if status == 200 else (f"The bot answered the webhook with {status}.", 502)

    @app.errorhandler(413)
    def too_large(_: Exception) -> tuple[str, int]:
        return "That file is too large. The simulator takes up to 10 MB.", 413

    return app
