import pytest

from places.gazetteer import Gazetteer
from scripts.place_tables import read_rows, read_townships
from scripts.russian import case_forms


def test_the_built_file_holds_every_row_under_every_spelling(kit):
    gazetteer = kit.context.providers[Gazetteer]
    missing = [
        name
        for row in read_rows()
        for name in row.spellings
        if row.names not in {match.entry.names for match in gazetteer.named(name)}
    ]
    assert not missing, "run python -m scripts.build_gazetteer"


def test_every_prefecture_county_and_township_is_listed():
    divisions = [row.country_code for row in read_rows() if row.kind == "division"]
    assert (divisions.count("JP"), divisions.count("TW"), divisions.count("US")) == (47, 22, 51)
    assert len(list(read_townships())) == 368


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("Москва", "москве"),
        ("Казань", "казани"),
        ("Пхукет", "пхукете"),
        ("Нижний Новгород", "нижнем новгороде"),
        ("Ростов-на-Дону", "ростове-на-дону"),
        ("Череповец", "череповце"),
        ("Афины", "афинах"),
        ("Египет", "египте"),
        ("Елец", "ельце"),
        ("Торжок", "торжке"),
        ("Вышний Волочёк", "вышнем волочке"),
        ("Орёл", "орле"),
        ("Бангкок", "бангкоке"),
        ("Трускавец", "трускавце"),
    ],
)
def test_russian_names_decline(name, form):
    assert form in case_forms(name)
