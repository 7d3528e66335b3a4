"""The rich menu part of the stand-in LINE."""

import secrets
import struct
from typing import Any

from simulator.action_rules import action
from simulator.checks import array, boolean, in_turn, integer, record, rule, string
from simulator.standins.base import Request, Response
from simulator.standins.line_errors import NOT_FOUND, Malformed, error, json_body

MAX_MENUS = 1000
MAX_IMAGE_BYTES = 1_000_000

_size = in_turn(
    record("width height", width=integer(800, 2500), height=integer(250)),
    rule(lambda size: size["width"] / size["height"] >= 1.45, "width/height must be 1.45 or more"),
)
_bounds = record(
    "x y width height", x=integer(0), y=integer(0), width=integer(1), height=integer(1)
)
_menu = record(
    "size selected name chatBarText areas",
    size=_size,
    selected=boolean,
    name=string(300),
    chatBarText=string(14),
    areas=array(record("bounds action", bounds=_bounds, action=action(20)), 0, 20),
)


class RichMenus:
    def __init__(self) -> None:
        self.by_id: dict[str, dict[str, Any]] = {}
        self.images: dict[str, bytes] = {}
        self.default_id: str | None = None

    def validate(self, request: Request) -> Response:
        json_body(request, _menu)
        return Response({})

    def create(self, request: Request) -> Response:
        menu = json_body(request, _menu)
        if len(self.by_id) >= MAX_MENUS:
            return error(400, "The maximum number of rich menus has been reached")
        menu_id = f"richmenu-{secrets.token_hex(16)}"
        self.by_id[menu_id] = {"richMenuId": menu_id, **menu}
        return Response({"richMenuId": menu_id})

    def show_all(self, _: Request) -> Response:
        return Response({"richmenus": list(self.by_id.values())})

    def show(self, _: Request, menu_id: str) -> Response:
        return Response(self.by_id[menu_id]) if menu_id in self.by_id else NOT_FOUND

    def delete(self, _: Request, menu_id: str) -> Response:
        if self.by_id.pop(menu_id, None) is None:
            return NOT_FOUND
        self.images.pop(menu_id, None)
        if self.default_id == menu_id:
            self.default_id = None
        return Response({})

    def upload(self, request: Request, menu_id: str) -> Response:
        if menu_id not in self.by_id:
            return NOT_FOUND
        if menu_id in self.images:
            raise Malformed("An image has already been uploaded to the richmenu")
        if len(request.body) > MAX_IMAGE_BYTES:
            raise Malformed("Payload too large", status=413)
        size = _image_size(request.body, request.headers.get("Content-Type", ""))
        if size != self.by_id[menu_id]["size"]:
            raise Malformed("The image size is not allowed for richmenu")
        self.images[menu_id] = request.body
        return Response({})

    def set_default(self, _: Request, menu_id: str) -> Response:
        if menu_id not in self.by_id:
            return NOT_FOUND
        if menu_id not in self.images:
            raise Malformed("must upload richmenu image before applying it to user")
        self.default_id = menu_id
        return Response({})

    def show_default(self, _: Request) -> Response:
        return Response({"richMenuId": self.default_id}) if self.default_id else NOT_FOUND


def _image_size(image: bytes, mime_type: str) -> dict[str, int]:
    try:
        if mime_type == "image/png" and image.startswith(b"\x89PNG\r\n\x1a\n"):
            width, height = struct.unpack_from(">II", image, 16)
        elif mime_type == "image/jpeg" and image.startswith(b"\xff\xd8"):
            height, width = struct.unpack_from(">HH", image, _jpeg_frame(image) + 5)
        else:
            raise Malformed("The content type is not supported", status=415)
    except struct.error:
        raise Malformed("The image is broken") from None
    return {"width": width, "height": height}


def _jpeg_frame(image: bytes) -> int:
    """Return the offset of the baseline or progressive frame header."""
    offset = 2
    while True:
        marker, length = struct.unpack_from(">HH", image, offset)
        if marker in (0xFFC0, 0xFFC1, 0xFFC2):
            return offset
        offset += 2 + length
