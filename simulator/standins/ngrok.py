"""The local API of an ngrok agent, which starts with no tunnel."""

from domain.clock import Clock
from simulator.standins.base import Request, Response, StandIn


class NgrokStandIn(StandIn):
    name = "ngrok_api"

    def __init__(self, clock: Clock) -> None:
        super().__init__(clock)
        self.upstreams: dict[str, str] = {}
        """The local address behind each public one."""
        self.is_old_agent = False

    def answer(self, request: Request) -> Response:
        pairs = self.upstreams.items()
        if request.path == "/api/endpoints" and not self.is_old_agent:
            return Response({"endpoints": [{"url": a, "upstream": {"url": b}} for a, b in pairs]})
        if request.path == "/api/tunnels":
            tunnels = [{"public_url": a, "config": {"addr": b}} for a, b in pairs]
            return Response({"tunnels": tunnels})
        return Response({"status_code": 404, "msg": "Not Found"}, 404)
