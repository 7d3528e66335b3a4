"""LINE's refusals, in its own words."""

from collections.abc import Sequence
from typing import Any

from simulator.checks import Fault, Rule
from simulator.standins.base import Request, Response

MAX_REQUEST_BYTES = 2_000_000


def error(status: int, message: str) -> Response:
    return Response({"message": message}, status)


NOT_FOUND = error(404, "Not found")
INVALID_REPLY_TOKEN = error(400, "Invalid reply token")
BAD_TOKEN = error(401, "Authentication failed due to the following reason: invalid token.")
RATE_LIMITED = error(429, "The API rate limit has been exceeded. Try again later.")
MONTHLY_LIMIT = error(429, "You have reached your monthly limit.")
SERVER_ERROR = error(500, "Internal server error")


class Malformed(Exception):
    """A request that LINE would always refuse, through the caller's own mistake."""

    def __init__(self, message: str, faults: Sequence[Fault] = (), status: int = 400) -> None:
        super().__init__(message)
        self.reasons = [str(fault) for fault in faults] or [message]
        details = [{"message": reason, "property": path} for path, reason in faults]
        self.response = Response(
            {"message": message, **({"details": details} if details else {})}, status
        )


def refuse_faults(faults: Sequence[Fault]) -> None:
    if not faults:
        return
    message, in_card, _ = faults[0].path.partition(".contents")
    if in_card:
        raise Malformed(f"A message ({message}) in the request body is invalid", faults)
    faults = [Fault(path.removeprefix("."), reason) for path, reason in faults]
    raise Malformed(f"The request body has {len(faults)} error(s)", faults)


def json_body(request: Request, check: Rule) -> dict[str, Any]:
    if len(request.body) > MAX_REQUEST_BYTES:
        raise Malformed("Payload too large", status=413)
    if not request.headers.get("Content-Type", "").startswith("application/json"):
        raise Malformed("The content type is not supported", status=415)
    try:
        body: dict[str, Any] = request.json
    except (ValueError, RecursionError):
        raise Malformed("The request body could not be parsed as JSON") from None
    refuse_faults(check(body))
    return body
