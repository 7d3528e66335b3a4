"""Token counts estimated from the text, with OpenAI's prefix cache."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache

from cachetools import LRUCache

from domain.dialogue import ToolCall, compact_json
from simulator.standins.openai_prompt import Json, calls_of, items_of, parts_of, reply_format

MIN_CACHED_TOKENS = 1024
# The latest breakpoints of a request that are written, and that are looked up.
MOST_WRITES = 4
MOST_READS = 80
LIFETIME = timedelta(minutes=30)
IMAGE_TOKENS = 1000
MESSAGE_TOKENS = 4
# An assumption: the markers that open a call and name its recipient and format.
CALL_FRAME_TOKENS = 7
# The tokens in each kind of piece, fitted to o200k_base on prompts, calls and requests.
_PIECES = (
    (re.compile(r"_?[A-Za-z]{1,10}|\d{1,3}"), 1),
    (re.compile(r"[^\w\sก-๙]{1,4}"), 1.18),
    (re.compile("[一-鿿]"), 0.85),
    (re.compile("[ぁ-ヿ]"), 0.68),
    (re.compile("[ก-๙]"), 0.42),
    (re.compile("[А-яЁё]"), 0.31),
)


@dataclass(frozen=True)
class TokenCounts:
    input: int
    cached: int
    written: int
    output: int


@dataclass(frozen=True)
class _Prefix:
    key: int
    tokens: int
    is_marked: bool


@lru_cache(4096)
def tokens_in(text: str) -> int:
    """Estimate how many tokens OpenAI's o200k tokenizer makes of the text."""
    return round(sum(tokens * len(piece.findall(text)) for piece, tokens in _PIECES))


def output_tokens(text: str, calls: Sequence[ToolCall]) -> int:
    """Estimate the tokens that a model writes for this reply."""
    written = sum(CALL_FRAME_TOKENS + tokens_in(c.name) + tokens_in(c.arguments) for c in calls)
    return tokens_in(text) + written + 1


class PrefixCache:
    def __init__(self) -> None:
        self._last_used: LRUCache[int, datetime] = LRUCache(100_000)

    def count(self, body: Json, has_breakpoints: bool, output: int, now: datetime) -> TokenCounts:
        """Count a request's tokens, and cache its prefixes.

        A model with breakpoints caches only the prefixes that end at one, and charges for it.
        The last message counts as one, unless the request asks for explicit breakpoints only.
        """
        prefixes = list(_prefixes(body))
        read = written = prefixes
        if has_breakpoints:
            marked = [each for each in prefixes if each.is_marked]
            if body.get("prompt_cache_options", {}).get("mode") == "explicit":
                read, written = marked[-MOST_READS:], marked[-MOST_WRITES:]
            else:
                written = [*marked[1 - MOST_WRITES :], prefixes[-1]]
        hits = [
            each
            for each in read
            if each.key in self._last_used and now - self._last_used[each.key] <= LIFETIME
        ]
        kept = [each for each in (*hits, *written) if each.tokens >= MIN_CACHED_TOKENS]
        self._last_used.update({each.key: now for each in kept})
        cached, stored = (max((p.tokens for p in some), default=0) for some in (hits, kept))
        added = stored - cached if has_breakpoints else 0
        return TokenCounts(prefixes[-1].tokens, cached, added, output)


def _prefixes(body: Json) -> Iterator[_Prefix]:
    """Yield the prompt as far as each breakpoint, and as far as the end of each message."""
    fixed = compact_json([body.get("tools"), reply_format(body)])
    last = _Prefix(hash((body["model"], fixed)), tokens_in(fixed), is_marked=False)
    for item in items_of(body):
        before, parts = last, parts_of(item)
        marks = [end for end, part in enumerate(parts, 1) if "prompt_cache_breakpoint" in part]
        for end in sorted({*marks, len(parts)}):
            text = "".join(part.get("text", "") for part in parts[:end])
            if end == len(parts):
                text += "".join(call.name + call.arguments for call in calls_of(item))
            images = [str(part["image_url"]) for part in parts[:end] if "image_url" in part]
            tokens = MESSAGE_TOKENS + tokens_in(text) + IMAGE_TOKENS * len(images)
            key = hash((before.key, item.get("role"), text, *images))
            last = _Prefix(key, before.tokens + tokens, end in marks)
            yield last
