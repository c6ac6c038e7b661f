from django import forms

from classrooms.coursework.catalogue import Listing, Questions
from classrooms.coursework.steps import Layout, Step
from classrooms.live.picture import Picture
from classrooms.room.progress import by_matches
from classrooms.room.screens.fragments import fragment
from tests.coin.rules import SIDES, Coin, FirstCoin

QUESTION = "Could you have known?"


class Screens:
    templates = "coin"

    def student(self, scene, playing, seat, player):
        score, sides = self.standing(playing, seat), SIDES if playing.match.is_running else ()
        return Picture({"guess": fragment("coin/guess.html", score=score, sides=sides)})

    def overview(self, scene, audience):
        return Picture()

    def standing(self, playing, seat):
        return f"Score: {playing.state['scores'][str(seat.number)]}"

    def fate(self, stage, seat):
        return ""

    def progress(self, stage, player):
        return by_matches(stage, player)


class Form(forms.Form):
    flips = forms.IntegerField(min_value=1, max_value=9, initial=2)


class Flip(Step):
    name = label = "flip"
    layout = Layout.GAME

    @property
    def opens_legs(self):
        return 1


LISTING = Listing(
    "coin",
    "Heads or Tails",
    Coin(),
    Screens(),
    earlier_rules=(FirstCoin(),),
    refusals={"no_such_side": "Guess heads or tails."},
    form=Form,
    steps=(Flip,),
    questions=lambda season: Questions("", (), (QUESTION,)),
)
