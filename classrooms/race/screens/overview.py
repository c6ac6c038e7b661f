"""Every table of a class, for the dashboard and the projector."""

from functools import partial

from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from classrooms.live.picture import Audience, Picture
from classrooms.live.stage import Playing, Stage
from classrooms.models import Seat
from classrooms.race.screens import account, board, student
from classrooms.room.screens.fragments import fragment
from classrooms.roster import students
from games.contract import Phase
from games.race.state import State

MOST_BOARDS = 2
"""With more tables than this a board would be too small to read, and each pawn has only its lane."""


def picture(stage: Stage, audience: Audience) -> Picture:
    """A rematch takes its table's place."""
    latest = {playing.match.table: playing for playing in stage.together}
    tables = [playing for _number, playing in sorted(latest.items()) if playing.state.present]
    boards = len(tables) <= MOST_BOARDS and stage.season.started_at is not None
    cards = [
        playing.once(("card", audience, boards), partial(_card, stage, playing, audience, boards))
        for playing in tables
    ]
    rows = sum(len(playing.state.present) + 2 for playing in tables)
    drawn = fragment(
        "race/tables.html", season=stage.season, cards=mark_safe("".join(cards)), boards=boards, rows=rows
    )
    return Picture({"tables": drawn, "winners": fragment("race/winners.html", winners=_winners(stage))})


def standing(playing: Playing, seat: Seat) -> str:
    state: State = playing.state
    if seat.moved_on or seat.number not in state.players:
        return ""
    facts = {"number": playing.match.table, "square": state.players[seat.number].square}
    if not playing.match.table:
        return _("Winner") if state.winner == seat.number else _("Square %(square)s") % facts
    if state.phase is Phase.LOBBY:
        return _("Table %(number)d") % facts
    if state.winner == seat.number:
        return _("Table %(number)d, the winner") % facts
    return _("Table %(number)d, square %(square)d") % facts


def _card(stage: Stage, playing: Playing, audience: Audience, with_board: bool) -> str:
    state: State = playing.state
    named, steers = account.names(playing), audience is Audience.DASHBOARD
    people = {
        number: stage.players[seat.player_id]
        for number, seat in playing.seats.items()
        if steers and seat.player_id in stage.players
    }
    teams = stage.these_people("teams", lambda: students.by_team(stage.players.values()))
    named |= {number: teams[person.pk] for number, person in people.items()}
    rows = [
        {**row, "person": people.get(player.seat)}
        for row, player in zip(student.standings(state, named), state.present, strict=True)
    ]
    told = account.recent(state, named)
    return fragment(
        "race/table.html",
        season=stage.season,
        match=playing.match,
        phase=state.phase,
        rows=rows,
        steers=steers,
        pawns=board.pawns(state) if with_board else "",
        told=told[0] if told else None,
        beginner=named.get(state.beginner or 0),
        winner=named.get(state.winner or 0),
    )


def _winners(stage: Stage) -> list[tuple[int, str, str]]:
    """The latest race first."""
    return [
        (playing.match.table, account.names(playing)[winner], playing.state.players[winner].pawn)
        for playing in reversed(stage.together)
        if (winner := playing.state.winner)
    ]
