"""The operator's own facts: given to the model whole when short, and searched when long."""

import re
from collections import Counter
from functools import cached_property

from config.operator_file import read_operator_file
from config.settings import Settings
from domain.language import ENGLISH_NAMES
from language.detection import detect_language
from providers.base import Provider, Providers
from tools.facts.passages import Passage, PassageIndex, split_passages

MAX_FILE_BYTES = 500_000
# Bytes follow tokens more closely than characters do, across our scripts.
MAX_WHOLE_BYTES = 6000
MAX_OUTLINE_BYTES = 2000
MAX_RESULT_BYTES = 2500
MAX_PASSAGES = 4

# A preview hides comments, so operators expect guests not to see them either.
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_RULE = (
    "Answer questions about this business only from the operator's facts, in the user's "
    "language. Where they are silent, say you do not know; promise nothing they do not."
)


def read_facts(settings: Settings) -> str:
    if settings.facts_file is None:
        return ""
    text = read_operator_file("FACTS_FILE", settings.facts_file, MAX_FILE_BYTES)
    lines = (line.rstrip() for line in _COMMENT.sub("", text).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def is_long(facts: str) -> bool:
    return len(facts.encode()) > MAX_WHOLE_BYTES


class OperatorFacts(Provider):
    def __init__(self, providers: Providers) -> None:
        super().__init__(providers)
        self._text = read_facts(self.settings)

    def for_instructions(self) -> str:
        """Return the prompt's text: the facts, how to search them, or "" with no file."""
        if not is_long(self._text):
            return self._text and f"{_RULE}\n<facts>\n{self._text}\n</facts>"
        return f"{_RULE} Call search_facts for them. {self.how_to_search}"

    @cached_property
    def how_to_search(self) -> str:
        advice = f"They are in {self._languages()}: search in that language"
        outline = self._outline()
        return f"{advice}, or for one of these headings: {outline}" if outline else f"{advice}."

    def search(self, query: str) -> list[Passage]:
        found: list[Passage] = []
        size = 0
        for passage in self._index.search(query)[:MAX_PASSAGES]:
            size += len(passage.text.encode())
            if found and size > MAX_RESULT_BYTES:
                break
            found.append(passage)
        return found

    @cached_property
    def _passages(self) -> list[Passage]:
        return split_passages(self._text)

    @cached_property
    def _index(self) -> PassageIndex:
        return PassageIndex(self._passages)

    def _languages(self) -> str:
        sample = self._passages[:: max(1, len(self._passages) // 50)]
        counts = Counter(filter(None, (detect_language(passage.text) for passage in sample)))
        usual = [tag for tag, count in counts.most_common() if count * 7 >= counts.total()]
        return " and ".join(ENGLISH_NAMES[tag] for tag in usual) or "the operator's language"

    def _outline(self) -> str:
        """List as many headings as fit, outermost first."""
        by_depth = sorted(
            (pair for passage in self._passages for pair in enumerate(passage.headings)),
            key=lambda pair: pair[0],
        )
        outline = "; ".join(dict.fromkeys(title for _depth, title in by_depth))
        cut = outline.encode()[:MAX_OUTLINE_BYTES].decode(errors="ignore")
        return outline if cut == outline else f"{cut.rpartition('; ')[0]}; and more"
