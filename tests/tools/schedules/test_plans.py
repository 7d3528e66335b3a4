import random
from datetime import UTC, date, datetime, time, timedelta

from domain.place import Place
from domain.trip import Stop, Trip
from tools.schedules.plans import Briefing

ZONES = [
    "Asia/Tokyo",
    "America/New_York",
    "Europe/London",
    "Australia/Lord_Howe",
    "Pacific/Auckland",
]


def test_a_trips_briefings_come_once_a_date_in_order_on_that_days_clock():
    for seed in range(100):
        rng = random.Random(seed)
        first = date(2027, 1, 1) + timedelta(rng.randrange(365))
        stops = [
            Stop(Place(0, 0, zone, zone), first + timedelta(4 * n))
            for n, zone in enumerate(rng.sample(ZONES, 3))
        ]
        trip, at = Trip(tuple(stops), first + timedelta(12)), time(rng.randrange(24), 30)
        now = datetime.combine(first - timedelta(3), time(), UTC)
        briefing, days = Briefing(at, first, stops[0].place).upcoming(now, trip), []
        while not briefing.is_dormant:
            assert briefing.due_at > now
            assert briefing.place == (trip.place_on(briefing.day) or stops[0].place)
            wanted = datetime.combine(briefing.day, at)
            assert briefing.local_due.replace(tzinfo=None) - wanted <= timedelta(hours=1)
            days.append(briefing.day + briefing.lead)
            now = briefing.due_at
            briefing = briefing.following(now, trip)
        assert days == [first + timedelta(n) for n in range(13)]
