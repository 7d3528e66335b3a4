"""A MOTIS server with one sample line, whose trains leave every ten minutes."""

import re
from datetime import datetime, timedelta
from typing import Any

from simulator.standins.base import Request, Response, StandIn

_POSITION = re.compile(r"-?\d+(\.\d+)?,-?\d+(\.\d+)?")
_WALK, _RIDE, _EVERY = timedelta(minutes=5), timedelta(minutes=25), timedelta(minutes=10)


class TransitStandIn(StandIn):
    name = "transit"
    is_optional = True

    def answer(self, request: Request) -> Response:
        query = request.query
        if request.path != "/api/v6/plan":
            return Response({"error": "not found"}, 404)
        if not all(_POSITION.fullmatch(query.get(end, "")) for end in ("fromPlace", "toPlace")):
            return Response({"error": "bad place"}, 400)
        moment = datetime.fromisoformat(query["time"]) if "time" in query else self.clock()
        if moment.tzinfo is None or query.get("arriveBy", "false") not in ("true", "false"):
            return Response({"error": "bad parameter"}, 400)
        slot = moment.replace(minute=moment.minute // 10 * 10, second=0, microsecond=0)
        first = slot - 6 * _EVERY if query.get("arriveBy") == "true" else slot + _EVERY
        found = [_itinerary(first + number * _EVERY) for number in range(3)]
        return Response({"direct": [], "itineraries": found})


def _itinerary(leaves: datetime) -> dict[str, Any]:
    def leg(mode: str, start: str, end: str, at: datetime, length: timedelta) -> dict[str, Any]:
        return {
            "mode": mode,
            "from": {"name": start},
            "to": {"name": end},
            "startTime": at.isoformat(),
            "endTime": (at + length).isoformat(),
        }

    train = {
        "displayName": "Sample Line",
        "agencyName": "Sample Rail",
        "headsign": "Sample End",
        "intermediateStops": [{"name": "Sample Central"}],
    }
    return {
        "legs": [
            leg("WALK", "START", "Sample West", leaves, _WALK) | {"distance": 300},
            leg("SUBWAY", "Sample West", "Sample East", leaves + _WALK, _RIDE) | train,
            leg("WALK", "Sample East", "END", leaves + _WALK + _RIDE, _WALK) | {"distance": 300},
        ]
    }
