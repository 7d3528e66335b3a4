"""Nothing slow holds up what could be answered at once."""

from agent.assistant import SLOW_TURNS_AT_ONCE
from runtime.queue import JOBS_AT_ONCE
from scripts.support.seen import Seen
from simulator.webhooks import group, user
from tests.support.bot import ALICE, BOB, FAMILY, crowd
from tests.support.waiting import eventually

LONDON_TIME = 'get_current_time {"location":"London"}'


def tokens(answers):
    return [each.reply_token for each in answers]


def test_an_emergency_and_its_pin_pass_their_own_chats_question(queued, slow_model, line, model):
    joke, hello, cry = (line.events.text(user(ALICE), t) for t in ("a joke", "hello??", "救命"))
    pin = line.events.location(user(ALICE), 35.68, 139.76)
    queued.post(joke, hello)
    eventually(lambda: model.prompts)
    queued.post(cry)
    queued.post(pin)
    assert "119" in queued.answer(ALICE, 2).cards[0].text
    slow_model.release()
    expected = [each["replyToken"] for each in (cry, pin, joke, hello)]
    assert tokens(line.wait_for_sent(ALICE, 4, 40)) == expected


def test_a_stalled_model_cannot_take_every_worker(queued, line, model):
    askers = crowd(JOBS_AT_ONCE + 10)
    queued.tell(askers, "a joke")
    turned_away = len(askers) - SLOW_TURNS_AT_ONCE
    eventually(lambda: (len(model.prompts), len(line.sent)) == (SLOW_TURNS_AT_ONCE, turned_away))
    assert all("very busy" in Seen([each]).text for each in line.sent)
    queued.post(line.events.postback(user(ALICE), LONDON_TIME))
    queued.tell([ALICE], "Paris weather")
    queued.tell([BOB], "call an ambulance in Tokyo")
    assert "London" in queued.answer(ALICE).text
    assert queued.answer(ALICE, 2).card.title == "Paris, France"
    assert "119" in queued.answer(BOB).card.text
    assert len(line.sent) == turned_away + 3


def test_hanging_weather_services_do_not_hold_up_the_time(queued, line, standins, relay, configure):
    held = [relay(standins.addresses[name]) for name in ("open_meteo_url", "met_norway_url")]
    configure.update(open_meteo_url=held[0].url, met_norway_url=held[1].url)
    for each in held:
        each.hold()
    taps = [
        line.events.postback(user(each), f'get_weather_forecast {{"location":"{n / 2}, 100.5"}}')
        for n, each in enumerate(crowd(100))
    ]
    queued.post(*taps)
    queued.tell([ALICE], "London time")
    assert "London" in queued.answer(ALICE).text
    assert [each.chat_id for each in line.sent].index(ALICE) < len(taps) / 2
    for each in held:
        each.release()
    eventually(lambda: len(line.sent) == len(taps) + 1)


def test_a_hundred_questions_in_a_group_all_get_a_free_reply(
    queued, slow_model, line, model, clock
):
    line.member_counts[FAMILY] = 40
    asked = [line.events.text(group(FAMILY, each), "Tabibot a joke") for each in crowd(100)]
    cry = line.events.text(group(FAMILY, ALICE), "Tabibot 救命")
    queued.post(*asked)
    eventually(lambda: model.prompts)
    queued.post(cry)
    line.wait_for_sent(FAMILY, 1, 40)
    clock.advance(seconds=38)
    slow_model.release()
    answers = line.wait_for_sent(FAMILY, 101, 60)
    assert tokens(answers) == [each["replyToken"] for each in (cry, *asked)]
    assert model.call_count == 1


def test_a_chat_keeps_its_order_when_the_clock_steps_back(
    either_database, queued, slow_model, line, model, clock
):
    events = []
    for text in ("a joke", "Paris time", "Rome time", "Oslo time"):
        events.append(line.events.text(user(ALICE), text))
        queued.post(events[-1])
        eventually(lambda: model.prompts)
        clock.advance(seconds=-5)
    # The queue stamps its rows by the system's clock, which a test cannot set.
    table = "dbos." * (queued.store.engine.dialect.name != "sqlite") + "workflow_status"
    with queued.store.engine.begin() as connection:
        connection.exec_driver_sql(f"UPDATE {table} SET created_at = created_at - 5000 * priority")
    slow_model.release()
    assert tokens(line.wait_for_sent(ALICE, 4, 40)) == [each["replyToken"] for each in events]


def test_the_pin_is_for_the_emergency_though_a_slow_answer_came_between(
    queued, slow_model, line, model
):
    queued.tell([ALICE], "a joke")
    eventually(lambda: model.prompts)
    queued.tell([ALICE], "救命")
    queued.answer(ALICE)
    slow_model.release()
    queued.tell([ALICE], "hello??")
    queued.answer(ALICE, 3)
    queued.post(line.events.location(user(ALICE), 35.68, 139.76))
    assert "119" in queued.answer(ALICE, 4).cards[0].text
