"""Requests to TMD, whose server leaves the intermediate certificate out of its chain."""

import ssl
import threading
from pathlib import Path
from tempfile import TemporaryDirectory

import certifi

from domain.clock import Deadline
from domain.results import Unavailable
from providers.base import Provider, Providers
from providers.http import Reply

MAX_CERTIFICATE_BYTES = 20_000


class TmdConnection(Provider):
    """Fetches the missing certificate from its issuer when TLS fails, as a browser would."""

    def __init__(self, providers: Providers) -> None:
        super().__init__(providers)
        self._lock = threading.Lock()
        self._folder: TemporaryDirectory[str] | None = None

    def get(self, url: str, deadline: Deadline) -> Reply:
        bundle = self._bundle()
        try:
            return self.http.request("TMD", url, deadline, follows_redirects=False, ca_file=bundle)
        except Unavailable as error:
            if bundle or error.reason != "SSLError":
                raise
        self._write_bundle(deadline)
        bundle = self._bundle()
        return self.http.request("TMD", url, deadline, follows_redirects=False, ca_file=bundle)

    def close(self) -> None:
        if self._folder:
            self._folder.cleanup()

    def _bundle(self) -> str | None:
        """Return the file of certifi's roots and the intermediate, unless it is missing."""
        path = Path(self._folder.name, "bundle.pem") if self._folder else None
        return str(path) if path and path.exists() else None

    def _write_bundle(self, deadline: Deadline) -> None:
        if not self._lock.acquire(timeout=deadline.remaining):
            raise Unavailable("TMD", "no time left")
        try:
            if not self._bundle():
                content = f"{certifi.contents()}\n{self._intermediate(deadline)}"
                folder = TemporaryDirectory(prefix="tabibot-")
                Path(folder.name, "bundle.pem").write_text(content, "ascii")
                self._folder = folder
        finally:
            self._lock.release()

    def _intermediate(self, deadline: Deadline) -> str:
        """Fetch one certificate, as PEM. It will be trusted, so only verified HTTPS will do."""
        url = self.settings.tmd_certificate_url
        try:
            if not url.lower().startswith("https://"):
                raise Unavailable("TMD", "not an https address")
            body = self.http.request(
                "TMD", url, deadline, max_bytes=MAX_CERTIFICATE_BYTES, follows_redirects=False
            ).body
            is_pem = body.lstrip().startswith(b"-----")
            binary = ssl.PEM_cert_to_DER_cert(body.decode().strip()) if is_pem else body
            parsed = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
            parsed.load_verify_locations(cadata=binary)
            (authority,) = parsed.get_ca_certs(binary_form=True)
        except (Unavailable, ValueError, ssl.SSLError) as error:
            cause = error.reason if isinstance(error, Unavailable) else "not one CA certificate"
            raise Unavailable("TMD", f"SSLError, and TMD_CERTIFICATE_URL failed: {cause}") from None
        return ssl.DER_cert_to_PEM_cert(authority)
