"""Expands a short map link by reading its redirects. Only the listed hosts are ever requested."""

from domain.clock import Deadline
from providers.base import Provider
from tools.notebook.map_links import MAX_LINK_LENGTH, MapLink, parse_map_link, short_link, unwrapped

SERVICE = "Map links"
MAX_HOPS = 3
SECONDS = 3.0


class ShortLinks(Provider):
    url = "https://{host}"

    def read(self, link: str, deadline: Deadline) -> MapLink:
        """Return what a long or short link says. Raises Unavailable if a short one fails."""
        deadline = deadline.within(SECONDS)
        link = unwrapped(link)
        for _ in range(MAX_HOPS):
            if not (short := short_link(link)):
                break
            host, code = short
            url = f"{self.url.format(host=host)}/{code}"
            reply = self.http.request(SERVICE, url, deadline, headers_only=True)
            link = unwrapped(reply.headers.get("Location", "")[:MAX_LINK_LENGTH])
        return parse_map_link(link)
