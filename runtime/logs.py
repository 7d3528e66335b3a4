"""Logs as JSON lines that carry the event's id. Secrets and message text stay out."""

import json
import logging
import sys
import traceback
from contextvars import ContextVar
from datetime import UTC, datetime
from pathlib import Path

event_id: ContextVar[str | None] = ContextVar("event_id", default=None)

_OUR_PACKAGES = (
    "agent",
    "handlers",
    "places",
    "providers",
    "runtime",
    "simulator",
    "store",
    "tools",
)
_STANDARD_FIELDS = {*vars(logging.makeLogRecord({})), "message", "asctime"}


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "message": record.getMessage(),
            "event_id": event_id.get(),
            **{name: value for name, value in vars(record).items() if name not in _STANDARD_FIELDS},
        }
        if record.exc_info and record.exc_info[0]:
            # The type and the place only: an exception's text can quote a message or a key.
            line["error"] = record.exc_info[0].__name__
            line["trace"] = [
                f"{'/'.join(Path(frame.filename).parts[-2:])}:{frame.lineno} {frame.name}"
                for frame in traceback.extract_tb(record.exc_info[2])[-8:]
            ]
        present = {name: value for name, value in line.items() if value is not None}
        return json.dumps(present, ensure_ascii=False, default=str)


def start_logging(level: str) -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(JsonFormatter())
    # Libraries log addresses and bodies below this level, so LOG_LEVEL reaches only our code.
    logging.basicConfig(level=logging.ERROR, handlers=[handler], force=True)
    for package in _OUR_PACKAGES:
        logging.getLogger(package).setLevel(level)
    queue_log = logging.getLogger("dbos")
    queue_log.handlers, queue_log.propagate = [handler], False
