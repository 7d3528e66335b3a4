"""Reads a text file that a setting names."""

from pathlib import Path

from config.settings import SettingsError


def read_operator_file(setting: str, path: Path, max_bytes: int) -> str:
    """Return the file's text with plain line ends, or raise SettingsError with the cause."""
    place = f"{setting}: {path}"
    try:
        with path.expanduser().open("rb") as file:
            content = file.read(max_bytes + 1)
    except OSError as error:
        raise SettingsError(f"{place} cannot be read: {error.strerror}.") from None
    if len(content) > max_bytes:
        raise SettingsError(f"{place} is over the limit of {max_bytes // 1000} KB.")
    if content.startswith((b"{\\rtf", b"PK\x03\x04", b"%PDF")):
        raise SettingsError(f"{place} is a formatted document. Save it again as plain text.")
    try:
        return "\n".join(content.decode("utf-8-sig").splitlines())
    except UnicodeError:
        raise SettingsError(f"{place} is not UTF-8 text. Save it again as UTF-8.") from None
