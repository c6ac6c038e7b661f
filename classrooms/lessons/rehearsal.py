"""A teacher tries a lesson as a student, among computer turtles. Its season has no class, and expires."""

from collections.abc import Collection

from django.db.models import QuerySet

from classrooms.coursework.steps import Step
from classrooms.lessons import asking, setting_up
from classrooms.lessons.document import Lesson
from classrooms.live import policies, practice, rounds, seating
from classrooms.live.log import Kind
from classrooms.live.rulebooks import rulebooks
from classrooms.live.writing import Writing, writing
from classrooms.models import Season
from games.contract import Phase

COMPUTERS = 12
MOST_PER_BROWSER = 8
MOST_ROUNDS = 1000
SEED = "meadow"


def begin(browser: str, lesson: Lesson, step: Step) -> Season:
    for old in _of(browser)[MOST_PER_BROWSER - 1 :]:
        old.delete()
    practice.make_room("")
    # At tables, only someone who plays at home has computer players for company.
    alone = rulebooks()[lesson.game].has_turns
    pace = Season.Pace.OWN if alone else Season.Pace.LIVE
    season = setting_up.create(None, lesson, SEED, timed=False, pace=pace)
    with writing(season.pk) as write:
        seating.seat_player(write, season.players.create(browser=browser, is_teacher=True))
    if not alone:
        seating.add_computers(season.pk, COMPUTERS)
    go(season.pk, lesson, step)
    return season


def show_again(browser: str, codes: Collection[str], lesson: Lesson, step: Step) -> Season | None:
    """One of these, if it plays the same and has got just as far. Computers need not play it all again."""
    for season in _of(browser).filter(code__in=codes):
        shown = Lesson.of(season)
        has_played = _legs_before(shown, shown.at(season.step))
        if (shown.played, has_played) == (lesson.played, _legs_before(lesson, step)):
            with writing(season.pk) as write:
                # An answer would not fit a question that has changed.
                season.prompts.all().delete()
                write.season.lesson = lesson.as_taught().to_json()
                asking.ask(write.season, lesson.as_taught())
                _turn_to(write, step)
            return season
    return None


def go(season_id: int, lesson: Lesson, step: Step) -> None:
    """Computers finish whatever was to be played before it."""
    for earlier in lesson.taught[: lesson.number(step) - 1]:
        if earlier.is_play:
            with writing(season_id) as write:
                earlier.prepare(write)
            play_out(season_id, earlier.opens_legs)
    with writing(season_id) as write:
        _turn_to(write, step)
        step.prepare(write)


def play_out(season_id: int, legs: int) -> None:
    for _round in range(MOST_ROUNDS if legs else 0):
        if not _play_a_round(season_id, legs):
            break


def _turn_to(write: Writing, step: Step) -> None:
    write.season.step = step.id
    write.season.players.update(step=step.id)


def _legs_before(lesson: Lesson, step: Step) -> int:
    return max((one.opens_legs for one in lesson.taught[: lesson.number(step) - 1]), default=0)


def _play_a_round(season_id: int, legs: int) -> bool:
    """Each is a write of its own, so that no class waits long for the database."""
    with writing(season_id) as write:
        ledger = next(iter(write.open_ledgers(world__leg__lte=legs)), None)
        if ledger and ledger.match.phase == Phase.LOBBY and ledger.match.solo:
            ledger.enter(Kind.START)
        elif ledger and ledger.match.phase == Phase.LOBBY:
            policies.of_season(write.season).start(write)
        elif ledger:
            rounds.close(write, ledger)
        return ledger is not None


def _of(browser: str) -> QuerySet[Season]:
    own = Season.objects.filter(classroom=None, players__browser=browser, players__is_teacher=True)
    return own.order_by("-touched_at")
