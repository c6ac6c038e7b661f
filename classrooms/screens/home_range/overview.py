"""The whole class at play, for the dashboard and the projector. It shows turtle names only."""

from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classrooms.catalogue import GAMES
from classrooms.live.picture import Audience, Marks, Parts, Picture
from classrooms.live.stage import Playing, Scene, Stage
from classrooms.models import Seat
from classrooms.screens.fragments import fragment
from classrooms.screens.home_range import board, shared, words
from classrooms.screens.home_range.event_words import EVENTS
from games.contract import Phase, Role
from games.home_range import design
from games.home_range.state import State
from games.home_range.turtle import End, Turtle


def picture(scene: Scene, audience: Audience) -> Picture:
    stage = scene.stage
    state = stage.once("class", lambda: _class_state(stage))
    parts = stage.once(("overview", audience), lambda: _parts(stage, state, audience))
    if state.settings.building:
        # Ranges in the making are for the teacher's eyes: on the wall, the first would be copied.
        drafts = {seat: move.draft for seat, move in scene.moves.items() if audience is Audience.DASHBOARD}
        parts = {**parts, "gallery": _gallery(stage, state, drafts)}
    marks: Marks = {"call": state.call} if state.phase is Phase.PLAY else {}
    return Picture(parts, marks)


def standing(playing: Playing, seat: Seat) -> str:
    state: State = playing.state
    turtle = state.turtles[seat.number]
    if turtle.end:
        return str(words.ENDS[turtle.end])
    if turtle.at is None:
        return "" if state.phase is Phase.LOBBY else _("Settling")
    lives = ngettext("%(square)s, %(count)d life", "%(square)s, %(count)d lives", turtle.lives)
    where = lives % {"square": turtle.at, "count": turtle.lives}
    if playing.match.solo:
        progress = {"round": state.round, "calls": state.settings.calls, "where": where}
        return _("Call %(round)d of %(calls)d: %(where)s") % progress
    return where


def _class_state(stage: Stage) -> State:
    """At their own pace there is no call to show: first tries are put together on the opening map."""
    if stage.together:
        state: State = stage.together[0].state
        return state
    first_tries = [playing.state for playing in stage.matches.values() if playing.match.attempt == 1]
    opening: State = GAMES[stage.season.game].new(stage.season.plan)
    return replace(opening, predators=()).with_turtles(*(t for s in first_tries for t in s.turtles.values()))


def _names(stage: Stage) -> dict[int, str]:
    return {number: seat.name for playing in stage.matches.values() for number, seat in playing.seats.items()}


def _still_going(turtle: Turtle) -> bool:
    return turtle.end in (None, End.SURVIVED, End.STOPPED)


def _parts(stage: Stage, state: State, audience: Audience) -> Parts:
    names, in_step = _names(stage), bool(stage.together)
    present = [turtle for turtle in state.turtles.values() if turtle.end is not End.LEFT]
    parts = {
        **(shared.parts(stage.together[0]) if in_step else {}),
        **stage.once("tidings", lambda: _tidings(state, names, in_step, present)),
    }
    if stage.season.ended_at:
        # The page fetches the table again whenever this fragment changes.
        finished = sum(playing.match.is_over for playing in stage.matches.values())
        code, wall = stage.season.code, audience is Audience.PROJECTOR
        parts["results"] = fragment("home_range/results.html", code=code, finished=finished, wall=wall)
    if audience is Audience.PROJECTOR and in_step and state.phase is Phase.LOBBY:
        arrivals = [(names[turtle.seat], turtle.role is Role.COMPUTER) for turtle in present]
        return {**parts, "scene": fragment("home_range/arrivals.html", arrivals=arrivals)}
    if land := state.land:
        crowds = board.crowds(turtle for turtle in present if turtle.at and _still_going(turtle))
        hunted = {predator.at for predator in state.predators}
        badges = (board.crowd(land, at, turtles, large=at not in hunted) for at, turtles in crowds.items())
        marks = shared.news_marks(state.news, land)
        parts |= {
            "land": board.ground(land),
            "animals": board.layer(land, marks, shared.dangers(state, land)),
            "crowds": board.layer(land, *badges),
        }
    return parts


def _tidings(state: State, names: dict[int, str], in_step: bool, present: list[Turtle]) -> Parts:
    # A rehearsal has only computer turtles.
    counted = [turtle for turtle in present if turtle.role.scored] or present
    going = sum(map(_still_going, counted))
    task = fragment(
        "home_range/front.html",
        **shared.call_facts(state),
        in_step=in_step,
        going=going,
        counted=len(counted),
        others=sum(map(_still_going, present)) - going,
        eggs=sum(turtle.eggs for turtle in counted),
    )
    news = [(happening.event, EVENTS[happening.event]) for happening in state.news]
    return {
        "task": task,
        "news": fragment("home_range/news.html", news=news) if news else "",
        "attacks": _attacks(state, names),
    }


def _attacks(state: State, names: dict[int, str]) -> str:
    attacks = state.last_round.attacks if state.last_round and state.phase is Phase.PLAY else ()
    told = [(attack, state.predators[attack.predator].kind, names[attack.seat]) for attack in attacks]
    return fragment("home_range/attacks.html", attacks=told) if told else ""


def _gallery(stage: Stage, state: State, drafts: dict[int, str]) -> str:
    names, ranges = _names(stage), []
    for turtle in state.turtles.values():
        if turtle.end is not End.LEFT:
            home = turtle.home or design.from_draft(drafts.get(turtle.seat, ""))
            drawn = board.miniature(home, turtle.at if _still_going(turtle) else None)
            ranges.append((turtle, names[turtle.seat], drawn, words.ENDS[turtle.end] if turtle.end else ""))
    return fragment("home_range/gallery.html", ranges=ranges)
