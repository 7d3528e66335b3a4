"""The tunnels of the ngrok agent on this machine."""

from pydantic import AliasChoices, AliasPath, BaseModel, Field

from domain.clock import Deadline
from domain.results import Unavailable
from providers.base import Provider
from providers.http import HttpError

SERVICE = "ngrok"
CALL_SECONDS = 3.0


class Tunnel(BaseModel):
    url: str = Field(validation_alias=AliasChoices("url", "public_url"))
    upstream: str = Field(
        "", validation_alias=AliasChoices(AliasPath("upstream", "url"), AliasPath("config", "addr"))
    )

    def leads_to(self, port: str) -> bool:
        """Whether the upstream, such as "http://localhost:8000" or just "8000", is this port."""
        return self.upstream.rstrip("/").rpartition(":")[2] == port


class _Listing(BaseModel):
    tunnels: list[Tunnel] = Field(validation_alias=AliasChoices("endpoints", "tunnels"))


class Ngrok(Provider):
    def tunnels(self) -> list[Tunnel]:
        """Return the HTTPS tunnels, as LINE takes no other. Empty when no agent is running."""
        for listing in ("endpoints", "tunnels"):  # Old agents have only the second.
            url = f"{self.settings.ngrok_api_url}/api/{listing}"
            try:
                reply = self.http.request(SERVICE, url, Deadline.after(CALL_SECONDS))
                tunnels = reply.parse(_Listing).tunnels
            except HttpError:
                continue
            except Unavailable:
                break
            return [tunnel for tunnel in tunnels if tunnel.url.startswith("https://")]
        return []
