"""The distance card."""

from tools.distance.tool import Distance
from views import flex
from views.view import View, present
from views.wording import Words


@present.register
def _distance(result: Distance, words: Words) -> View:
    length = words("{distance} in a straight line", distance=words.distance(result.km))
    route = f"{result.start} → {result.end}"
    return View(f"{route}: {length}", flex.bubble(flex.text(length), header=flex.banner(route)))
