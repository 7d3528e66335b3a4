"""TMD's incomplete chain, played by loopback HTTPS servers with certificates made here."""

import ipaddress
import ssl
import threading
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from types import SimpleNamespace

import certifi
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from domain.clock import Deadline
from domain.results import Unavailable
from tools.alerts.sources.tmd_connection import TmdConnection


def issue(name, issuer=None, is_authority=True, address="127.0.0.1"):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    subject = x509.Name.from_rfc4514_string(f"CN={name}")
    signer = issuer or SimpleNamespace(key=key, subject=subject)
    draft = x509.CertificateBuilder(
        signer.subject, subject, key.public_key(), 1, now - timedelta(1), now + timedelta(1)
    )
    for extension in (
        x509.BasicConstraints(is_authority, None),
        x509.KeyUsage(True, False, False, False, False, is_authority, False, False, False),
        x509.SubjectKeyIdentifier.from_public_key(key.public_key()),
        x509.AuthorityKeyIdentifier.from_issuer_public_key(signer.key.public_key()),
        x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address(address))]),
    ):
        draft = draft.add_extension(extension, isinstance(extension, x509.BasicConstraints))
    signed = draft.sign(signer.key, hashes.SHA256())
    der, pem = signed.public_bytes(Encoding.DER), signed.public_bytes(Encoding.PEM)
    return SimpleNamespace(key=key, subject=subject, der=der, pem=pem)


class Answering(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked += 1
        self.send_response(self.server.status)
        self.send_header("Location", "/moved")
        self.end_headers()
        self.wfile.write(self.server.body)

    def log_message(self, *_):
        pass


@pytest.fixture
def sites(tmp_path, monkeypatch, configure):
    """TMD, which sends only its own certificate, and the issuer, which has the missing one."""
    root = issue("Root")
    intermediate = issue("Intermediate", root)
    (tmp_path / "roots.pem").write_bytes(root.pem)
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "roots.pem"))
    monkeypatch.setattr(certifi, "contents", root.pem.decode)

    def serve(setting, body, signer, *chain, address="127.0.0.1"):
        own, path = issue("Site", signer, False, address), tmp_path / "site.pem"
        key = own.key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
        path.write_bytes(b"".join([key, own.pem, *chain]))
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(path)
        server = stack.enter_context(HTTPServer(("127.0.0.1", 0), Answering))
        server.socket = context.wrap_socket(server.socket, server_side=True)
        server.body, server.status, server.asked = body, 200, 0
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        stack.callback(server.shutdown)
        configure[setting] = f"https://127.0.0.1:{server.server_port}"
        return server

    with ExitStack() as stack:
        serve("tmd_url", b"<rss><channel></channel></rss>", intermediate)
        issuer = serve("tmd_certificate_url", intermediate.der, root)
        yield SimpleNamespace(issuer=issuer, serve=serve, root=root, intermediate=intermediate)


def fails_with(reason):
    return pytest.raises(Unavailable, check=lambda error: reason in error.reason)


def ask(kit):
    return kit.context.providers[TmdConnection].get(kit.context.settings.tmd_url, Deadline.after(9))


@pytest.mark.parametrize("form", ["der", "pem"])
def test_the_missing_certificate_is_fetched_once(kit, sites, clock, form):
    sites.issuer.body = getattr(sites.intermediate, form)
    for _ in range(2):
        assert "warnings" in kit.run("get_alerts", location="Bangkok").partial  # Read, and empty.
        clock.advance(minutes=5)
    assert sites.issuer.asked == 1


def test_a_whole_chain_needs_no_fetch(kit, sites):
    sites.serve("tmd_url", b"whole", sites.intermediate, sites.intermediate.pem)
    assert ask(kit).body == b"whole"
    assert sites.issuer.asked == 0


def test_no_other_request_trusts_it(kit, sites):
    ask(kit)
    with fails_with("SSLError"):
        kit.context.providers.http.request("JMA", kit.context.settings.tmd_url, Deadline.after(9))


@pytest.mark.parametrize("fault", ["signer", "address"])
def test_tmd_is_still_verified(kit, sites, fault):
    if fault == "signer":
        sites.serve("tmd_url", b"", issue("Intermediate"))
    else:
        sites.serve("tmd_url", b"", sites.intermediate, address="127.0.0.2")
    for _ in range(2):
        with fails_with("SSLError"):
            ask(kit)
    assert sites.issuer.asked == 1


def test_the_issuer_is_verified(kit, sites):
    sites.serve("tmd_certificate_url", sites.intermediate.der, issue("Stranger"))
    with fails_with("TMD_CERTIFICATE_URL failed: SSLError"):
        ask(kit)


def test_plain_http_is_refused(kit, sites, configure):
    configure["tmd_certificate_url"] = configure["tmd_certificate_url"].replace("https", "http")
    with fails_with("not an https address"):
        ask(kit)


@pytest.mark.parametrize(
    ("status", "body"), [(200, b"<html>"), (200, b""), (200, b"-----\xff"), (302, b""), (503, b"")]
)
def test_a_bad_reply_is_not_kept(kit, sites, status, body):
    sites.issuer.status, sites.issuer.body = status, body
    with fails_with("TMD_CERTIFICATE_URL failed"):
        ask(kit)
    assert sites.issuer.asked == 1
    sites.issuer.status, sites.issuer.body = 200, sites.intermediate.der
    assert ask(kit).status == 200


def test_a_file_swept_from_the_temporary_folder_is_made_again(kit, sites):
    ask(kit)
    Path(kit.context.providers[TmdConnection]._bundle()).unlink()
    assert ask(kit).status == 200
