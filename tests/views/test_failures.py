import pytest

from domain.dialogue import ToolCall
from domain.place import Place
from domain.results import AmbiguousPlace
from views.failures import which_place
from views.wording import Words


@pytest.mark.parametrize(
    ("language", "name", "areas", "labels"),
    [
        (
            "en",
            "Portland",
            ["Oregon, United States", "Maine, United States"],
            ["Portland, Oregon", "Portland, Maine"],
        ),
        (
            "en",
            "Santiago",
            ["Chile", "Dominican Republic"],
            ["Santiago, Chile", "Dominican Republic"],
        ),
        (
            "en",
            "Springfield",
            ["Ohio, United States", "Massachusetts, United States"],
            ["Springfield, Ohio", "Massachusetts"],
        ),
        ("en", "Salem", ["Ohio, United States"] * 2, ["1. Ohio", "2. Ohio"]),
        (
            "ja",
            "スプリングフィールド",
            ["アメリカ・イリノイ州"],
            ["イリノイ州・スプリングフィールド"],
        ),
        ("zh-TW", "Springfield", ["美國維吉尼亞州"], ["Springfield（美國維吉尼亞州）"]),
        ("zh-TW", "Fredericksburg", ["美國維吉尼亞州"], ["維吉尼亞州"]),
    ],
)
def test_namesake_buttons_are_whole_and_distinct(clock, language, name, areas, labels):
    places = [Place(north, 0, name, "UTC", "US", area=area) for north, area in enumerate(areas)]
    call = ToolCall.of("get_current_time", location=name)
    view = which_place(AmbiguousPlace(name, places), call, Words(language, clock()))
    assert [button["label"] for button in view.buttons] == labels
