"""What to do in an earthquake or a tsunami. It needs no report, place or model."""

from collections.abc import Collection

from domain.results import Facts, LocationNeeded
from views.menu import location_button
from views.view import View, present
from views.wording import Words


def what_to_do(hazards: Collection[str], words: Words) -> str:
    """Return the advice for any of these hazards that strike suddenly, or else ""."""
    lines = (
        "earthquakes" in hazards
        and words(
            "If it is shaking: drop, cover your head and hold on. Do not run outside. "
            "Expect aftershocks, and do not use lifts."
        ),
        "tsunami" in hazards
        and words("If you are near the sea or a river, go to high ground now. Do not wait."),
    )
    return "\n".join(line for line in lines if line)


def near_the_sea(words: Words) -> str:
    return words(
        "Follow staff instructions. Near the sea, go to high ground at once after strong or long "
        "shaking or a tsunami warning."
    )


class AlarmWithoutPlace(LocationNeeded):
    """Someone feels an earthquake or fears a tsunami, and has not said where."""

    def __init__(self, name: str, hazards: frozenset[str]) -> None:
        super().__init__(name)
        self.hazards = hazards

    def facts(self) -> Facts:
        return {**super().facts(), "note": "Safety advice is added for you."}


@present.register
def _alarm(error: AlarmWithoutPlace, words: Words) -> View:
    sea = "" if "tsunami" in error.hazards else near_the_sea(words)
    where = words("Once you are safe, tell me where you are and I will check the official alerts.")
    summary = "\n".join(filter(None, (what_to_do(error.hazards, words), sea, where)))
    return View(summary, buttons=[location_button(words)], is_urgent=True)
