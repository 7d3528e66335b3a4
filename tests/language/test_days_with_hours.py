import random
from datetime import date, datetime, time, timedelta

import pytest

from language.dates import DayRange, resolve_days, resolve_moment
from language.day_words import UnclearDay, without_times

TUESDAY = datetime.fromisoformat("2027-01-05T10:00+09:00")


def january(first, last=None, hours=None):
    start = date(2027, 1, 1)
    return DayRange(start + timedelta(first - 1), start + timedelta((last or first) - 1), hours)


@pytest.mark.parametrize(
    ("phrases", "expected"),
    [
        (
            "下下週一|下下個禮拜一|再来週の月曜|the Monday after next|monday in two weeks",
            january(18),
        ),
        ("the week after next|下下週|再来週", january(18, 24)),
        ("in two weeks|in a fortnight|兩週後|2週間後|อีก 2 สัปดาห์|через две недели", january(19)),
        ("in a week|a week from today|一個禮拜後|1週間後|через неделю", january(12)),
        ("a week from friday", january(15)),
        ("大大後天|4 days from now", january(9)),
        ("前天|一昨日|おととい|2 days ago|เมื่อวานซืน|позавчера|2 дня назад", january(3)),
        ("last Friday|上週五|先週の金曜|วันศุกร์ที่แล้ว|в прошлую пятницу", january(1)),
        ("last monday|這週一|今週の月曜|yesterday", january(4)),
        ("last weekend|上週末|先週末|в прошлые выходные", january(2, 3)),
        ("this week|這週|今週|สัปดาห์นี้|на этой неделе", january(5, 11)),
        ("until friday|到週五|金曜まで|ถึงวันศุกร์|до пятницы", january(5, 8)),
        ("next month|下個月|来月|เดือนหน้า|в следующем месяце", january(32, 59)),
        ("下個月3號|来月3日|3rd of next month", january(34)),
        ("明天半夜11點|明日の深夜11時|завтра в 11 ночи|พรุ่งนี้ 5 ทุ่ม", january(6, hours=range(23, 24))),
        ("завтра в 11 часов дня|завтра днём в 11|明日の昼11時", january(6, hours=range(11, 12))),
        ("завтра в час дня|พรุ่งนี้บ่ายโมง|明天中午1點|明日の昼1時", january(6, hours=range(13, 14))),
        ("завтра в 2 часа ночи|今晚半夜2點|今夜26時|คืนนี้ตี 2", january(6, hours=range(2, 3))),
        ("พรุ่งนี้ 2 โมงเช้า|พรุ่งนี้ 8 โมงเช้า", january(6, hours=range(8, 9))),
        (
            "tomorrow 7:00-9:00pm|tomorrow 7-9pm|明晚7點到9點|明天晚上7-9點|завтра с 7 до 9 вечера",
            january(6, hours=range(19, 21)),
        ),
        ("tomorrow 11-2pm|明天11點到2點", january(6, hours=range(11, 14))),
        (
            "10pm to 2am|22:00-02:00|10 to 2am|晚上10點到凌晨2點|22時から2時まで"
            "|today 10pm to tomorrow 2am|4 ทุ่มถึงตี 2|с 10 вечера до 2 ночи",
            january(5, hours=range(22, 26)),
        ),
        ("tonight to tomorrow morning", january(5, hours=range(18, 36))),
        ("friday morning to sunday evening", january(8, 10)),
        ("jan 6-8 in the morning", january(6, 8, range(6, 12))),
        ("tomorrow 8 in the evening|завтра 8 вечера", january(6, hours=range(20, 21))),
        ("6 to 8 pm friday|friday 6-8pm", january(8, hours=range(18, 20))),
        ("10pm to 2am tomorrow", january(5, hours=range(22, 26))),
        ("tomorrow 9-5|9am to 5pm tomorrow", january(6, hours=range(9, 17))),
        ("tomorrow until noon|завтра до 12", january(6, hours=range(12))),
        ("until 5pm|17時まで", january(5, hours=range(10, 17))),
        ("tomorrow 14:00-17:30|明天下午2點到5點半", january(6, hours=range(14, 18))),
        ("friday 10pm to saturday 2am", january(8, hours=range(22, 26))),
        ("в ночь на субботу|ночью на 9 января", january(8, hours=range(22, 30))),
        ("in 3 hours|3小時後|3時間後|อีก 3 ชั่วโมง|через 3 часа", january(5, hours=range(13, 14))),
        (
            "2027-01-08T15:00:00|2027-01-08T06:00Z|2027-01-08T01:00:00.000-05:00",
            january(8, hours=range(15, 16)),
        ),
    ],
)
def test_phrases_on_a_tuesday(phrases, expected):
    resolved = {phrase: resolve_days(phrase, TUESDAY) for phrase in phrases.split("|")}
    assert resolved == dict.fromkeys(resolved, expected)


@pytest.mark.parametrize("phrase", ["tonight", "今晚", "今夜", "คืนนี้", "сегодня ночью"])
@pytest.mark.parametrize(
    ("now", "hours"), [("23:59", range(23, 30)), ("00:30", range(6)), ("02:10", range(2, 6))]
)
def test_tonight_is_what_is_left_of_the_night(phrase, now, hours):
    late = datetime.fromisoformat(f"2027-01-05T{now}+09:00")
    assert resolve_days(phrase, late) == january(5, hours=hours)


@pytest.mark.parametrize(
    ("day", "at", "expected"),
    [
        ("Friday night", "00:30", "01-09 00:30"),
        ("friday evening", "00:30", "01-09 00:30"),
        ("金曜の夜", "1時", "01-09 01:00"),
        ("tonight", "00:30", "01-06 00:30"),
        ("tonight", "5am", "01-06 05:00"),
        ("friday", "24:00", "01-09 00:00"),
        ("明晚", "8點", "01-06 20:00"),
        ("明晚", "8", "01-06 20:00"),
        ("明晚8點", "20:00", "01-06 20:00"),
        ("tomorrow 8pm", "20:00", "01-06 20:00"),
        ("พรุ่งนี้", "2 ทุ่มครึ่ง", "01-06 20:30"),
        ("завтра", "в 10.05", "01-06 10:05"),
        ("", "2027-01-08T15:00", "01-08 15:00"),
        ("2027-01-08", "2027-01-08T15:00+08:00", "01-08 16:00"),
        ("", "7.30", "01-05 07:30"),
        ("วันศุกร์นี้", "หกโมงเย็น", "01-08 18:00"),
        ("today", "+90", "01-05 11:30"),
        ("", "＋１００８０", "01-12 10:00"),
        ("", "in half an hour", "01-05 10:30"),
    ],
)
def test_a_day_and_a_time_are_read_together(day, at, expected):
    moment = resolve_moment(day, at, TUESDAY)
    assert f"{moment.day:%m-%d} {moment.clock:%H:%M}" == expected


@pytest.mark.parametrize(
    ("day", "at"),
    [
        *(("tomorrow morning", "20:00"), ("tomorrow 8am", "09:00"), ("friday", "+30")),
        *(("tomorrow", "2027-01-08T15:00"), ("", "7pm to 9pm"), ("tomorrw", "07:00")),
    ],
)
def test_a_day_and_a_time_that_disagree_are_refused(day, at):
    with pytest.raises(UnclearDay):
        resolve_moment(day, at, TUESDAY)


@pytest.mark.parametrize(
    "phrase",
    [
        *("tomorrw", "名天", "下下下下週一", "大大大後天", "this week next week", "weekend monday"),
        *(
            "morning 8pm",
            "8am 9點",
            "last friday next week",
            "明年1月4日",
            "8點一刻",
            "every monday",
        ),
    ],
)
def test_a_phrase_is_never_read_in_part(phrase):
    with pytest.raises(UnclearDay):
        resolve_days(phrase, TUESDAY)


def test_a_range_of_hours_leaves_nothing_behind():
    assert without_times("tomorrow 10pm to 2am") == "tomorrow"


# In each list: English, Traditional and Simplified Chinese, Japanese, Thai, Russian.
WEEKDAYS = [
    ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"],
    [f"週{each}" for each in "一二三四五六日"],
    [f"星期{each}" for each in "一二三四五六天"],
    [f"{each}曜日" for each in "月火水木金土日"],
    [f"วัน{each}" for each in ["จันทร์", "อังคาร", "พุธ", "พฤหัสบดี", "ศุกร์", "เสาร์", "อาทิตย์"]],
    ["понедельник", "вторник", "среду", "четверг", "пятницу", "субботу", "воскресенье"],
]
DAYS_AWAY = {
    1: ["in {} days", "{}天後", "{}天之后", "{}日後", "อีก {} วัน", "через {} дней"],
    -1: ["{} days ago", "{}天前", "{}天以前", "{}日前", "{} วันก่อน", "{} дней назад"],
    7: ["in {} weeks", "{}週後", "{}个星期后", "{}週間後", "อีก {} สัปดาห์", "через {} недель"],
    -7: ["{} weeks ago", "{}週前", "{}个星期前", "{}週間前", "{} สัปดาห์ก่อน", "{} недель назад"],
}
IN_WEEK = {
    -1: ["{} last week", "上{}", "上个{}", "先週の{}", "{} สัปดาห์ที่แล้ว", "в {} на прошлой неделе"],
    1: ["next {}", "下{}", "下个{}", "来週の{}", "{}หน้า", "в {} на следующей неделе"],
    2: [
        "{} after next",
        "下下{}",
        "下下个{}",
        "再来週の{}",
        "{} อีก 2 สัปดาห์",
        "в {} через 2 недели",
    ],
}
# By the hours from the day's midnight that they stand for.
HOURS = {
    range(7, 12): ["{}am", "早上{}點", "上午{}点", "午前{}時", "{} โมงเช้า", "в {} утра"],
    range(13, 17): ["{}pm", "下午{}點", "下午{}点钟", "午後{}時", "บ่าย {} โมง", "в {} часа дня"],
    range(19, 24): [
        "at {} at night",
        "晚上{}點",
        "夜里{}点",
        "夜{}時",
        "ตอนค่ำ {} โมง",
        "в {} вечера",
    ],
    range(25, 29): ["night at {}", "半夜{}點", "晚上{}点", "深夜{}時", "กลางคืน ตี {}", "ночью в {}"],
}
UNKNOWN = ["blorp", "鑫", "犇", "ぬ", "ฬฬ", "щщ"]


def a_day(rng, language, today):
    """A phrase, and its date found by stepping through the calendar."""
    if rng.random() < 0.5:
        step, count = rng.choice(list(DAYS_AWAY)), rng.randint(2, 20)
        return DAYS_AWAY[step][language].format(count), today + timedelta(step * count)
    weeks, weekday = rng.choice(list(IN_WEEK)), rng.randrange(7)
    year, week, _ = (today + timedelta(weeks=weeks)).isocalendar()
    phrase = IN_WEEK[weeks][language].format(WEEKDAYS[language][weekday])
    return phrase, date.fromisocalendar(year, week, weekday + 1)


def test_composed_phrases_agree_with_the_calendar_and_an_unknown_word_is_refused():
    rng = random.Random(12)
    for _ in range(1500):
        now, language = TUESDAY + timedelta(minutes=rng.randrange(900_000)), rng.randrange(6)
        phrase, day = a_day(rng, language, now.date())
        assert resolve_days(phrase, now) == DayRange(day, day), phrase
        hours = rng.choice(list(HOURS))
        hour = rng.choice(hours)
        at = HOURS[hours][language].format(hour % 12)
        meant = datetime.combine(day, time()) + timedelta(hours=hour)
        expected = DayRange(meant.date(), meant.date(), range(meant.hour, meant.hour + 1))
        assert resolve_days(f"{phrase} {at}", now) == expected, (phrase, at)
        moment = resolve_moment(phrase, at, now)
        assert (moment.day, moment.clock) == (meant.date(), meant.time()), (phrase, at)
        words = [phrase, at]
        words.insert(rng.randrange(3), UNKNOWN[language])
        with pytest.raises(UnclearDay):
            resolve_days(" ".join(words), now)
