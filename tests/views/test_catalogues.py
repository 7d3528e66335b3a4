import ast
import re
import string
from pathlib import Path

import pytest

from domain.language import LANGUAGES
from views.wording import CATALOGUE_FOLDERS, catalogue

ROOT = Path(__file__).parents[2]
TRANSLATED = [language for language in LANGUAGES if language != "en"]


@pytest.fixture(scope="module")
def messages():
    """Read from the syntax tree, since Babel's extractor misses calls inside f-strings."""
    return {
        node.args[0].value
        for folder in ("views", "tools")
        for path in (ROOT / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call)
        and getattr(node.func, "id", getattr(node.func, "attr", "")) in ("words", "translatable")
        and isinstance(node.args[0], ast.Constant)
    }


def placeholders(message):
    return {name for _, name, _, _ in string.Formatter().parse(message) if name}


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_string_is_translated(messages, language):
    assert messages
    assert sorted(each for each in messages if not catalogue(language).get(each)) == []


@pytest.mark.parametrize("language", TRANSLATED)
def test_no_translation_is_left_over(messages, language):
    assert sorted(set(catalogue(language)) - messages) == []


@pytest.mark.parametrize("language", TRANSLATED)
def test_translations_keep_their_placeholders(language):
    entries = catalogue(language).items()
    assert [a for a, b in entries if placeholders(a) != placeholders(b)] == []


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_catalogue_is_sorted_and_has_each_string_once(language):
    everywhere = []
    for folder in CATALOGUE_FOLDERS:
        written = (folder / f"{language}.po").read_text("utf-8")
        _header, *listed = map(ast.literal_eval, re.findall("^msgid (.*)", written, re.MULTILINE))
        assert listed == sorted(listed)
        everywhere += listed
    assert sorted(everywhere) == sorted(catalogue(language))
