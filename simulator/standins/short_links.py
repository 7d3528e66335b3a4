"""The hosts of short map links, each under its own name: /maps.app.goo.gl/CODE."""

from domain.clock import Clock
from simulator.standins.base import Request, Response, StandIn


class ShortLinksStandIn(StandIn):
    name = "short_links"
    url_suffix = "/{host}"

    def __init__(self, clock: Clock) -> None:
        super().__init__(clock)
        self.targets: dict[str, str] = {}
        """Where each link leads, by the link without its scheme."""

    def answer(self, request: Request) -> Response:
        link = request.path.lstrip("/")
        if link not in self.targets:
            return Response("Not Found", 404)
        status = {"naver.me": 307, "kko.to": 301}.get(link.partition("/")[0], 302)
        return Response("", status, {"Location": self.targets[link]})
