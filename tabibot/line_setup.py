"""What `doctor` and `connect` both say about the channel, and how to put it right."""

import re
from urllib.parse import urlsplit

from config.settings import Settings
from providers.line import LineError
from providers.line_admin import WebhookTest

CONSOLE = "LINE Developers Console > your channel"
SWITCH_CURE = f'Turn on "Use webhook" in {CONSOLE} > Messaging API.'
SECRET_FORM = re.compile(r"[0-9a-f]{32}")


def printable_address(url: str) -> str:
    """Strip the password and query from an address, since either may hold a secret."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


def token_fault(settings: Settings) -> tuple[str, str] | None:
    """Return the cause and cure of a token mistake that shows without asking LINE."""
    token, secret = (
        key.get_secret_value() if key else ""
        for key in (settings.line_channel_access_token, settings.line_channel_secret)
    )
    cure = f"Copy the long-lived channel access token from {CONSOLE} > Messaging API."
    if not token:
        return "LINE_CHANNEL_ACCESS_TOKEN is not set.", cure
    if SECRET_FORM.fullmatch(token):
        if len(secret) > len(token):
            swapped = "LINE_CHANNEL_SECRET and LINE_CHANNEL_ACCESS_TOKEN are swapped."
            return swapped, "Swap them: the secret has 32 characters, and the token is long."
        return "LINE_CHANNEL_ACCESS_TOKEN holds a channel secret.", cure
    if not re.fullmatch(r"[!-~]+", token):
        return "LINE_CHANNEL_ACCESS_TOKEN holds a space, line break or stray character.", cure
    return None


def explain_error(error: LineError) -> tuple[str, str]:
    if error.status == 401:
        return (
            "LINE refuses LINE_CHANNEL_ACCESS_TOKEN. Reissuing a token ends the old one.",
            f"Copy the current one, whole, from {CONSOLE} > Messaging API.",
        )
    if error.status == 429:
        return "LINE's rate limit is reached.", "Try later: it allows 60 webhook tests an hour."
    if 400 <= error.status < 500:
        return f"LINE refused the request: {error}.", f"Check the settings in {CONSOLE}."
    cause = f"answered HTTP {error.status}" if error.status else "cannot be reached"
    return f"LINE {cause}.", "Check this machine's network and LINE's status page, and try again."


def explain_failed_test(test: WebhookTest) -> tuple[str, str]:
    if test.status > 0:
        cures = {
            400: f"Give the running bot the LINE_CHANNEL_SECRET in {CONSOLE} > Basic settings, "
            "and restart it.",
            404: "Check that the bot or its tunnel is running there, and that the address ends "
            "in /callback. `tabibot connect URL` sets it.",
        }
        other = (
            "Start the bot, or read its log to see why it fails."
            if test.status >= 500
            else "Give the bot's own address, with no redirect or login, to `tabibot connect URL`."
        )
        return f"LINE's test call got HTTP {test.status}.", cures.get(test.status, other)
    if test.reason == "REQUEST_TIMEOUT":
        return (
            "LINE's test call timed out.",
            "If the host was asleep, try again in a minute, and move to a plan that never sleeps.",
        )
    return (
        "LINE's test call could not connect.",
        "Start the bot, and check its address and certificate. `tabibot connect URL` changes it.",
    )
