"""Reply time on an empty database and on one with 100,000 chats."""

from pathlib import Path
from statistics import median

import sqlalchemy as sa

from benchmarks.speed.cases import warm_up_cases
from benchmarks.speed.report import Report, percentile
from benchmarks.speed.stage import open_stage
from benchmarks.speed.traffic import Trial, add_reports, chat, send
from simulator.webhooks import chat_id_of
from store.database import open_engine
from store.schema import migrate
from store.tables import notes, turns

CHATS = 100_000
TURNS = 4
# Less than this is noise, or the cost of reading the chat's own history.
ALLOWED_GROWTH = 1.2


def _fill(template: Path, target: Path, chats: int) -> None:
    """Fill `target` with chats, each a copy of the rows that the bot wrote for chat 0."""
    engine = open_engine(f"sqlite:///{target}")
    migrate(engine)
    with engine.begin() as connection:
        connection.execute(sa.text("ATTACH :path AS template"), {"path": str(template)})
        for table in (notes, turns):
            copy = f"""
                WITH RECURSIVE chats(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM chats LIMIT :chats)
                INSERT INTO main.{table.name} (chat_id, {{0}})
                SELECT printf('U%032x', n), {{0}} FROM template.{table.name} CROSS JOIN chats
                WHERE chat_id = :model
            """.format(", ".join(c.name for c in table.c if c.name not in ("id", "chat_id")))
            connection.execute(sa.text(copy), {"chats": chats, "model": chat_id_of(chat(0))})
        copied = connection.scalar(sa.select(sa.func.count()).select_from(turns))
        assert copied == chats * TURNS
    engine.dispose()


def run(report: Report, is_short: bool) -> None:
    stored, rounds = (CHATS // 10, 1) if is_short else (CHATS, 5)
    with open_stage(has_delays=False) as stage:
        empty_file, full_file = stage.folder / "empty.db", stage.folder / "full.db"
        empty = stage.launch(database_url=f"sqlite:///{empty_file}").wait_until_ready()
        asks = warm_up_cases() * 12
        add_reports(empty, send(stage, empty, [Trial(case, chat(0)) for case in asks[:TURNS]]))
        _fill(empty_file, full_file, stored)
        megabytes = full_file.stat().st_size / 1e6
        full = stage.launch(database_url=f"sqlite:///{full_file}").wait_until_ready()
        chats = iter(range(1, stored, stored // (len(asks) * (rounds + 1))))
        measured: dict[object, list[Trial]] = {empty: [], full: []}
        # In turns, so that a busy moment falls on both. The first round only warms the caches.
        for number in range(rounds + 1):
            sources = [chat(next(chats)) for _ in asks]
            for bot in (empty, full):
                trials = send(stage, bot, list(map(Trial, asks, sources)))
                measured[bot] += trials if number else []
        for bot in (empty, full):
            add_reports(bot, measured[bot])
            report.require_answers("Stored chats", measured[bot])
    times = [[trial.seconds * 1000 for trial in measured[bot]] for bot in (empty, full)]
    report.say(
        f"## Stored chats\n\n{len(times[0])} keyword messages and sentences, one at a time, each "
        "from another chat, with no simulated delay to hide a difference."
    )
    names = ("Empty", f"{stored:,} chats of {TURNS} turns, {megabytes:.0f} MB")
    report.table(
        ["SQLite database", "Reply p50", "Reply p95"],
        [
            [name, f"{median(each):.1f} ms", f"{percentile(each, 95):.1f} ms"]
            for name, each in zip(names, times, strict=True)
        ],
    )
    growth = median(times[1]) / median(times[0])
    target = f"Reply time does not grow (at most {ALLOWED_GROWTH}x)"
    report.targets((target, f"{growth:.2f}x", growth <= ALLOWED_GROWTH))
