"""A plan keeps to the times that are already fixed."""

import random
from datetime import date, time
from itertools import pairwise

import pytest

from domain.chat import Preferences
from domain.notebook import Moment, NotebookEntry
from domain.place import Point
from scripts.support.cards import assert_valid, texts
from tools.day_plan.order import arrange
from tools.day_plan.results import clock
from tools.day_plan.slots import Conditions
from tools.spots.spot import Spot
from views.view import present

DAY = date(2027, 1, 6)
TEAMLAB = "teamLab Planets @35.6491,139.7898"


@pytest.fixture
def plan_with(kit, clock):
    clock.set("2027-01-05T20:00+09:00")

    def plan_with(*entries, **arguments):
        kit.change_chat(preferences=Preferences(notebook=entries))
        return kit.run("plan_day", **{"location": "Tokyo", "day": "tomorrow"} | arguments)

    return plan_with


def at(hour, minute=0):
    return Moment(DAY, time(hour, minute), "Asia/Tokyo")


def starts(plan, name):
    return [clock(visit.start) for visit in plan.visits if name in visit.spot.name]


@pytest.mark.parametrize(
    "must_see", [[], ["淺草寺", TEAMLAB], ["teamLab Planets"], [f"{TEAMLAB} 11:00"]]
)
def test_a_ticket_is_a_stop_at_its_own_time(kit, plan_with, must_see):
    place = kit.context.places.resolve(TEAMLAB)
    ticket = NotebookEntry(1, "plan", "teamLab Planets tickets", place, start=at(16, 30))
    plan = plan_with(ticket, must_see=must_see, little_walking=True)
    assert starts(plan, "teamLab") == ["16:30"]
    assert len(plan.visits) > 1
    assert plan.not_found == plan.left_out == ()
    view = present(plan, kit.context.words)
    assert_valid(view)
    assert "16:30 teamLab Planets tickets" in str(texts(view.card))


@pytest.mark.parametrize("written", ["{} 16:30", "16:30 {}", "{} at 4:30pm", "{} １６：３０"])
def test_a_named_stop_may_carry_a_time(plan_with, written):
    assert starts(plan_with(must_see=[written.format(TEAMLAB)]), "teamLab") == ["16:30"]


def test_a_booking_that_is_not_on_the_map_keeps_its_time_free(plan_with):
    plan = plan_with(NotebookEntry(1, "plan", "Sushi class", start=at(12), end=at(14)))
    assert all(visit.end < 12 * 60 or visit.start > 14 * 60 for visit in plan.visits)


def test_flights_bound_the_day(kit, plan_with):
    taipei, narita = map(kit.context.places.resolve, ("TPE", "NRT"))
    home = NotebookEntry(1, "flight", "BR195", taipei, origin=narita, start=at(18))
    assert plan_with(home).visits[-1].end <= 13 * 60
    out = NotebookEntry(1, "flight", "BR198", narita, origin=taipei, start=at(6), end=at(10))
    assert plan_with(out).visits[0].start >= 13 * 60


def test_fixed_times_are_never_moved_and_busy_ones_never_used():
    chance = random.Random(7)
    for _ in range(60):
        spots = [
            Spot(f"spot {n}", Point(35.6 + chance.random() / 20, 139.7 + chance.random() / 20))
            for n in range(9)
        ]
        hours = chance.sample(range(7, 22, 2), 3)
        fixed = {spots[n]: range(hours[n] * 60, hours[n] * 60 + 90) for n in range(2)}
        busy = range(hours[2] * 60, hours[2] * 60 + 60)
        visits = arrange(spots[:6], spots[6:], Conditions(540, 1260, fixed=fixed, busy=[busy]))
        times = {visit.spot: visit.start for visit in visits}
        assert all(times[spot] == minutes.start for spot, minutes in fixed.items())
        assert all(visit.end <= busy.start or visit.start >= busy.stop for visit in visits)
        assert all(a.end + b.leg.minutes <= b.start for a, b in pairwise(visits))
