"""All that a season does whoever plays it, so that a teacher can call it from paper."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from classrooms.common.grouping import by_key
from classrooms.common.text import Text
from classrooms.home_range.screens import words
from classrooms.home_range.screens.event_words import EVENTS, EventWords
from classrooms.home_range.teaching.rules import brought_by
from games.contract import Phase
from games.home_range import events, round
from games.home_range.events import Change
from games.home_range.landscape import Habitat
from games.home_range.plan import Plan
from games.home_range.predators import Wander
from games.home_range.state import Happening, new_state


@dataclass(frozen=True)
class News:
    words: EventWords
    changes: list[str]
    rules: tuple[str, ...] = ()
    """The templates of the rules that it brings. On a student's page they would give the news away."""


@dataclass(frozen=True)
class Call:
    number: int
    habitat: Habitat
    name: Text
    news: list[News]
    wanders: tuple[Wander, ...]


def calls(plan: Plan) -> list[Call]:
    """No turtle changes the map or a predator's path, so the season is played without any."""
    state, found = new_state(plan), []
    while state.phase is not Phase.OVER:
        state = round.resolve(round.open_next(state), {})
        news = [_news(happening, plan) for happening in state.news]
        wanders = state.last_round.wanders if state.last_round else ()
        found.append(Call(state.round, state.call, words.HABITATS[state.call], news, wanders))
    return found


def _news(happening: Happening, plan: Plan) -> News:
    rules = tuple(f"home_range/rules/{rule}.html" for rule in brought_by(happening.event, plan.settings))
    return News(EVENTS[happening.event], _changes(happening, plan), rules)


def _changes(happening: Happening, plan: Plan) -> list[str]:
    if happening.change:
        return _on_the_landscape(happening.change)
    event = happening.event
    about = {"squares": " ".join(events.squares_in_turn(event, plan))}
    if event in events.THIRDS:
        return [
            _("Change the first third, rounded up, of those tiles in this order: %(squares)s") % about,
            _("Leave out tiles that have two habitats."),
        ]
    if event in events.PATCHES and events.patch_reach(event, plan):
        return [
            _("The patch is your first tile in this order, and the tiles next to it: %(squares)s") % about
        ]
    if event in events.PATCHES:
        return [_("The patch is your first tile in this order: %(squares)s") % about]
    return []


def _on_the_landscape(change: Change) -> list[str]:
    before, after = change.before, change.after
    told = [_("The patch: %(squares)s") % {"squares": " ".join(change.patch)}] if change.patch else []
    for tile, squares in by_key((words.tile_name(after, at), at) for at in change.changed_tiles).items():
        told.append(_("Now %(tile)s: %(squares)s") % {"tile": tile, "squares": " ".join(squares)})
    if after.road_after_row != before.road_after_row:
        told.append(_("Draw a road south of row %(row)s.") % {"row": after.road_after_row})
    if dug := ["–".join(culvert) for culvert in after.culverts if culvert not in before.culverts]:
        told.append(_("New culverts: %(squares)s") % {"squares": ", ".join(dug)})
    return told
