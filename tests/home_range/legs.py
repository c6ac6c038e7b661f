"""Classes that play several legs, through the real views."""

from classrooms.live import reading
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


def choose(pupil):
    """As the careful bot would. False if it has nothing to choose."""
    playing, seat = playing_of(pupil)
    if seat not in playing.status.actors:
        return False
    choice = bots.choose("careful", playing.state, seat)
    sent = pupil.press(
        "move", seat=seat, round=playing.match.round, sequence=1, move=choice.move, draft=choice.draft
    )
    assert sent.status_code == 200, sent.text
    return True


def next_call(desk):
    match = open_matches(desk.season)[0]
    assert desk.press("next", match=match.pk, round=match.round).status_code == 204


def play_round(desk, pupils):
    before = [(match.pk, match.round) for match in open_matches(desk.season)]
    for pupil, (playing, seat) in [(one, playing_of(one)) for one in pupils]:
        if seat in playing.status.actors:
            choose(pupil)
    if before == [(match.pk, match.round) for match in open_matches(desk.season)]:
        next_call(desk)


def play_leg(desk, pupils):
    desk.press("start")
    while any(match.is_running for match in open_matches(desk.season)):
        play_round(desk, pupils)
