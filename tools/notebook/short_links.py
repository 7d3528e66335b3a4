"""Expands a short map link by reading its redirects. Only the listed hosts are ever requested."""

from collections.abc import Iterator

from domain.clock import Deadline
from places.link_reading import MAX_LINK_LENGTH, MapLink, parse_map_link, short_link, unwrapped
from providers.base import Provider
from providers.http import HttpError
from providers.probe import Probe

SERVICE = "Map links"
MAX_HOPS = 3
SECONDS = 3.0


class ShortLinks(Provider):
    def probes(self) -> Iterator[Probe]:
        yield Probe(SERVICE, self._reach, "pasted short map links", "SHORT_LINKS_URL")

    def _reach(self, deadline: Deadline) -> None:
        """Ask for a link that does not exist, since no real one is sure to last."""
        try:
            self.read("https://maps.app.goo.gl/tabibot", deadline)
        except HttpError as error:
            if error.reply.status != 404:
                raise

    def read(self, link: str, deadline: Deadline) -> MapLink:
        """Return what a long or short link says. Raises Unavailable if a short one fails."""
        deadline = deadline.within(SECONDS)
        link = unwrapped(link)
        for _ in range(MAX_HOPS):
            if not (short := short_link(link)):
                break
            host, code = short
            url = self.settings.short_links_url.replace("{host}", host) + f"/{code}"
            reply = self.http.request(SERVICE, url, deadline, headers_only=True)
            link = unwrapped(reply.headers.get("Location", "")[:MAX_LINK_LENGTH])
        return parse_map_link(link)
