"""Every outside call ends by its deadline, trusts the right certificates, and has a breaker."""

import shutil
import socket
import ssl
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from types import SimpleNamespace

import certifi
import circuitbreaker
import pytest
import requests

from agent.models import ModelClient, retries
from config.settings import Settings
from domain.clock import Deadline, utc_now
from domain.dialogue import ModelError
from domain.results import Unavailable
from providers import breaker, connections
from providers.base import Providers
from providers.line import Line, LineError
from simulator.standins.line import LineStandIn
from simulator.standins.open_meteo import OpenMeteoStandIn
from simulator.standins.openai import OpenAIStandIn
from tests.support.models import asking
from tests.support.relay import relay_fixture  # noqa: F401

FAILURES = (Unavailable, LineError, ModelError)
FORECAST = "/v1/forecast?latitude=25&longitude=121"


@pytest.fixture(params=[OpenMeteoStandIn, LineStandIn, OpenAIStandIn], ids=lambda kind: kind.name)
def service(request, standins):
    return standins[request.param]


@pytest.fixture
def client_of(service, monkeypatch):
    """`client_of(url)` is a function that calls the service there, within some seconds."""
    monkeypatch.setattr(retries, "MAX_ATTEMPTS", 1)

    def client_of(url):
        settings = Settings(
            line_api_url=url, line_channel_access_token="test-token", openai_base_url=url
        )
        providers, model = Providers(settings, utc_now), ModelClient(settings)
        request = providers.http.request
        model.warm_up()
        calls = {
            OpenMeteoStandIn: lambda s: request("sky", url + FORECAST, Deadline.after(s)),
            LineStandIn: lambda s: providers[Line].call("GET", "info", seconds=s),
            OpenAIStandIn: lambda s: model.complete(asking(), Deadline.after(s)),
        }
        return lambda seconds=20: calls[type(service)](seconds)

    return client_of


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    if not shutil.which("openssl"):
        pytest.skip("openssl is not on PATH")
    folder = tmp_path_factory.mktemp("tls")
    command = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2"
        " -subj /CN=test -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
    )
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(folder / "cert.pem", folder / "key.pem")
    return SimpleNamespace(path=str(folder / "cert.pem"), tls=tls)


@pytest.fixture
def trust(certificate, monkeypatch, tmp_path):
    """A system with no certificates. Calling it makes ours the one that certifi brings."""
    for name in ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"):
        monkeypatch.delenv(name, raising=False)
    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.setenv(name, str(tmp_path / "missing"))

    def trust():
        monkeypatch.setattr(certifi, "where", lambda: certificate.path)
        monkeypatch.setattr(requests.adapters, "DEFAULT_CA_BUNDLE_PATH", certificate.path)

    connections._trusted_authorities.cache_clear()
    yield trust
    connections._trusted_authorities.cache_clear()


@pytest.fixture
def rest(monkeypatch):
    """Stops the breakers' clock. Calling it lets their rest go by."""
    now = [time.monotonic()]
    monkeypatch.setattr(circuitbreaker, "monotonic", lambda: now[0])
    monkeypatch.setattr(breaker, "time", SimpleNamespace(monotonic=lambda: now[0]))
    return lambda: now.append(now.pop() + breaker.REST_SECONDS + 1)


def assert_gives_up(call, seconds=0.3):
    """Run it on another thread, so that a call with no deadline fails the test and not the run."""
    pool = ThreadPoolExecutor(1)
    assert isinstance(pool.submit(call, seconds).exception(20), FAILURES)
    pool.shutdown()


def test_trickled_headers_end_at_the_deadline(service, client_of):
    call = client_of(service.url)
    call()  # So that the next one is on a connection from the pool.
    service.trickles()
    assert_gives_up(call)
    service.recovers()
    assert call()


def test_https_needs_no_system_certificates_and_keeps_the_deadline(
    service, client_of, relay, certificate, trust
):
    trust()
    call = client_of(relay(service.url, certificate.tls).url)
    assert call()
    service.trickles()
    assert_gives_up(call)


def test_an_unknown_certificate_is_refused(service, client_of, relay, certificate, trust):
    with pytest.raises(FAILURES):
        client_of(relay(service.url, certificate.tls).url)()
    assert not service.requests


def test_a_certificate_for_another_name_is_refused(service, client_of, relay, certificate, trust):
    trust()
    with pytest.raises(FAILURES):
        client_of(relay(service.url, certificate.tls).url.replace("127.0.0.1", "localhost"))()
    assert not service.requests


def test_a_name_lookup_that_hangs_ends_at_the_deadline(service, client_of, monkeypatch):
    is_over = threading.Event()
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_: is_over.wait(30) and [])
    assert_gives_up(client_of(service.url))
    is_over.set()


def test_the_breaker_opens_tries_once_after_a_rest_and_closes(service, client_of, rest):
    call = client_of(service.url)

    def requests_made(calls):
        before = len(service.requests)
        for _ in range(calls):
            with suppress(*FAILURES):
                call()
        return len(service.requests) - before

    service.replies({}, 503)
    assert requests_made(20) == breaker.FAILURES_IN_A_ROW
    rest()
    assert requests_made(20) == 1
    service.recovers()
    rest()
    assert requests_made(3) == 3


def test_a_service_that_hangs_makes_only_the_first_few_wait(service, client_of, rest):
    call = client_of(service.url)
    service.replies({}, delay=3600)
    with ThreadPoolExecutor(breaker.FAILURES_IN_A_ROW) as pool:
        for _ in range(breaker.FAILURES_IN_A_ROW):
            pool.submit(call, 1.5)
    assert_gives_up(call, 15)
    assert len(service.requests) == breaker.FAILURES_IN_A_ROW


def test_a_refusal_is_not_an_outage(service, client_of):
    call = client_of(service.url)
    service.replies({}, 401, times=2 * breaker.FAILURES_IN_A_ROW)
    for _ in range(2 * breaker.FAILURES_IN_A_ROW):
        with pytest.raises(FAILURES):
            call()
    assert call()
