import random
from datetime import date, datetime, time, timedelta

import pytest

from domain.place import Place
from domain.results import BadArguments
from domain.trip import Stop, Trip
from language.dates import DayRange, clock_time, resolve_days
from language.day_words import VOCABULARY, without_times
from language.lexicon import read_vocabulary

SATURDAY = datetime.fromisoformat("2027-01-02T17:00+08:00")
HALF_PAST_MIDNIGHT = datetime.fromisoformat("2027-01-03T00:30+09:00")
TRIP = Trip((Stop(Place(34.69, 135.5, "Osaka", "Asia/Tokyo"), date(2027, 1, 4)),), date(2027, 1, 8))


def january(first, last=None, hours=None):
    return DayRange(date(2027, 1, first), date(2027, 1, last or first), hours)


@pytest.mark.parametrize(
    ("phrases", "expected"),
    [
        (" |today|now|今天|きょう|วันนี้|сегодня", january(2)),
        ("tomorrow|ＴＭＲＷ|明天|明日|あした|พรุ่งนี้|Завтра|sunday|禮拜天", january(3)),
        ("the day after tomorrow|後天|后天|明後日|あさって|มะรืน|послезавтра", january(4)),
        ("in 3 days|in three days|三天後|大後天|3日後|อีก 3 วัน|через три дня", january(5)),
        ("mon|this Monday|禮拜一|下周一|来週の月曜|วันจันทร์|в понедельник", january(4)),
        ("next fri|下週五|来週金曜日|วัน ศุกร์ หน้า|в следующую пятницу", january(8)),
        ("saturday|this saturday|今週の土曜", january(2)),
        ("weekend|这周末|今週末|เสาร์อาทิตย์นี้|на выходных|rest of the week", january(2, 3)),
        ("next weekend|下週末|来週末|สุดสัปดาห์หน้า", january(9, 10)),
        ("next week|下禮拜|来週|อาทิตย์หน้า|на следующей неделе", january(4, 10)),
        ("next 3 days|未來三天|3日間|3 วันข้างหน้า|ближайшие 3 дня", january(2, 4)),
        ("2027-01-04|Jan 4, 2027|4th of January|1月4日|一月四號|4 января|04.01.2027", january(4)),
        ("4 ม.ค. 2570|4 มกราคม พ.ศ. 2570|๔/๑/๒๕๗๐|2570-01-04|4 ม.ค. 70", january(4)),
        ("民國116年1月4日|116/1/4|116.01.04|monday 2027-01-04", january(4)),
        ("2027-01-04..2027-01-08|jan 4-8|4-8 jan|1月4日到8日|с 4 по 8 января", january(4, 8)),
        ("mon to fri|週一至週五|月曜から金曜まで|trip|那幾天", january(4, 8)),
        ("friday to monday", january(8, 11)),
        ("day 3|第三天|3日目|3-й день", january(6)),
        ("tonight|今晚|今夜|คืนนี้", january(2, hours=range(18, 24))),
        ("tomorrow evening|明日の夕方から|завтра вечером", january(3, hours=range(17, 22))),
        ("2027-01-07 08:00|2027-01-07T08:00|thu 8am|週四早上八點", january(7, hours=range(8, 9))),
        ("14:00-17:00|2pm to 5pm|下午2點到5點", january(2, hours=range(14, 17))),
        ("monday night at 1|週一晚上1點", january(5, hours=range(1, 2))),
        ("jan 1", january(1)),
        ("初一到初五|春節|lunar new year", DayRange(date(2027, 2, 6), date(2027, 2, 10))),
        ("除夕", DayRange(date(2027, 2, 5), date(2027, 2, 5))),
    ],
)
def test_phrases_on_a_saturday(phrases, expected):
    resolved = {phrase: resolve_days(phrase, SATURDAY, TRIP) for phrase in phrases.split("|")}
    assert resolved == dict.fromkeys(resolved, expected)


def test_the_weekend_and_the_trip_are_what_is_left_of_them():
    assert resolve_days("weekend", SATURDAY + timedelta(1)) == january(3)
    assert resolve_days("weekend", SATURDAY + timedelta(2)) == january(9, 10)
    assert resolve_days("trip", SATURDAY + timedelta(4), TRIP) == january(6, 8)


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("today", january(3)),
        ("tonight", january(3, hours=range(6))),
        ("tomorrow", january(3, 4)),
        ("tomorrow morning", january(3, hours=range(6, 12))),
        ("明晚", january(3, hours=range(18, 24))),
        ("今晚2點", january(3, hours=range(2, 3))),
        ("明晚2點", january(4, hours=range(2, 3))),
        ("monday", january(4)),
    ],
)
def test_just_after_midnight(phrase, expected):
    assert resolve_days(phrase, HALF_PAST_MIDNIGHT) == expected


def test_by_four_tomorrow_is_the_next_date():
    assert resolve_days("tomorrow", HALF_PAST_MIDNIGHT.replace(hour=4)) == january(4)


@pytest.mark.parametrize(("language", "month"), [("zh-TW", 1), ("ja", 1), ("th", 4), ("ru", 4)])
def test_a_numeric_date_is_read_as_its_language_writes_it(language, month):
    assert resolve_days("1/4", SATURDAY, language=language).first == date(2027, month, 5 - month)


@pytest.mark.parametrize("language", [None, "en"])
def test_a_numeric_date_is_not_guessed(language):
    with pytest.raises(BadArguments, match="two ways"):
        resolve_days("1/4", SATURDAY, language=language)
    assert resolve_days("13/1", SATURDAY, language=language) == january(13)


@pytest.mark.parametrize(
    "phrase",
    [
        *("someday", "not tomorrow", "2027-02-30", "25:00", "2027-01-08..2027-01-04", "4", "the"),
        *("day 9", "today tomorrow", "tuesday 2027-01-04", "9999-01-01", "next 0 days", "x" * 500),
    ],
)
def test_what_names_no_day_is_refused(phrase):
    with pytest.raises(BadArguments):
        resolve_days(phrase, SATURDAY, TRIP)


def test_trip_days_need_a_trip():
    with pytest.raises(BadArguments, match="No trip"):
        resolve_days("day 3", SATURDAY)


@pytest.mark.parametrize(
    ("phrases", "expected"),
    [
        ("22:00|10pm|10 P.M.|晚上十點|午後10時|4 ทุ่ม|22.00 น.|в 10 вечера", time(22)),
        ("下午3點半|3点半|3:30 pm|บ่าย 3 โมงครึ่ง", time(15, 30)),
        ("12am|midnight|00:00", time(0)),
        ("12pm|noon|中午12點|正午", time(12)),
        ("03:00|ตี 3|凌晨三點", time(3)),
        ("tomorrow|evening", None),
    ],
)
def test_clock_times(phrases, expected):
    times = {phrase: clock_time(phrase) for phrase in phrases.split("|")}
    assert times == dict.fromkeys(times, expected)


def test_the_day_can_be_had_without_its_hours():
    assert list(map(without_times, ["tomorrow 8pm", "明晚", "早上八點"])) == ["tomorrow"] * 2 + [""]


def test_every_way_of_writing_a_date_gives_it_back():
    rng = random.Random(3)
    for _ in range(200):
        now = SATURDAY + timedelta(rng.randrange(1500))
        day = now.date() + timedelta(rng.randrange(330))
        y, m, d = day.year, day.month, day.day
        forms = [f"{day}", f"{day:%b} {d}", f"{d} {day:%B} {y}", f"{m}月{d}日", f"{d}.{m}.{y}"]
        for form in [*forms, f"民國{y - 1911}年{m}月{d}日", f"{d}/{m}/{y + 543}"]:
            assert resolve_days(form, now) == DayRange(day, day), form


def test_a_weekday_is_in_the_coming_seven_days_and_next_weeks_is_in_next_week():
    rng = random.Random(4)
    for _ in range(200):
        now = SATURDAY + timedelta(hours=rng.randrange(20_000))
        day = now.date() + timedelta(rng.randrange(7))
        assert resolve_days(f"{day:%A}", now).dates == [day]
        later = resolve_days(f"next {day:%A}", now).first
        assert later.weekday() == day.weekday()
        assert later in resolve_days("next week", now).dates


def test_any_jumble_of_day_words_is_resolved_or_refused():
    rng = random.Random(5)
    phrases = [phrase for phrase, _ in read_vocabulary(VOCABULARY / "days.toml")]
    resolved = 0
    for _ in range(3000):
        phrase = " ".join(rng.sample(phrases, rng.randint(1, 3)))
        phrase = phrase.replace("@", " may ").replace("&", " fri ").replace("*", "")
        while "#" in phrase:
            phrase = phrase.replace("#", str(rng.choice([0, 1, 5, 12, 31, 99, 2027, 9999])), 1)
        try:
            days = resolve_days(phrase, rng.choice([SATURDAY, HALF_PAST_MIDNIGHT]), TRIP, "ja")
        except BadArguments:
            continue
        resolved += 1
        assert days.first <= days.last, phrase
        assert days.hours is None or 0 <= days.hours.start < min(24, days.hours.stop), phrase
    assert resolved > 500


def test_a_lunar_day_narrows_the_lunar_new_year(clock):
    days = resolve_days("過年初二到初三", clock())
    assert (str(days.first), str(days.last)) == ("2027-02-07", "2027-02-08")
