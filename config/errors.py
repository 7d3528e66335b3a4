"""The error for anything that the operator has to correct."""


class SettingsError(Exception):
    """The operator must fix the settings; the message names each fault."""
