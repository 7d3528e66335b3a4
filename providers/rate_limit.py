"""A limit that we keep ourselves, so the service has not failed and may be tried again."""

from domain.results import Unavailable


class Busy(Unavailable):
    def __init__(self, service: str) -> None:
        super().__init__(service, "too many requests at once")
