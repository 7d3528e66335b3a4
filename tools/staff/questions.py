"""Stores the questions that the bot could not answer, without who asked them."""

from collections import defaultdict
from dataclasses import dataclass

import sqlalchemy as sa

from language.folding import fold
from store.base import UNSEND_WINDOW, Queries
from store.tables import unanswered

MAX_KEPT = 500


@dataclass(frozen=True)
class OpenQuestion:
    ids: tuple[int, ...]
    """One for each time that it was asked, newest first."""
    text: str


class OpenQuestions(Queries):
    def add(self, message_id: str, text: str) -> None:
        """Keep a question for as long as its message can be erased, and once for each message."""
        text = text.replace("\0", "")  # Postgres refuses it.
        row = {"message_id": message_id, "text": text, "expires_at": self.expiry(UNSEND_WINDOW)}
        newest = sa.select(unanswered.c.id).order_by(unanswered.c.id.desc()).limit(MAX_KEPT - 1)
        is_dropped = (unanswered.c.message_id == message_id) | unanswered.c.id.not_in(newest)
        with self.engine.begin() as connection:
            connection.execute(unanswered.delete().where(is_dropped))
            connection.execute(unanswered.insert(), row)

    def all(self) -> list[OpenQuestion]:
        """Return each question once: the most asked first, then the newest."""
        query = sa.select(unanswered).where(unanswered.c.expires_at > self.now())
        alike = defaultdict(list)
        with self.engine.connect() as connection:
            for row in connection.execute(query.order_by(unanswered.c.id.desc())):
                alike[fold(row.text).rstrip("?!.。 ")].append(row)
        groups = sorted(alike.values(), key=len, reverse=True)
        return [OpenQuestion(tuple(row.id for row in rows), rows[0].text) for rows in groups]

    def find(self, question_id: int) -> OpenQuestion | None:
        return next((each for each in self.all() if question_id in each.ids), None)

    def close(self, question_id: int) -> None:
        """Delete a question that now has an answer, however many times it was asked."""
        if question := self.find(question_id):
            with self.engine.begin() as connection:
                connection.execute(unanswered.delete().where(unanswered.c.id.in_(question.ids)))
