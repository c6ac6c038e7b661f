"""The card with a student's turtle: who it is, whose it is, and how it is doing."""

from collections.abc import Mapping

from classrooms.home_range.screens import words
from classrooms.home_range.screens.setting_words import in_play
from classrooms.home_range.sequences import kinds
from classrooms.live.stage import Playing, Stage
from classrooms.live.stencils import Drawn, hole, holes, together
from classrooms.models import Player, Seat
from classrooms.room.screens import partners
from classrooms.room.screens.fragments import Facts, address, plain_stencil, stencil
from games.home_range.state import State
from games.home_range.turtle import Temperament, Turtle


def card(stage: Stage, playing: Playing, seat: Seat, turtle: Turtle, player: Player) -> Drawn:
    state: State = playing.state
    settings = state.settings
    shown = playing.this_round("in play", lambda: in_play(settings, [h.event for h in state.happenings]))
    temperament = turtle.temperament if shown.temperament else None
    who = temperament, bool(state.predators), turtle.shell_used
    health = bool(turtle.end and turtle.end.is_loss), turtle.injured, turtle.sick, bool(turtle.end)
    shape = _card(
        has_health=shown.health,
        has_dashes=settings.dashes,
        has_boldness=bool(turtle.boldness) and kinds.is_generations(stage.season),
        parasite_limit=settings.parasite_limit if settings.parasites else 0,
    )
    return shape.filled(
        {
            "identity": stage.this_room(
                ("identity", seat.number, player.pk, who), lambda: _identity(stage, seat, player, *who)
            ),
            "shells": stage.this_room(("lives", turtle.lives, settings.lives), lambda: _lives(turtle, state)),
            "health": _health(*health, turtle.rests_needed).filled({}),
            "lives": turtle.lives,
            "eggs": turtle.eggs,
            "boldness": turtle.boldness,
            "dashes": turtle.dashes_left,
            "parasites": turtle.parasites,
        }
    )


def _identity(
    stage: Stage, seat: Seat, player: Player, temperament: Temperament | None, hunted: bool, shell_used: bool
) -> Drawn:
    names = {"turtle": seat.name, "name": partners.names(stage.team_of(player), player)}
    shape = _identity_stencil(seat.role, temperament, hunted, shell_used, bool(player.name))
    return shape.filled({**names, "player_id": player.pk, "join": address("join", stage.season.code)})


def _lives(turtle: Turtle, state: State) -> Drawn:
    return together(_life(life < turtle.lives).filled({}) for life in range(state.settings.lives))


_ON_THE_CARD = "identity", "shells", "health", "lives", "eggs", "boldness", "dashes", "parasites"
_card = plain_stencil("home_range/turtle/card.html", *_ON_THE_CARD)


@stencil("home_range/turtle/identity.html")
def _identity_stencil(
    role: str, temperament: Temperament | None, hunted: bool, shell_used: bool, named: bool
) -> Mapping[str, object]:
    return {
        **holes("join", "player_id"),
        "seat": Facts(role=role, name=hole("turtle")),
        "name": hole("name") if named else "",
        "temperament": temperament and words.TEMPERAMENTS[temperament],
        "trait": words.TRAITS[temperament] if temperament and hunted else "",
        "hunted": hunted,
        "shell_used": shell_used,
    }


@stencil("home_range/turtle/life.html")
def _life(is_left: bool) -> Mapping[str, object]:
    return {"drawing": "life" if is_left else "life-lost"}


@stencil("home_range/turtle/health.html")
def _health(lost: bool, injured: bool, sick: bool, ended: bool, rests: int) -> Mapping[str, object]:
    return {"lost": lost, "injured": injured, "sick": sick, "ended": ended, "rests_needed": rests}
