"""The whole class at play, for the dashboard and the projector. It shows turtle names only."""

from dataclasses import replace
from math import ceil

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classrooms.home_range.screens import board, shared, side_by_side, toll, words, worlds
from classrooms.home_range.screens.event_words import EVENTS
from classrooms.home_range.screens.tally import Tally
from classrooms.home_range.sequences import kinds
from classrooms.live import policies
from classrooms.live.picture import Audience, Marks, Parts, Picture
from classrooms.live.rulebooks import rulebook_of
from classrooms.live.stage import Playing, Scene, Stage
from classrooms.live.stencils import Drawn
from classrooms.models import Seat
from classrooms.room.screens.fragments import fragment, plain_stencil
from games.contract import Phase, Role
from games.home_range import design
from games.home_range.landscape import Habitat
from games.home_range.moving import CLUTCH
from games.home_range.settings import Event
from games.home_range.state import State
from games.home_range.turtle import End, Turtle

GOAL = 0.6
"""Of all the eggs that the class could lay."""


def picture(scene: Scene, audience: Audience) -> Picture:
    stage = scene.stage
    state = stage.once("class", lambda: _class_state(stage))
    parts = stage.once(("overview", audience), lambda: _parts(stage, state, audience))
    if state.settings.building and not (worlds.is_dealt(stage) and state.phase is Phase.LOBBY):
        # Ranges in the making are for the teacher's eyes: on the wall, the first would be copied.
        drafts = {seat: move.draft for seat, move in scene.moves.items() if audience is Audience.DASHBOARD}
        parts = {**parts, "gallery": _gallery(stage, state, drafts)}
    marks: Marks = {"call": state.call} if state.phase is Phase.PLAY else {}
    if audience is Audience.PROJECTOR:
        if stage.season.ended_at and "results" in parts:
            marks["wide"] = "result"
        elif stage.season.started_at and "worlds" in parts and "results" not in parts:
            marks["wide"] = "worlds"
    if stage.season.sequence and (lead := policies.IN_STEP.lead(stage)):
        marks |= worlds.marks(stage, lead, own=False)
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
        return side_by_side.as_one([playing.state for playing in stage.together])
    first_tries = [playing for playing in stage.matches.values() if playing.match.attempt == 1]
    opening: State = rulebook_of(stage.season).rules.new(next(iter(stage.worlds.values())).plan)
    turtles = (playing.state.turtles[seat] for playing in first_tries for seat in playing.seats)
    return replace(opening, predators=()).with_turtles(*turtles)


def _names(stage: Stage) -> dict[int, str]:
    return {number: seat.name for playing in stage.matches.values() for number, seat in playing.seats.items()}


def _still_going(turtle: Turtle) -> bool:
    return turtle.end in (None, End.SURVIVED, End.STOPPED)


def _parts(stage: Stage, state: State, audience: Audience) -> Parts:
    names, in_step = _names(stage), bool(stage.together)
    present = [turtle for turtle in state.turtles.values() if turtle.end is not End.LEFT]
    parts = {
        **(
            shared.parts(max(stage.together, key=lambda playing: len(playing.state.predators)))
            if in_step
            else {}
        ),
        **stage.once("tidings", lambda: _tidings(stage, state, in_step)),
        "attacks": toll.of_call(state, names, in_full=audience is Audience.DASHBOARD) if in_step else "",
    }
    between = worlds.is_dealt(stage) and in_step and state.phase is Phase.LOBBY
    # A lesson keeps its result for the step that asks about it.
    if (stage.season.ended_at and not stage.season.lesson) or (
        between and kinds.is_generations(stage.season)
    ):
        # The page fetches the table again whenever this fragment changes.
        finished = sum(playing.match.is_over for playing in stage.matches.values())
        code, wall = stage.season.code, audience is Audience.PROJECTOR
        counts = {"finished": finished, "counted": len(_class_tally(stage, state).turtles)}
        parts["results"] = fragment("home_range/results.html", code=code, wall=wall, **counts)
    if worlds.is_dealt(stage) and (in_step or kinds.is_fair_test(stage.season)):
        parts |= side_by_side.parts(stage, audience)
        if between or "results" in parts or len(stage.together) != 1:
            return {**parts, "legend": "" if between else _legend(state)}
    if audience is Audience.PROJECTOR and in_step and state.phase is Phase.LOBBY:
        arrivals = [(names[turtle.seat], turtle.role is Role.COMPUTER) for turtle in present]
        return {**parts, "scene": fragment("home_range/arrivals.html", arrivals=arrivals)}
    if land := state.land:
        parts |= {
            **side_by_side.map_of(state, land),
            "legend": _legend(state),
        }
    return parts


def _tidings(stage: Stage, state: State, in_step: bool) -> Parts:
    tally = _tally(stage, state)
    task = fragment(
        "home_range/front.html",
        **shared.call_facts(state),
        **tally,
        goal=in_step and _goal(state),
        hints=not stage.season.lesson,
        in_step=in_step,
        closed=stage.season.ended_at,
        leg=side_by_side.leg_of_the_class(stage),
        is_dealt=worlds.is_dealt(stage),
    )
    news = {happening.event: EVENTS[happening.event] for happening in state.news}.items()
    is_fresh = news and state.phase is Phase.PLAY
    return {"task": task, "news": fragment("home_range/news.html", news=news) if is_fresh else ""}


def _class_tally(stage: Stage, state: State) -> Tally:
    return stage.once("tally", lambda: Tally.of(stage, state))


def _tally(stage: Stage, state: State) -> dict[str, int]:
    tally = _class_tally(stage, state)
    others = sum(map(_still_going, state.turtles.values())) - tally.going
    return {"going": tally.going, "counted": tally.counted, "others": others, "eggs": tally.eggs}


def _goal(state: State) -> int:
    """Eggs for the whole class to lay. It is fixed by who set out, so that no loss lowers it."""
    turtles = [turtle for turtle in state.turtles.values() if turtle.start]
    ours = [turtle for turtle in turtles if turtle.role.scored] or turtles
    most = len(ours) * state.settings.calls // len(Habitat) * CLUTCH
    return CLUTCH * ceil(most * GOAL / CLUTCH)


def _legend(state: State) -> Drawn:
    if state.phase is Phase.OVER:
        return ""
    searched = any(happening.event is Event.POACHING for happening in state.news)
    changed = any(h.change and h.change.changed_tiles for h in state.news)
    return _legend_stencil(hunted=bool(state.predators), searched=searched, changed=changed).filled({})


_legend_stencil = plain_stencil("home_range/legend.html")


def _gallery(stage: Stage, state: State, drafts: dict[int, str]) -> str:
    names, ranges = _names(stage), []
    for turtle in state.turtles.values():
        if turtle.end is not End.LEFT:
            home = turtle.home or design.from_draft(drafts.get(turtle.seat, ""))
            drawn = board.miniature(home, turtle.at if _still_going(turtle) else None)
            ranges.append((turtle, names[turtle.seat], drawn, words.ENDS[turtle.end] if turtle.end else ""))
    return fragment("home_range/gallery.html", ranges=ranges)
