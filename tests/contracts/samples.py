"""A sound and a picture, made here so that no check sends anyone's voice or photo."""

import io
import math
import struct
import wave
import zlib
from functools import cache

from domain.dialogue import Media

TONE_SECONDS = 2
_RATE = 16_000
_SIDE = 128


@cache
def tone():
    steps = range(TONE_SECONDS * _RATE)
    levels = [round(8000 * math.sin(math.tau * 440 * step / _RATE)) for step in steps]
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, _RATE, 0, "NONE", ""))
        sound.writeframes(struct.pack(f"{len(levels)}h", *levels))
    return Media(file.getvalue(), "audio/wav")


@cache
def green_square():
    def chunk(kind, data):
        return (
            len(data).to_bytes(4, "big") + kind + data + zlib.crc32(kind + data).to_bytes(4, "big")
        )

    header = struct.pack(">IIBBBBB", _SIDE, _SIDE, 8, 2, 0, 0, 0)
    rows = (b"\0" + bytes([0, 160, 0]) * _SIDE) * _SIDE
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")
    return Media(b"\x89PNG\r\n\x1a\n" + chunks, "image/png")
