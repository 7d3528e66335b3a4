"""A cache of recently shown spots, since a chat's history keeps only their names and points."""

import threading
from collections.abc import Iterable

from cachetools import LRUCache

from domain.chat import ShownSpot
from providers.base import Provider, Providers
from tools.spots.spot import Spot


class RecentSpots(Provider):
    def __init__(self, providers: Providers) -> None:
        super().__init__(providers)
        self._spots: LRUCache[str, Spot] = LRUCache(1024)
        self._lock = threading.Lock()

    def keep(self, spots: Iterable[Spot]) -> None:
        with self._lock:
            self._spots.update((spot.reference, spot) for spot in spots if not spot.google_id)

    def recall(self, shown: ShownSpot) -> Spot | None:
        with self._lock:
            return self._spots.get(Spot(shown.name, shown.point).reference) if shown.point else None
