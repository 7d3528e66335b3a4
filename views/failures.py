"""Views for failed lookups and model faults. They never show an exception's text."""

from dataclasses import replace

from domain.dialogue import ModelFault, ToolCall
from domain.place import Place
from domain.results import (
    AlreadyMade,
    AmbiguousPlace,
    BadArguments,
    LocationNeeded,
    NotAllowed,
    NothingFound,
    Unavailable,
    UnknownPlace,
)
from domain.taps import MISSED
from views import actions
from views.menu import emergency_button, everyday_buttons, location_button
from views.text import clip, units
from views.view import View, present
from views.wording import Words


@present.register
def _unavailable(error: Unavailable, words: Words) -> View:
    notice = words("⚠️ Live data is unavailable right now, so I could not check this.")
    return with_link(notice, error.link, words)


@present.register
def _nothing_found(error: NothingFound, words: Words) -> View:
    return with_link(words("🔎 My search found nothing for this."), error.link, words)


def with_link(notice: str, url: str, words: Words) -> View:
    button = actions.link(words("Look it up"), url)
    return View(notice=notice, buttons=[button])


@present.register
def _unknown_place(error: UnknownPlace, words: Words) -> View:
    notice = words(
        "🔎 I could not find a place called “{name}”. Try adding the country, or share a location.",
        name=clip(error.name, 60),
    )
    # With no model, a cry for help that follows "Which place?" is looked up as a name.
    return View(notice=notice, buttons=[location_button(words), emergency_button(words)])


@present.register
def _location_needed(error: LocationNeeded, words: Words) -> View:
    summary = words("Which place? Type its name or share your location.")
    return View(summary, buttons=[location_button(words)])


def unseen_message(words: Words) -> View:
    notice = words("I cannot see the message that you replied to. Please send it again.")
    return View(notice=notice, buttons=[location_button(words)])


@present.register
def _bad_arguments(error: BadArguments, words: Words) -> View:
    vague = words("⚠️ I could not carry that out. Please check the date and details.")
    return View(notice=f"⚠️ {error.for_user}" if error.for_user else vague)


@present.register
def _not_allowed(error: NotAllowed, words: Words) -> View:
    return View(notice=words("⚠️ That is not allowed here, so I did not do it."))


@present.register
def _already_made(result: AlreadyMade, words: Words) -> View:
    if result.is_finished:
        return View(words("Done."))
    return View(notice=words("⚠️ I was interrupted. Please check whether that change was made."))


def which_place(error: AmbiguousPlace, call: ToolCall, words: Words) -> View:
    """Ask which place is meant, with a button for each that repeats the call for it."""
    buttons = []
    labels = [_label(place, words) for place in error.candidates]
    for number, (place, label) in enumerate(zip(error.candidates, labels, strict=True), 1):
        label = f"{number}. {_local_area(place, words)}" if labels.count(label) > 1 else label
        buttons.append(actions.tap(label, call.replacing(error.name, place.reference)))
    choices = "\n".join(f"• {place.title}" for place in error.candidates)
    question = words("Which one do you mean?") if len(buttons) > 1 else words("Do you mean this?")
    return View(f"{question}\n{choices}", buttons=buttons)


def _label(place: Place, words: Words) -> str:
    """Label a place's button. To fit, drop the country, then the name that all choices share."""
    area = _local_area(place, words)
    is_country = area == words.locale.territories.get(place.country_code)
    bare = replace(place, area="").title
    labels = (
        place.title,
        replace(place, area=area).title,
        bare if is_country or not area else area,
    )
    fitting = (label for label in labels if units(label) <= actions.MAX_LABEL_UNITS)
    return next(fitting, clip(labels[-1], actions.MAX_LABEL_UNITS))


def _local_area(place: Place, words: Words) -> str:
    """Return the place's area without its country, unless that is all there is."""
    if ", " in place.area:
        return place.area.rpartition(", ")[0]
    if "・" in place.area:
        return place.area.partition("・")[2]
    country = words.locale.territories.get(place.country_code, "")
    return place.area.removeprefix(country) or place.area


def model_trouble(fault: ModelFault, has_results: bool, has_card: bool, words: Words) -> View:
    if fault == "user_rate":
        cause = too_many_messages(words).summary
    elif fault == "user_allowance":
        cause = words("You have used today’s allowance of open questions.")
    elif fault == "chat_share":
        cause = words("This chat has used its share of this month’s open questions.")
    elif fault == "busy":
        cause = words("I am very busy right now. Please ask again in a minute.")
    elif fault == "unverified":
        cause = (
            "" if has_results else words("I could not check that, and I would rather not guess.")
        )
    elif fault == "filtered":
        cause = words("Sorry, I cannot help with that.")
    elif fault == "not_configured":
        cause = "" if has_results else words("I can only answer simple requests here.")
    elif has_card:
        cause = words("I cannot give a full answer right now, so this is just the data.")
    elif has_results:
        cause = words("Open questions are not working just now.")
    else:
        cause = words("Sorry, I cannot answer that right now.")
    if has_results:
        return View(notice=cause)
    hint = words("Weather, time and sights still work: try a button below.")
    return View(notice=words.sentences(cause, hint), buttons=everyday_buttons(words))


def missed_answer(words: Words) -> View:
    notice = words("📬 An earlier answer may not have reached you.")
    return View(notice=notice, buttons=[actions.tap(words("📬 Show it"), ToolCall(MISSED))])


def too_many_messages(words: Words) -> View:
    return View(words("That is a lot of questions at once. Please wait a minute."))


def apology(words: Words) -> View:
    sorry = words("Sorry, something went wrong on my side. Please try again.")
    return View(sorry, buttons=everyday_buttons(words))
