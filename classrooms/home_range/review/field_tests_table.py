"""A season's field tests and drafts, as a tidy table."""

from classrooms.common.numbers import rounded
from classrooms.common.spreadsheets import Cell, Table
from classrooms.live.reading import stage_of
from classrooms.live.seating import latest_seat
from classrooms.models import Season
from classrooms.models.rescue import Draft, FieldTest
from games.contract import Json

NAME = "field-tests"
COLUMNS = (
    *("turtle", "season", "turtle_name", "student", "test"),
    *("culverts", "plantings", "expected", "reason", "score"),
)


def has_any(season: Season) -> bool:
    return bool(season.lesson) and any(
        work.objects.filter(player__season=season).exists() for work in (Draft, FieldTest)
    )


def table(season: Season, names: bool = True) -> Table:
    """A draft has no score, here as anywhere."""
    stage = stage_of(season.pk, season.stamp)

    def who(keeper: int) -> tuple[Cell, ...]:
        seat, team = latest_seat(stage, stage.players[keeper]), stage.team_of(stage.players[keeper])
        return seat.number, season.code, seat.name, " + ".join(one.real_name for one in team if names)

    rows = [
        (
            *(*who(one.player_id), one.number, *_projects(one.projects)),
            *("better" if one.expects_better else "worse", one.reason, rounded(one.score, 3)),
        )
        for one in FieldTest.objects.filter(player__in=stage.players).defer("odds")
    ]
    rows += [
        (*who(one.player_id), "draft", *_projects(one.projects), None, None, None)
        for one in Draft.objects.filter(player__in=stage.players)
    ]
    return Table(NAME, COLUMNS, sorted(rows, key=lambda row: row[0] or 0))


def _projects(projects: Json) -> tuple[str, str]:
    culverts = " ".join("-".join(ends) for ends in projects["culverts"])
    return culverts, " ".join(f"{at}:{letter}" for at, letter in sorted(projects["plantings"].items()))
