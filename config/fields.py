"""The kinds of value that a setting can have."""

from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    HttpUrl,
)
from pydantic_settings import NoDecode

from config.cleaning import (
    refuse_grouped_digits,
    split_ids,
    split_list,
    split_questions,
    user_ids,
    without_dollar_sign,
)


def _base_url(value: str) -> str:
    HttpUrl(value.replace("{language}", "en").replace("{host}", "example.com"))
    return value.rstrip("/")


def _light_ids(ids: tuple[str, ...]) -> tuple[str, ...]:
    if not all(each.lower().startswith("light.") for each in ids):
        raise ValueError("each must be an entity ID such as light.porch")
    return ids


Url = Annotated[str, AfterValidator(_base_url)]
WordList = Annotated[tuple[str, ...], NoDecode, BeforeValidator(split_list)]
IdList = Annotated[tuple[str, ...], NoDecode, BeforeValidator(split_ids)]
UserIds = Annotated[IdList, AfterValidator(user_ids)]
LightIds = Annotated[IdList, AfterValidator(_light_ids)]
Questions = Annotated[
    tuple[Annotated[str, Field(max_length=100)], ...], NoDecode, BeforeValidator(split_questions)
]
# "1.000" would otherwise be read as 1.
Count = Annotated[int, BeforeValidator(refuse_grouped_digits)]
Dollars = Annotated[float, BeforeValidator(without_dollar_sign)]
ApiStyle = Literal["auto", "chat", "responses", "prompted"]
LogLevel = Literal["DEBUG", "INFO", "WARNING", "ERROR"]


def setting(default: Any, description: str, **limits: Any) -> Any:
    return Field(default=default, description=description, **limits)
