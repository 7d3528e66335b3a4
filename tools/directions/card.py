"""The directions card."""

from dataclasses import replace
from datetime import datetime

from domain.dialogue import ToolCall
from domain.place import Place
from places.local_script import lacks_local_script
from places.map_links import kakao_link
from tools.directions.results import AddressDirections, Directions, WrittenAddress
from tools.directions.timetable import Ride
from tools.notebook.wording import hotel_not_located
from tools.spots.wording import near_operator
from views import actions, flex
from views.flex import Component
from views.menu import location_button
from views.text import clip
from views.view import View, present
from views.wording import Words

_MAX_NAME_UNITS = 50
_MAX_RIDES = 8
_OSM = "© OpenStreetMap contributors"
_TRANSITOUS_SOURCES = "https://transitous.org/sources/"
_ICONS = {"BUS": "🚌", "COACH": "🚌", "FERRY": "⛴️", "AIRPLANE": "✈️"}
# What to say to the driver, by the destination's country. Model-written.
_TAKE_ME_HERE = {
    "JP": "ここまでお願いします",
    "TW": "請載我到這裡",
    "HK": "唔該，去呢度",
    "MO": "唔該，去呢度",
    "CN": "请带我去这里",
    "TH": "ช่วยไปส่งที่นี่หน่อย",
    "KR": "여기로 가 주세요",
    "RU": "Отвезите меня сюда, пожалуйста",
    "VN": "Làm ơn đưa tôi đến đây",
}


@present.register
def _directions(way: Directions, words: Words) -> View:
    route = _route(way, words)
    length = ""
    if way.km is not None:
        length = words("{distance} as the crow flies", distance=words.distance(way.km))
    headline, caveat = _headline(way, words), _caveat(way, words)
    rides = way.journey.rides[:_MAX_RIDES] if way.journey else ()
    has_news = way.journey or way.rough or way.is_across_water
    asked = _asked_time(way, words)
    card = flex.bubble(
        flex.text(asked, "md", weight="bold"),
        flex.text(headline, "md", weight="bold") if has_news else None,
        *(_ride(ride, way, words) for ride in rides),
        flex.text(caveat, "xs", flex.MUTED),
        _destination(way, words),
        _credit(way),
        header=flex.banner(route, " · ".join(filter(None, (way.end.area, length)))),
        buttons=_links(way, words),
    )
    night = words("🌙 Trains and buses may not run at that hour. Check, or take a taxi.")
    if not way.is_drivable:
        night = words("🌙 There may be no service at that hour. Check before you set out.")
    summary = "\n".join(filter(None, (route, asked, headline)))
    notices = [night] if way.may_have_no_trains else []
    if way.may_have_no_boats:
        notices.append(words("🌙 Boats may not run at that hour. Check before you set out."))
    if way.start and way.starts_at_operator and not way.has_explained_here:
        notices.append(near_operator(way.start, words))
    if way.start and way.hotel_address:
        notices.append(hotel_not_located(way.start, words))
    if way.starts_at_hotel:
        notices.append(
            words("📍 I timed this from your hotel. If you are elsewhere, share your location.")
        )
    return View(summary, card, _next_steps(way, words), "\n".join(notices))


@present.register
def _by_address(way: AddressDirections, words: Words) -> View:
    route = _route(way, words)
    hint = words("Open the route for the ways to go and how long they take.")
    link = actions.link(words("Trains and buses"), way.link)
    asked = _asked_time(way, words)
    card = flex.bubble(
        flex.text(asked, "md", weight="bold"),
        flex.text(hint),
        _driver_panel(way.for_driver, way.country_code, words),
        header=flex.banner(route),
        buttons=[flex.button(link, "primary")],
    )
    return View("\n".join(filter(None, (route, asked, hint))), card)


def _credit(way: Directions) -> Component | None:
    if way.is_from_transitous:
        return flex.credit(f"MOTIS · transitous.org/sources · {_OSM}", _TRANSITOUS_SOURCES)
    if way.journey:
        return flex.credit(f"MOTIS · {_OSM}")
    return flex.credit(_OSM) if way.is_across_water else None


def _route(way: Directions | AddressDirections, words: Words) -> str:
    def name(end: Place | WrittenAddress) -> str:
        title = replace(end, area="").title if isinstance(end, Place) else end.name
        return clip(title, _MAX_NAME_UNITS)

    return f"{name(way.start) if way.start else words('Where you are')} → {name(way.end)}"


def _when(moment: datetime, way: Directions | AddressDirections, words: Words) -> str:
    is_today = moment.date() == way.now.astimezone(moment.tzinfo).date()
    return words.time(moment) if is_today else f"{words.day(moment.date())} {words.time(moment)}"


def _asked_time(way: Directions | AddressDirections, words: Words) -> str:
    """Give the time that was asked for, where the headline does not."""
    is_timed = isinstance(way, Directions) and (way.journey or way.rough_leave_by)
    if is_timed or way.moment == way.now:
        return ""
    when = _when(way.moment, way, words)
    if way.arrive_by:
        return words("🕒 To arrive by {time}", time=when)
    return words("🕒 Leaving {time}", time=when)


def _headline(way: Directions, words: Words) -> str:
    if journey := way.journey:
        values = {
            "leave": _when(way.at_start(journey.leaves), way, words),
            "arrive": _when(way.at_end(journey.arrives), way, words),
            "minutes": journey.minutes,
        }
        if way.arrive_by:
            return words("Leave by {leave} to arrive at {arrive} ({minutes} min).", **values)
        return words("Leave at {leave} and arrive at {arrive} ({minutes} min).", **values)
    if way.is_across_water:
        return words("⛴️ There is water in between. Unless there is a bridge, check the boat times.")
    if not way.rough:
        return words("Open the route for the ways to go and how long they take.")
    span = f"{way.rough.least_minutes}–{way.rough.most_minutes}"
    estimate = words("Rough estimate: {minutes} min by public transport.", minutes=span)
    if way.rough.is_on_foot:
        estimate = words("Rough estimate: {minutes} min on foot.", minutes=span)
    if not (leave := way.rough_leave_by):
        return estimate
    arrive = _when(way.moment, way, words)
    if leave < way.now:
        late = words("Leave now; you may not be there by {arrive}.", arrive=arrive)
        return words.sentences(late, estimate)
    advice = words(
        "Leave by about {leave} to be there by {arrive}.",
        leave=_when(leave, way, words),
        arrive=arrive,
    )
    return words.sentences(advice, estimate)


def _caveat(way: Directions, words: Words) -> str:
    is_catching_flight = way.arrive_by and way.end.kind == "airport"
    is_untimed = not (way.journey or way.rough)
    return words.sentences(
        words("I have no travel time for this journey.") if is_untimed else "",
        words("Set your time in the map app.") if _asked_time(way, words) else "",
        words("From the timetable; check for delays.") if way.journey and way.journey.rides else "",
        words("Worked out from the distance, assuming no ferry is needed.") if way.rough else "",
        words("Check-in and security need extra time.") if is_catching_flight else "",
    )


def _ride(ride: Ride, way: Directions, words: Words) -> Component:
    def stop(moment: datetime, name: str) -> Component | None:
        return flex.text(f"{words.time(moment)}  {clip(name, _MAX_NAME_UNITS)}", weight="bold")

    towards = words("towards {place}", place=ride.towards) if ride.towards else ""
    service = " · ".join(clip(p, _MAX_NAME_UNITS) for p in (ride.line, ride.operator, towards) if p)
    tight = words("⚠️ Tight change: you may miss this one.") if ride.is_tight else ""
    return flex.column(
        flex.text(tight, "xs", flex.AMBER),
        stop(way.at_start(ride.departs), ride.board_at),
        flex.text(f"{_ICONS.get(ride.mode, '🚆')} {service}", "xs", flex.MUTED),
        stop(way.at_end(ride.arrives), ride.leave_at),
        margin="lg",
    )


def _destination(way: Directions, words: Words) -> Component | None:
    """Show the destination for a driver or, where no taxi can go, for asking the way."""
    lines, country_code = way.for_driver, way.end.country_code
    if way.is_drivable:
        return _driver_panel(lines, country_code, words)
    if way.is_far or lacks_local_script("".join(lines), country_code):
        return None
    return _panel(words("📍 Show this to ask the way"), lines)


def _driver_panel(lines: tuple[str, ...], country_code: str, words: Words) -> Component | None:
    caption = words("🚕 Show this to a taxi driver")
    if lacks_local_script("".join(lines), country_code):
        note = words("I don't have this name in the local script, so show the map too.")
        return _panel(caption, lines, note=note)
    return _panel(caption, lines, request=_TAKE_ME_HERE.get(country_code, ""))


def _panel(
    caption: str, lines: tuple[str, ...], request: str = "", note: str = ""
) -> Component | None:
    if not lines:
        return None
    name, *address = lines
    return flex.column(
        flex.caption(caption),
        flex.text(request),
        flex.text(clip(name, 80), "xxl", weight="bold"),
        *(flex.text(clip(line, 200), "lg") for line in address),
        flex.text(note, "xs", flex.MUTED),
        backgroundColor=flex.PANEL,
        cornerRadius="8px",
        paddingAll="12px",
        spacing="xs",
        margin="lg",
    )


def _links(way: Directions, words: Words) -> list[Component | None]:
    route = way.link("walking" if way.is_on_foot else "transit")
    label = words("Walking route") if way.is_on_foot else words("Trains and buses")
    if way.is_across_water:
        label = words("See the route")
    status_url = way.status_url if way.may_take_a_train else ""
    # Google has few routes in Korea.
    start = None if way.starts_at_phone else way.start
    kakao = kakao_link(start, way.end) if way.end.country_code == "KR" else ""
    return [
        flex.button(actions.link(label, route), "primary"),
        flex.button(actions.link("Kakao Map", kakao)),
        flex.button(_airport_guide(way, words)),
        flex.button(actions.link(words("Train status"), status_url)),
    ]


def _airport_guide(way: Directions, words: Words) -> actions.Action | None:
    """Offer the guide's airport section: the town's, which has its trains, if the town is near."""
    ends = sorted(filter(None, (way.start, way.end)), key=lambda end: end.kind == "airport")
    if ends[-1].kind != "airport":
        return None
    place = ends[-1] if way.is_far else ends[0]
    call = ToolCall.of("get_travel_guide", location=place.reference, topic="airport")
    return actions.tap(words("✈️ Airport access"), call)


def _next_steps(way: Directions, words: Words) -> list[actions.Action | None]:
    there = way.end.reference
    steps = [
        actions.tap(words("🌤 Weather"), ToolCall.of("get_current_weather", location=there)),
        actions.tap(words("🏯 Sights"), ToolCall.of("find_places", location=there)),
    ]
    if not way.start or way.starts_at_operator or way.starts_at_hotel:
        return [location_button(words), *steps]
    origin = "hotel" if way.hotel_address else way.start.reference
    back = ToolCall.of("get_directions", location=there, to_location=origin)
    return [actions.tap(words("🔁 The way back"), back), *steps]
