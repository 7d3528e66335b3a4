"""The channel's own settings at LINE: the webhook, the push quota and rich menus."""

from collections.abc import Mapping
from typing import Any, TypeVar
from urllib.parse import quote

from pydantic import BaseModel, Field, ValidationError

from providers.base import Provider
from providers.line import Line, LineError

# For the webhook test, in which LINE waits for the bot, and for uploading an image.
SLOW_CALL_SECONDS = 15.0

Shape = TypeVar("Shape", bound=BaseModel)


class Account(BaseModel):
    name: str = Field(alias="displayName")
    line_id: str = Field(alias="basicId")


class Webhook(BaseModel):
    endpoint: str = ""
    active: bool = False


class WebhookTest(BaseModel):
    success: bool = False
    status: int = Field(0, alias="statusCode")
    reason: str


class Menu(BaseModel):
    id: str = Field(alias="richMenuId")
    name: str = ""


class _Menus(BaseModel):
    richmenus: list[Menu]


class _Quota(BaseModel):
    type: str
    value: int | None = None


class _Consumption(BaseModel):
    used: int = Field(alias="totalUsage")


class LineAdmin(Provider):
    """Reads and changes the channel's settings. Every failure is a LineError."""

    def account(self) -> Account:
        return self._ask(Account, "GET", "info")

    def webhook(self) -> Webhook:
        """Return the webhook's settings, with a blank endpoint when none is set."""
        try:
            return self._ask(Webhook, "GET", "channel/webhook/endpoint")
        except LineError as error:
            if error.fault == "not_found":
                return Webhook()
            raise

    def test_webhook(self, endpoint: str, seconds: float = SLOW_CALL_SECONDS) -> WebhookTest:
        """Have LINE send a signed, empty batch to the endpoint. It allows 60 tests an hour."""
        body = {"endpoint": endpoint}
        return self._ask(WebhookTest, "POST", "channel/webhook/test", body, seconds=seconds)

    def set_webhook(self, endpoint: str) -> None:
        self._line.call("PUT", "channel/webhook/endpoint", {"endpoint": endpoint})

    def push_quota(self) -> int | None:
        """Return the monthly push limit, or None when there is none."""
        quota = self._ask(_Quota, "GET", "message/quota")
        return quota.value if quota.type == "limited" else None

    def pushes_used(self) -> int:
        return self._ask(_Consumption, "GET", "message/quota/consumption").used

    def menus(self) -> list[Menu]:
        return self._ask(_Menus, "GET", "richmenu/list").richmenus

    def default_menu_id(self) -> str | None:
        """Return the default menu's ID: None if unset, blank if made in the Account Manager."""
        try:
            return self._ask(Menu, "GET", "user/all/richmenu").id
        except LineError as error:
            if error.status in (403, 404):
                return "" if error.status == 403 else None
            raise

    def add_default_menu(self, menu: Mapping[str, Any], png: bytes) -> str:
        """Upload a menu, then make it the default, and return its ID."""
        menu_id = self._ask(Menu, "POST", "richmenu", menu).id
        self._line.call(
            "POST",
            f"{_menu_path(menu_id)}/content",
            png,
            headers={"Content-Type": "image/png"},
            host="api-data",
            seconds=SLOW_CALL_SECONDS,
        )
        self._line.call("POST", f"user/all/{_menu_path(menu_id)}")
        return menu_id

    def delete_menu(self, menu_id: str) -> None:
        self._line.call("DELETE", _menu_path(menu_id))

    @property
    def _line(self) -> Line:
        return self.providers[Line]

    def _ask(self, shape: type[Shape], *request: Any, **options: Any) -> Shape:
        try:
            return shape.model_validate(self._line.call(*request, **options))
        except ValidationError:
            raise LineError("unknown") from None


def _menu_path(menu_id: str) -> str:
    return f"richmenu/{quote(menu_id, safe='')}"
