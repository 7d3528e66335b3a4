"""LINE's loading animation, shown while a slow answer is being made."""

from concurrent.futures import Future, wait
from contextlib import suppress

from domain.events import Event
from providers.base import Providers
from providers.line import Line, LineError

_SETTLE_SECONDS = 0.3


class LoadingAnimation:
    def __init__(self, event: Event, providers: Providers) -> None:
        self._event = event
        self._providers = providers
        self._requests: list[Future[None]] = []

    def show(self) -> None:
        """Start the animation without waiting. LINE has it only in private chats."""
        if self._event.is_private and self._event.reply_token:
            self._requests.append(self._providers.start(self._request))

    def settle(self) -> None:
        """Wait briefly for the request, since one that came after the reply would stay on."""
        wait([each for each in self._requests if not each.cancel()], _SETTLE_SECONDS)

    def _request(self) -> None:
        with suppress(LineError):  # The answer matters, and the animation does not.
            self._providers[Line].show_loading(self._event.chat_id)
