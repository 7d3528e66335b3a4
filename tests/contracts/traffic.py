"""Watches what the adapters ask and receive, and says where a reply differs from what they read.

The adapters hide this on purpose: they fall back, or say only "unreadable reply".
"""

import json
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass

from pydantic import ValidationError

from domain.results import Unavailable
from providers.http import HttpError, Reply
from tests.contracts.fields import declared, dotted, is_among, likely_new_name, paths_in

MOST_FAULTS = 10
_QUOTED_CHARACTERS = 300


@dataclass(frozen=True)
class _WatchedReply(Reply):
    traffic: "Traffic"

    def parse(self, shape):
        try:
            parsed = shape.model_validate_json(self.body)
        except ValidationError as error:
            self.traffic.unreadable(self, error)
        else:
            self.traffic.read(self.service, parsed)
        return super().parse(shape)


class Traffic:
    """The requests of one check. `hide` removes secrets from a service's own words.

    A `most_requests` of 0 sets no limit, which suits only a free service of the operator's own.
    """

    def __init__(self, most_requests, hide=str):
        self.requests = 0
        self.replies = []
        self.parsed = []
        self.expected_status = None
        """An error status that is no fault. Its replies join the others."""
        self._most_requests = most_requests
        self._hide = hide
        self._faults = []
        self._fields = defaultdict(bool)
        self._keys = set()

    def count(self):
        """Count a request, or refuse it: the stated cost and the pace rest on that number."""
        if self._most_requests and self.requests >= self._most_requests:
            self.differs("The check", f"needs more than its {self._most_requests} requests")
            raise Unavailable("the check", "too many requests")
        self.requests += 1

    def watch(self, http):
        send = http.request

        def request(service, *arguments, **options):
            self.count()
            try:
                reply = send(service, *arguments, **options)
            except HttpError as refusal:
                if refusal.reply.status == self.expected_status:
                    self.replies.append(refusal.reply)
                else:
                    self.differs(service, f"{refusal.reason}: {self._quote(refusal.reply.body)}")
                raise
            except Unavailable as error:
                self.differs(service, f"no reply ({error.reason})")
                raise
            self.replies.append(reply)
            with suppress(ValueError):
                self._note_json(service, json.loads(reply.body))
            return _WatchedReply(**vars(reply), traffic=self)

        http.request = request

    def _note_json(self, service, body):
        self._keys.update(paths_in(body))
        # MediaWiki refuses with status 200, and only warns of a parameter that it does not know.
        for key, sign in ("error", ""), ("warnings", "Unrecognized"):
            if isinstance(body, dict) and body.get(key) and sign in (said := json.dumps(body[key])):
                self.differs(service, f"`{key}` is {self._quote(said.encode())}")

    def _quote(self, body):
        return " ".join(self._hide(body.decode(errors="replace")).split())[:_QUOTED_CHARACTERS]

    def differs(self, service, how):
        self._faults.append(f"{service}: {how}")

    def read(self, service, parsed):
        self.parsed.append(parsed)
        for path, is_given in declared(parsed):
            self._fields[service, path] |= is_given

    def unreadable(self, reply, error):
        for fault in error.errors():
            if path := dotted(fault["loc"]):
                hint = likely_new_name(path, self._keys) if fault["type"] == "missing" else ""
                self.differs(reply.service, f"`{path}`: {fault['msg']}{hint}")
            else:
                self.differs(reply.service, f"{fault['msg']}; got {self._quote(reply.body)}")

    def require(self, service, paths, given):
        """Check the fields of a reply that its adapter reads by hand."""
        for path in (path for path in paths if path not in given):
            self.differs(service, f"`{path}` is missing{likely_new_name(path, given)}")

    def differences(self, only=None, optional=()):
        """Return the faults, and each field that an adapter reads and no reply gave.

        Every field counts except those that are `optional`, or else just those in `only`.
        """
        unread = self._keys - {path for _, path in self._fields}
        missing = [
            f"{service}: `{path}` is missing or null{likely_new_name(path, unread)}"
            for (service, path), is_given in self._fields.items()
            if not (is_given or is_among(path, optional))
            if only is None or is_among(path, only)
        ]
        return list(dict.fromkeys(self._faults + missing))[:MOST_FAULTS]
