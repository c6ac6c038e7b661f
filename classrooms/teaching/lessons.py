"""Three lessons of 45 minutes."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from classrooms.text import Text


@dataclass(frozen=True)
class Lesson:
    preset: str
    icon: str
    title: Text
    idea: Text
    steps: tuple[tuple[int, Text], ...]
    """Minutes, and what happens in them."""
    questions: tuple[Text, ...]
    standards: str


LESSONS = (
    Lesson(
        "build",
        "refuge",
        _("Build a home range"),
        _("An animal needs more than enough of each resource: it needs them all within reach."),
        (
            (5, _("Show the code. Ask what a box turtle needs in a day. Early arrivals do the tutorial.")),
            (7, _("Press Start. Students lay their 20 tiles and place their turtle. Give no hints yet.")),
            (7, _("Play the calls. Pause halfway, and compare the ranges in the gallery.")),
            (8, _("Open the review. What do the best ranges share? Show habitat mixing against survival.")),
            (
                12,
                _("Choose “Again, with one change”. Students improve their last design and play a new deck."),
            ),
            (6, _("Compare the two seasons, and let students answer the reflection questions.")),
        ),
        (
            _("Everyone had the same 20 tiles. Why did some turtles do better than others?"),
            _("Did a good design ever lose to a poor one? What does that say about a single result?"),
            _("A park has plenty of food, but all of it lies far from any shelter. What would you change?"),
        ),
        "NGSS MS-LS2-1 · AP Biology 8.1, 8.3",
    ),
    Lesson(
        "first_lesson",
        "car",
        _("Settle, then add a road"),
        _("A road takes up almost no land, yet it cuts home ranges in two. A fair test changes one thing."),
        (
            (4, _("Show the code. Ask students to predict how many turtles will survive.")),
            (8, _("Press Start. Students choose where to live, and play the season without a road.")),
            (5, _("Open the review. Compare where the class settled with the odds of each tile.")),
            (9, _("Choose “Again, with one change”. Turn the road on, set its culverts to 0, and play.")),
            (7, _("Compare the two seasons. Ask whether the difference could be chance.")),
            (8, _("Ask for a fix, and test it in the what-if lab: 1,000 bots try four culverts.")),
            (4, _("Let students answer the reflection questions.")),
        ),
        (
            _("The road removed no tile. Why did it still make the best homes worse?"),
            _("When was crossing worth the risk, and when was it not?"),
            _("You can afford two culverts. Where should they go, and how would you find out if they work?"),
        ),
        "NGSS MS-LS2-4, HS-LS2-7, HS-LS4-6 · AP Biology 8.7 · AP Environmental Science 2.5, 9.10",
    ),
    Lesson(
        "predators",
        "fox",
        _("Predators and personality"),
        _("Animals of one species differ. Dealing temperaments by chance makes the class an experiment."),
        (
            (6, _("Show the code. Read the three temperaments aloud, and vote on which will survive best.")),
            (12, _("Press Start and play. Pause at the first attack: why was that turtle the one?")),
            (9, _("Open the review. Read the survival curve, then split it by temperament.")),
            (12, _("Choose “Again, with one change”. Let students choose their temperament, and play.")),
            (6, _("Discuss which season was the fairer test, and where the game is not nature.")),
        ),
        (
            _("Which temperament did best? Would you trust that result from one class?"),
            _("In the first season temperaments were dealt by chance. Why does that matter to a scientist?"),
            _("In the game, boldness only costs. Why might bold turtles still exist in the wild?"),
        ),
        "NGSS HS-LS2-2 · AP Biology 8.1, 8.5 · AP Environmental Science 3.3",
    ),
)
