"""Which scheduled messages the monthly push budget covers. Earlier schedules come first."""

from collections import Counter
from datetime import UTC, date, datetime, time, timedelta

from store.counters import PUSHES
from store.store import Store
from tools.schedules.store import ScheduleBook


def covered_days(store: Store, monthly_pushes: int, until: date) -> dict[int, list[date]]:
    """Return the days that the budget covers for each schedule id, through `until`'s month."""
    book = store[ScheduleBook]
    month_end = (until.replace(day=1) + timedelta(31)).replace(day=1) - timedelta(1)
    schedules = book.due_by(datetime.combine(month_end + timedelta(2), time(), UTC))
    taken = Counter({f"{book.clock():%Y-%m}": round(store.counters.used(PUSHES, "month"))})
    covered: dict[int, list[date]] = {}
    for schedule in sorted(schedules, key=lambda each: each.id):
        covered[schedule.id] = []
        for day in schedule.days(month_end):
            if taken[month := f"{day:%Y-%m}"] + schedule.recipients <= monthly_pushes:
                taken[month] += schedule.recipients
                covered[schedule.id].append(day)
    return covered


def promised_pushes(store: Store) -> int:
    """Count the pushes that this month's pending reminders and briefings were promised."""
    book = store[ScheduleBook]
    month_end = (book.clock().date().replace(day=1) + timedelta(31)).replace(day=1) - timedelta(1)
    schedules = book.due_by(datetime.combine(month_end + timedelta(2), time(), UTC))
    return sum(each.recipients * len(list(each.days(month_end))) for each in schedules)
