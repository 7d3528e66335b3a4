"""Saved places are named in the language of the reply."""

import re

import pytest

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
