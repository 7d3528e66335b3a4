"""Reads the text files that an operator writes: `.env`, and those that a setting names."""

from pathlib import Path

from config.errors import SettingsError


def read_operator_file(setting: str, path: Path, max_bytes: int) -> str:
    """Return the file's text with plain line ends, or raise SettingsError with the cause."""
    return "\n".join(read_text(f"{setting}: {path}", path, max_bytes).splitlines())


def read_text(name: str, path: Path, max_bytes: int) -> str:
    """Return a UTF-8 file's text, or raise SettingsError with `name` and the cause."""
    try:
        with path.expanduser().open("rb") as file:
            content = file.read(max_bytes + 1)
    except OSError as error:
        raise SettingsError(f"{name} cannot be read: {error.strerror}.") from None
    if len(content) > max_bytes:
        raise SettingsError(f"{name} is over the limit of {max_bytes // 1000} KB.")
    if content.startswith((b"{\\rtf", b"PK\x03\x04", b"%PDF")):
        raise SettingsError(f"{name} is a formatted document. Save it again as plain text.")
    try:
        return content.decode("utf-8-sig")
    except UnicodeError:
        raise SettingsError(f"{name} is not UTF-8 text. Save it again as UTF-8.") from None
