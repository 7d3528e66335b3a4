import pytest

from simulator.webhooks import user
from tests.support.bot import BOB, Person

FACTS = """\
# Inn

## Breakfast

Served from 07:00 in the lounge, for 800 yen. Order the
evening before.

## Rules

- No pets.
- A lost key costs 1,800 yen.

## 朝食

７時からです。料金は８００円です。
"""


@pytest.fixture
def facts_file(configure, tmp_path):
    configure["facts_file"] = path = tmp_path / "facts.md"
    path.write_text(FACTS, "utf-8")
    return path


@pytest.fixture(autouse=True)
def inn(configure, facts_file):
    configure.update(staff_user_ids=BOB, bot_location="34.9905, 135.7645")


@pytest.fixture
def staff(bot):
    return Person(bot, user(BOB))


@pytest.fixture
def asks(staff, model):
    """Has the model make one call for staff, and returns what they then see."""

    def asks(tool="edit_facts", **arguments):
        model.calls(tool, **arguments).then_says("Please check.")
        return staff.says("please make this change for me")

    return asks


@pytest.fixture
def guests_get(chat, model):
    """The instructions with which a guest's question is answered."""

    def guests_get(guest=chat):
        model.says("Certainly.")
        guest.says("tell me about this inn")
        return model.prompts[-1].instructions

    return guests_get
