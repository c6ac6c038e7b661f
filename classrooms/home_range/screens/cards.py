"""Event cards: the news, and what it means for one turtle."""

from collections.abc import Mapping

from classrooms.home_range.screens.event_words import EVENTS
from classrooms.home_range.screens.lines import Line, die
from classrooms.live.language import gettext as _
from classrooms.live.stencils import Drawn, hole
from classrooms.room.screens.fragments import stencil
from games.home_range.events import Change, Effect
from games.home_range.grid import steps_between
from games.home_range.settings import Event
from games.home_range.state import Happening
from games.home_range.turtle import Turtle


def card(happening: Happening, turtles: list[Turtle]) -> Drawn:
    line = meaning_for(happening, turtles)
    return _card(happening.event, line.icon, line.bad).filled({"round": happening.round, "text": line.text})


@stencil("home_range/card.html")
def _card(event: Event, icon: str, bad: bool) -> Mapping[str, object]:
    line = Line(icon, hole("text"), bad)
    return {"event": event, "round": hole("round"), "words": EVENTS[event], "line": line}


def meaning_for(happening: Happening, turtles: list[Turtle]) -> Line:
    """`turtles` are one player's: a turtle and its hatchlings, of which at most one was in play."""
    for turtle in turtles:
        if effect := happening.effects.get(turtle.seat):
            return meaning(happening.event, effect, happening.change_for(turtle.seat))
    return Line("turtle-shut", _("Your turtle was not in play when this happened."))


def meaning(event: Event, effect: Effect, change: Change) -> Line:
    match event:
        case Event.WILDFIRE | Event.POACHING if effect.at not in change.patch:
            return Line("turtle", _("Your turtle was outside that patch, and is safe."))
        case Event.WILDFIRE | Event.POACHING if not change.exposes(effect.at):
            return Line("refuge", _("Your turtle was in that patch, but its refuge kept it safe."))
        case Event.WILDFIRE if effect.end:
            return Line(
                "life-lost", _("The fire caught your turtle in the open and took its last life."), True
            )
        case Event.WILDFIRE:
            return Line("life-lost", _("The fire caught your turtle in the open. It lost a life."), True)
        case Event.POACHING if effect.end:
            return die(effect.roll, _("You rolled a %(roll)d. On a 1 or 2, poachers take the turtle."), True)
        case Event.POACHING:
            return die(effect.roll, _("You rolled a %(roll)d. The poachers walked right past your turtle."))
        case Event.OUTBREAK:
            return _outbreak(effect)
        case Event.WILDLIFE_VET if effect.affected:
            return Line("check", _("The vet treated your turtle. It is in perfect health again."))
        case Event.WILDLIFE_VET:
            return Line("check", _("The vet found nothing wrong with your turtle."))
        case Event.UNDERPASS:
            return _underpass(effect, change)
        case Event.NEW_ROAD if effect.at not in change.changed_tiles:
            return Line(
                "car", _("Your turtle can't step over the new road. It can only risk a crossing."), True
            )
    return _changed_tiles(event, effect, change)


def _outbreak(effect: Effect) -> Line:
    if effect.roll is None:
        return Line("sick", _("Your turtle was sick already, so nothing changes."))
    if effect.affected:
        text = _(
            "You rolled a %(roll)d, so your turtle is sick. Two rests on Refuge or Basking will cure it."
        )
        return die(effect.roll, text, True)
    return die(effect.roll, _("You rolled a %(roll)d, so your turtle stays healthy."))


def _underpass(effect: Effect, change: Change) -> Line:
    ends = [
        end for culvert in change.after.culverts if culvert not in change.before.culverts for end in culvert
    ]
    if not ends:
        return Line("culvert", _("There was no room for another culvert, so nothing changes."))
    nearest = min(ends, key=lambda end: steps_between(end, effect.at))
    return Line(
        "culvert", _("The nearest new culvert for your turtle is at %(square)s.") % {"square": nearest}
    )


def _changed_tiles(event: Event, effect: Effect, change: Change) -> Line:
    changed = change.changed_tiles
    beside = [at for at in change.before.steps[effect.at] if at in changed]
    if effect.at in changed:
        text = _("The tile under your turtle, %(square)s, has changed. Look again before you move.")
        return Line("turtle", text % {"square": effect.at}, not event.good)
    if beside:
        text = _("The land right next to your turtle has changed: %(squares)s.")
        return Line("turtle", text % {"squares": ", ".join(beside)}, not event.good)
    return Line("turtle", _("Nothing has changed under or next to your turtle."))
