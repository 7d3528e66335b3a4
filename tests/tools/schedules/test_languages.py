"""A push is in the language it was set in, and saved places in that of the reply."""

import re

import pytest

from simulator.standins.jma import Jma
from store.tables import schedules
from tools.schedules.plans import Reminder, Schedule
from tools.schedules.store import columns_of

THAI = re.compile("[ก-๎]")


@pytest.fixture
def asks_in_thai(chat, model):
    def asks_in_thai(tool, who=chat, **arguments):
        model.calls(tool, **arguments).then_says("ได้ค่ะ")
        return (who.says if who is chat else who.mentions)("ช่วยจัดการให้หน่อยนะคะ")

    return asks_in_thai


@pytest.mark.parametrize("town", ["เชียงใหม่", "กรุงเทพ", "โอซาก้า", "ฮอกไกโด", "เกาะสมุย", "Kyoto"])
def test_a_trip_saved_in_thai_is_shown_in_english(chat, asks_in_thai, town):
    stays = [{"location": town, "first_day": "2027-01-03"}]
    saved = asks_in_thai("manage_trip", action="set", stays=stays, last_day="2027-01-06")
    assert THAI.search(saved.card.text)
    outing = [{"location": "อยุธยา", "first_day": "2027-01-04"}]
    asks_in_thai("manage_trip", action="day_trip", stays=outing)
    seen = chat.says("my trip")
    assert "Day trip" in seen.card.text
    assert not THAI.search(seen.text + seen.card.text)


def test_so_is_a_briefings_place(chat, asks_in_thai):
    asks_in_thai("manage_schedule", action="briefing", location="เชียงใหม่")
    assert "Chiang Mai" in chat.says("my reminders").card.text


@pytest.mark.parametrize(
    "call",
    [
        {"action": "remind", "time": "+600", "text": "go"},
        {"action": "briefing", "time": "07:00", "location": "Osaka"},
        {"action": "warnings", "location": "Osaka"},
    ],
)
@pytest.mark.parametrize("chosen", [None, "en"])
def test_a_groups_push_ignores_who_spoke_last(
    bot, family, line, clock, standins, asks_in_thai, call, chosen
):
    line.member_counts[family.id] = 1
    asks_in_thai("manage_schedule", family, **call)
    family.mentions("what time is it in London?")
    chats = bot.components.store.chats
    chats.remember(family.id, None, chosen_language=chosen)
    clock.set("2027-01-03T07:00+09:00")
    standins[Jma].warns("Osaka")
    assert bool(THAI.search(family.gets_what_is_due().text)) is (chosen is None)
    assert chats.load(family.id)[0].written_language == "en"


def test_a_private_chats_push_follows_its_user(chat, clock, asks_in_thai):
    asks_in_thai("manage_schedule", action="remind", time="+10", text="go")
    chat.says("what time is it in London?")
    clock.advance(minutes=10)
    assert chat.gets_what_is_due().text == "⏰ Reminder: go"


def test_one_stored_with_no_language_follows_the_last_speaker(bot, family, clock):
    family.mentions("ลอนดอนกี่โมง")
    row = columns_of(Schedule(0, "", Reminder("go", clock(), "UTC"), 1))
    del row["schedule"]["plan"]["language"]
    with bot.components.store.engine.begin() as connection:
        connection.execute(schedules.insert(), {"chat_id": family.id, **row})
    assert THAI.search(family.gets_what_is_due().text)
