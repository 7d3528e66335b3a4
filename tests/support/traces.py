"""Finds a marked secret wherever the bot could have kept it."""

import json

LATIN, CHINESE = "Zebraquux", "斑馬麒麟"


def spellings(secret):
    """The secret as typed, as escaped by JSON once or twice, and as stored for comparing."""
    escaped = json.dumps(secret)[1:-1]
    return {secret, secret.casefold(), escaped, escaped.replace("\\", "\\\\"), "斑马麒麟"}


def rows_holding(bot, secret):
    rows = bot.everything_stored().splitlines()
    return [row for row in rows if any(each in row for each in spellings(secret))]


def files_holding(folder, secret):
    """The names of SQLite's files, its log included, whose bytes hold the secret."""
    return [
        path.name
        for path in folder.glob("*.db*")
        if any(each.encode() in path.read_bytes() for each in spellings(secret))
    ]


def is_in_prompt(prompt, secret):
    return secret in json.dumps(prompt.body, ensure_ascii=False)
