import pytest

from classrooms.home_range.review import comparison
from classrooms.home_range.review.comparison import Side
from classrooms.home_range.review.lab.bots import Recipe
from classrooms.home_range.review.report import Report
from classrooms.models.review import Trial
from games.home_range import histories
from tests.classroom import new_season
from tests.home_range.known import ROWS, SCRIPTS, drawn_season, known_season, plain, play, review, table_after

pytestmark = [pytest.mark.django_db, pytest.mark.runs_on("postgresql")]


def lesson(survivors, dead, rules=None, **details):
    scripts = {f"S{n}": SCRIPTS["Dee"] for n in range(survivors)} | {f"D{n}": "c2" for n in range(dead)}
    return play(drawn_season(ROWS, "FMRB", {"lives": 1, **(rules or {})}, **details), scripts)[0]


def test_linked_seasons_and_classes_stand_side_by_side_and_are_pooled():
    first = lesson(2, 1)
    room = first.season.classroom
    other_room = room.teachers.get().classrooms.create(name="Year 9")
    again = lesson(1, 1, {"parasites": True}, classroom=room, parent=first.season, play_seed="another")
    lesson(1, 0, classroom=other_room)
    unlinked, strangers = lesson(1, 0, classroom=room, play_seed="third").season, lesson(1, 0).season

    page = review(again, "compare/").text
    assert [(row[0][0], row[1], row[3].split()[0]) for row in table_after(page, 'id="singles"')] == [
        ("A", "3", "67%"),
        ("B", "2", "50%"),
        ("C", "1", "100%"),
    ]
    assert [row[1] for row in table_after(page, 'id="pools"')] == ["4", "2"]
    assert "With parasites, 50% survived. Without parasites, 75% did." in page
    assert table_after(page, 'data-chart="comparison"') == [
        ["All classes", "75", "50"],
        ["Year 8", "67", "50"],
        ["Year 9", "100", ""],
    ]
    assert ": from off to on Another deck and other dice Other students" in plain(page)
    assert page.count("could be chance") == 1
    assert "With so few turtles, any difference could be chance." in page

    asked = f"compare/?with={unlinked.code}&with={strangers.code}"
    assert review(again, asked).context["chosen"] == [unlinked]

    again.press("review/compare")
    for trial in Trial.objects.all():
        tally = {"turtles": 10, "eggs": 0, "survived": 4 if trial.season == again.season else 8}
        trial.finished, trial.decks = True, [tally] * Recipe.from_json(trial.recipe).decks
        trial.save()
    assert "For bots, survival went from 80% (80% to 80%) to 40%" in review(again, "compare/?bots").text


@pytest.mark.parametrize(
    ("before", "after", "deck", "verdict"),
    [
        ((18, 12), (14, 16), "same", "A difference of this size could be chance."),
        ((24, 6), (9, 21), "same", "This is more than chance usually gives on the same deck."),
        ((24, 6), (9, 21), "other", "This could still be chance: they had other decks"),
        ((9, 0), (0, 9), "same", "With so few turtles, any difference could be chance."),
    ],
)
def test_it_says_plainly_when_a_gap_could_be_chance(before, after, deck, verdict):
    season = known_season(scripts={name: SCRIPTS[name] for name in ("Zoë", "Fay")})[0].season
    survivor, dead = histories.read(season.matches.get().result.record).values()

    def side(counts, play_seed):
        made = Side([Report(new_season({"calls": 4}, play_seed=play_seed))], "")
        vars(made)["histories"] = [survivor] * counts[0] + [dead] * counts[1]
        return made

    (contrast,) = comparison.contrasts([side(before, "same"), side(after, deck)])
    assert contrast.verdict.startswith(verdict)


def test_the_details_of_a_rule_that_is_off_are_no_difference():
    one = new_season({"culverts": 1, "parasite_limit": 9})
    other = new_season({"culverts": 4, "events": ["drought"]}, classroom=one.classroom, seed="marsh")
    assert comparison.differences(*comparison.sides([one, other])) == [
        "Drought: from off to on",
        "Landscape: from meadow to marsh",
        "The same class, with more practice",
    ]
