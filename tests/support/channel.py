"""A LINE channel whose public address leads to the bot in this process."""

import threading

import pytest
from werkzeug.serving import make_server

from runtime.factory import build_app
from simulator.standins import line_webhook

ADDRESS = "https://bot.example.com"
ENDPOINT = f"{ADDRESS}/callback"


@pytest.fixture(name="channel")
def channel_fixture(line, bot, configure, monkeypatch):
    line.channel_secret = configure["line_channel_secret"] = "5e" * 16
    line.access_token = configure["line_channel_access_token"] = "Tok3n+/" * 24 + "="
    server = make_server("127.0.0.1", 0, build_app(bot.components, bot.enqueue))
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    line.webhook.tunnels[ENDPOINT] = f"http://127.0.0.1:{server.port}/callback"

    # The stand-in's own test call takes LINE's whole two seconds, so this one is made in line.
    def test_at_once(request):
        url = line.webhook.tunnels.get(request.json["endpoint"], request.json["endpoint"])
        return line_webhook.Response(line.webhook._call(url))

    line._endpoints["webhook_test"] = (line._endpoints["webhook_test"][0], test_at_once)
    for name in ("PORT", "RENDER_EXTERNAL_URL", "HEROKU_APP_DEFAULT_DOMAIN_NAME"):
        monkeypatch.delenv(name, raising=False)
    yield line
    server.shutdown()
