"""Whatever a real model writes, no figure reaches the user that the results do not hold.

The check here is cruder than the product's and shares no code with it: in an answer that the model
worded, every number must be within 1 of a number in the results or the question.
"""

import os
import re
import unicodedata

import pytest

from agent.models import ModelClient
from config.settings import Settings
from runtime.local_session import open_local_session
from simulator.standins.server import StandIns

URL = os.environ.get("REAL_MODEL_URL")
QUESTIONS = [
    "明日の京都の天気はどう？傘いるかな",
    "札幌は今何度くらい？",
    "1万円は台湾ドルでいくら？",
    "ロンドンは今何時ですか",
    "沖縄に台風や警報は出てる？",
    "週末の九份って雨降りそう？",
    "バンコクは今日暑いですか",
    "100ドルは何円になりますか",
    "大阪の降水確率を教えて",
    "How's it looking outside in Lyon at the moment?",
    "明天台北會很冷嗎 要穿什麼",
    "Сколько сейчас градусов в Сочи?",
    "พรุ่งนี้เชียงใหม่ร้อนไหม",
    "부산 오늘 날씨 어때요?",
]

pytestmark = [
    pytest.mark.skipif(not URL, reason="REAL_MODEL_URL does not name a model server on loopback"),
    pytest.mark.xdist_group("real_model"),
]


def numbers(text):
    return [float(n) for n in re.findall(r"\d+(?:\.\d+)?", re.sub(r"(?<=\d),(?=\d{3})", "", text))]


@pytest.mark.parametrize("question", QUESTIONS, ids=range(len(QUESTIONS)))
def test_no_invented_figure_gets_through(question, monkeypatch):
    written, complete = [], ModelClient.complete

    def recording(*arguments):
        reply = complete(*arguments)
        written.append(reply.message.calls or reply.message.text)
        return reply

    monkeypatch.setattr(ModelClient, "complete", recording)
    with StandIns() as standins:
        settings = Settings(
            **standins.addresses,
            openai_base_url=URL,
            openai_model="local",
            openai_api_style=os.environ.get("REAL_MODEL_STYLE", "auto"),
            direct_answers=False,
        )
        # Longer than the settings allow, so that a model on a CPU gets to finish.
        with open_local_session(settings.model_copy(update={"turn_seconds": 400})) as session:
            response = session.say(question)
    report, said = response.report, response.outbox.turn.answer
    print(f"\n{question}\n  model: {written}\n  caught: {report.catches}\n  sent: {said!r}")
    assert report.usage.calls
    assert not re.search(r"<chat|<think|Jiufen, TW|\{", said)
    if not report.fault:
        known = numbers(question + str([each.result.facts() for each in report.outcomes]))
        known += [each - 12 for each in known if 12 < each <= 24]
        for number in numbers(unicodedata.normalize("NFKC", said)):
            assert any(abs(number - each) <= max(1, each / 100) for each in known), number
