"""Classes that play several legs."""

from classrooms.live import moves, reading
from classrooms.models import Match
from games.home_range import bots
from games.home_range.presets import NATURAL_SELECTION, ROAD_TEST
from tests.classroom import Desk, Pupil, new_season

ROADSIDE_ROAD = {"road": True, "culverts": 0, "crossing_from": "roadside", "crossing_chance": 25}
PLACING = {"change": {"culverts": 2}, "culverts": [["d3", "e3"], ["d6", "e6"]]}
ROAD = {"change": ROAD_TEST[1]}


def gathered(sequence, count=6, rules=None, **details):
    season = new_season({"calls": 4, **(rules or {})}, sequence=sequence, **details)
    return Desk(season), [Pupil(season, f"Kid {chr(65 + number)}") for number in range(count)]


def populations(count=6, generations=2, **details):
    settings, change = NATURAL_SELECTION
    return gathered({"generations": generations, "change": change}, count, settings.to_json(), **details)


def posted(office, path, values):
    sent = {key: value for key, value in values.items() if value is not False}
    return office.client.post(path, {**sent, "classes": values.get("classes") or [office.classroom.pk]})


def open_matches(season):
    return list(Match.objects.filter(season=season, solo=False).exclude(phase="over"))


def playing_of(pupil):
    stage = reading.scene_of(pupil.season.pk).stage
    seat = stage.seats_of(stage.player_with(pupil.browser))[-1]
    return stage.matches[seat.match_id], seat.number


def turtle_of(pupil):
    playing, seat = playing_of(pupil)
    return playing.state.turtles[seat]


def is_to_move(pupil):
    playing, seat = playing_of(pupil)
    return seat in playing.status.actors


def careful_move(pupil):
    playing, seat = playing_of(pupil)
    if seat not in playing.status.actors:
        return None
    return moves.Submission(seat, playing.match.round, 1, bots.choose("careful", playing.state, seat))


def choose(pupil):
    """As the careful bot would. False if it has nothing to choose."""
    if not (sent := careful_move(pupil)):
        return False
    chosen = {"move": sent.choice.move, "draft": sent.choice.draft}
    answer = pupil.press("move", seat=sent.seat, round=sent.round, sequence=sent.sequence, **chosen)
    assert answer.status_code == 200, answer.text
    return True


def next_call(desk):
    match = open_matches(desk.season)[0]
    assert desk.press("next", match=match.pk, round=match.round).status_code == 204


def play_round(desk, pupils):
    """The moves go straight to where the view and the socket hand them in."""
    before = [(match.pk, match.round) for match in open_matches(desk.season)]
    for pupil in [*filter(is_to_move, pupils)]:
        if sent := careful_move(pupil):
            moves.submit(pupil.season.pk, pupil.browser, sent)
    if before == [(match.pk, match.round) for match in open_matches(desk.season)]:
        assert desk.press("next", match=before[0][0], round=before[0][1]).status_code == 204


def play_leg(desk, pupils):
    desk.press("start")
    while any(match.is_running for match in open_matches(desk.season)):
        play_round(desk, pupils)
