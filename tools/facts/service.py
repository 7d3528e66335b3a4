"""The operator's own facts: given to the model whole when short, and searched when long."""

from collections import Counter
from functools import cached_property

from domain.language import ENGLISH_NAMES
from language.detection import detect_language
from places.operator_place import OperatorPlace
from providers.base import Provider, Providers
from tools.facts.document import DATED, NEW, FactsDocument, split_statements
from tools.facts.entries import StaffEntries
from tools.facts.file import is_long, read_facts
from tools.facts.passages import Passage, PassageIndex, split_passages, subject_named

MAX_OUTLINE_BYTES = 2000
MAX_RESULT_BYTES = 2500
MAX_PASSAGES = 4
_MAX_UPDATES = 2

_RULE = (
    "Answer questions about this business only from the operator's facts, in the user's "
    "language, and promise nothing they do not. Write prices and times in digits with their unit, "
    "and any sum in full. Where they are silent, {silent}."
)
_OVERRIDE = f"What is marked {NEW} overrides other facts and earlier answers. Omit the mark."
_DATED = f"{DATED} gives the only days on which that fact holds."


class OperatorFacts(Provider):
    def __init__(self, providers: Providers) -> None:
        super().__init__(providers)
        text = read_facts(self.settings)
        # Goes by the file alone, since the tools on offer are fixed at start.
        self._is_searched = is_long(text)
        self._edition = Edition(FactsDocument(split_statements(text), {}))

    @property
    def edition(self) -> "Edition":
        """The facts as they stand. Built again only when staff have changed them."""
        entries, edition = self.providers[StaffEntries].current(), self._edition
        if entries is not edition.document.entries:
            self._edition = edition = Edition(FactsDocument(edition.document.file, entries))
        return edition

    def for_instructions(self) -> str:
        """Return the prompt's text: where the business is, and its facts or how to search them."""
        return "\n".join(filter(None, (self.providers[OperatorPlace].description, self._facts())))

    def _facts(self) -> str:
        edition, has_staff = self.edition, bool(self.settings.staff_user_ids)
        rule = _RULE.format(silent="call offer_staff" if has_staff else "say you do not know")
        if edition.document.entries:
            rule += f" {_OVERRIDE}"
        if any(entry.period for entry in edition.document.entries.values()):
            rule += f" {_DATED}"
        if self._is_searched:
            return f"{rule} Call search_facts for them. {edition.how_to_search}"
        is_a_business = has_staff or self.settings.facts_file or edition.document.text
        return f"{rule}\n<facts>\n{edition.document.text}\n</facts>" if is_a_business else ""


class Edition:
    """One state of the facts, with its search index."""

    def __init__(self, document: FactsDocument) -> None:
        self.document = document

    @cached_property
    def how_to_search(self) -> str:
        advice = f"They are in {self._languages()}: search in that language"
        outline = self._outline()
        return f"{advice}, or for one of these headings: {outline}" if outline else f"{advice}."

    def search(self, query: str) -> list[Passage]:
        """Return the best passages, after any by staff that may override them."""
        found: list[Passage] = []
        size = 0
        for passage in self._index.search(query)[:MAX_PASSAGES]:
            size += len(passage.text.encode())
            if found and size > MAX_RESULT_BYTES:
                break
            found.append(passage)
        topics = (title for passage in found for title in passage.headings[-1:])
        nearby = self._index.search(" ".join((query, *topics)))
        updates = [passage for passage in nearby if NEW in passage.text and passage not in found]
        return updates[:_MAX_UPDATES] + found

    def quote_for(self, question: str) -> str:
        """Return the one section whose heading the question names, as written, or else "".

        What staff have written elsewhere on that subject comes with it, since it may override it.
        """
        named = {
            passage.headings: subject
            for passage in self._passages
            if passage.headings and (subject := subject_named(passage.headings[-1], question))
        }
        if len({headings[-1] for headings in named}) != 1:
            return ""
        headings, subject = next(iter(named.items()))
        texts = [
            passage.text
            for passage in self._passages
            if passage.headings in named
            or (NEW in passage.text and subject_named(subject, passage.text))
        ]
        quote = "\n".join((headings[-1], *texts)).replace(f" {NEW}", "")
        return quote if len(quote.encode()) <= MAX_RESULT_BYTES else ""

    @cached_property
    def _passages(self) -> list[Passage]:
        return split_passages(self.document.text)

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
