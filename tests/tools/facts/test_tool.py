"""The facts and questions here are model-written."""

import random
from pathlib import Path

import pytest

from config.settings import Settings, SettingsError
from domain.results import BadArguments
from tools.facts.file import MAX_FILE_BYTES
from tools.facts.passages import PASSAGE_LENGTH, split_passages
from tools.facts.service import OperatorFacts

EXAMPLE = Path(__file__).parents[3] / "examples/guesthouse"
FILLER = "\n\n## Notes\n\n" + "Lorem ipsum dolor sit amet.\n\n" * 250
FACTS = {
    "## Rules\nNo pets. The Wi-Fi password is hello.": ["pet", "wifi", "ＷＩ－ＦＩ密碼"],
    "＃＃早餐\n早上七點到九點在一樓餐廳供應。": ["早餐幾點", "餐厅在哪"],
    "## 停车\n门口有两个免费车位。": ["可以停車嗎"],
    "## チェックイン\n15時から21時までです。": ["ﾁｪｯｸｲﾝは何時から"],
    "## ซักผ้า\nเครื่องซักผ้าอยู่ชั้นสอง": ["มีเครื่องซักผ้าไหม"],
    "Ключи\n---\nОставьте их на стойке.": ["куда сдать ключ", "стойка"],
}


@pytest.fixture
def with_facts(kit, configure, tmp_path):
    def write(content):
        configure["facts_file"] = path = tmp_path / "facts.md"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return kit.context.providers[OperatorFacts].for_instructions()

    return write


def test_no_file_adds_nothing(kit):
    assert kit.context.providers[OperatorFacts].for_instructions() == ""


def test_a_short_file_is_given_whole_without_its_comments(kit, with_facts):
    assert Settings(_env_file=EXAMPLE / "settings.env").bot_name == "Example Guesthouse"
    text = (EXAMPLE / "facts.md").read_text("utf-8")
    instructions = with_facts("\ufeff" + text.replace("\n", "\r\n"))
    assert text.partition("-->")[2].strip() in instructions and "door codes" not in instructions
    assert isinstance(kit.run("search_facts", query="wifi"), BadArguments)


def test_a_long_file_is_searched_in_every_language(kit, with_facts):
    instructions = with_facts("\n\n".join(FACTS) + FILLER)
    assert "Rules; 早餐; 停车; チェックイン" in instructions and "hello" not in instructions
    for section, questions in FACTS.items():
        for question in questions:
            best = kit.run("search_facts", query=question).facts()["passages"][0]
            assert best["text"] == section.rpartition("\n")[2], question


def test_a_question_in_another_language_is_pointed_to_the_headings(kit, with_facts):
    with_facts("# 朝食\n七時からです。\n# 案内\n" + "ゆっくりおすごしください。\n\n" * 200)
    note = kit.run("search_facts", query="breakfast").facts()["note"]
    assert "in Japanese" in note and "朝食" in note


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("早餐".encode("big5"), "not UTF-8"),
        (b"a" * (MAX_FILE_BYTES + 1), "over the limit"),
        (b"{\\rtf1 Hello}", "plain text"),
        ("<!-- a\n-->\nHi\n<!-- b\nNo pets.", "line 4.*not closed"),
        ("<!-- a\nNo pets.\n<!-- b -->", "line 1.*not closed"),
    ],
    ids=["Big5", "too large", "rich text", "unclosed comment", "unclosed before another"],
)
def test_a_faulty_file_names_the_cause(with_facts, content, cause):
    with pytest.raises(SettingsError, match=f"FACTS_FILE.*{cause}"):
        with_facts(content)


@pytest.mark.parametrize(
    "comment", ["<!— code 4711 —>", "＜！－－code 4711－－＞", "<!--- 4711 --->"]
)
def test_a_comment_stays_hidden_however_it_was_typed(with_facts, comment):
    assert "<facts>\nStation --> inn\n</facts>" in with_facts(f"{comment}\nStation --> inn")


def test_a_missing_file_names_the_cause(kit, configure):
    configure["facts_file"] = "nowhere.md"
    with pytest.raises(SettingsError, match=r"nowhere\.md cannot be read"):
        kit.context.providers[OperatorFacts]


def test_splitting_loses_no_word():
    dice = random.Random(6)
    joints = ["\n# ", "\n## ", "\n### ", "\n\n", "\n- ", "\n```\n", "\n---\n", *[" "] * 40]
    for _ in range(50):
        words = [f"w{number}x" for number in range(dice.randrange(1, 400))]
        passages = split_passages("".join(dice.choice(joints) + word for word in words))
        kept = " ".join(" ".join((*each.headings, each.text)) for each in passages)
        assert [word for word in words if word not in kept] == []
        assert all(len(each.text) <= PASSAGE_LENGTH + 1 for each in passages)


def test_an_empty_file_keeps_the_rule_to_answer_only_from_it(chat, configure, model, tmp_path):
    configure["facts_file"] = path = tmp_path / "facts.md"
    path.write_text("")
    chat.says("tell me about this inn")
    assert "only from the operator's facts" in model.prompts[-1].instructions
