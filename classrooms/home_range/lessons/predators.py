"""The third lesson: predators and personality."""

from django.utils.translation import gettext_noop as _

from classrooms.lessons.steps import Doing, Lesson, Step
from games.home_range.presets import PRESETS

LESSON = Lesson(
    "predators",
    "fox",
    _("Predators and personality"),
    _("Animals of one species differ. Dealing temperaments by chance makes the class an experiment."),
    "NGSS HS-LS2-2 · AP Biology 8.1, 8.5 · AP Environmental Science 3.3",
    PRESETS["predators"],
    place_seconds=90,
    call_seconds=30,
    charts=("attacks", "survived", "temperament", "causes"),
    steps=(
        Step(
            "predators-wonder",
            Doing.WONDER,
            5,
            _("Why might bold turtles have more damaged shells?"),
            text=_(
                "Turtles have personalities. Scientists tested 174 ornate box turtles, and the bold ones "
                "stayed bold for years. Among eastern box turtles, the bolder ones tended to have more "
                "damage on their shells."
            ),
            picture="art/meadow.svg",
            source="doi:10.1007/s00265-023-03360-4, doi:10.1007/s00265-017-2428-8",
            say=_(
                "Let students join while you read the puzzle aloud. Collect a few ideas, and judge none yet."
            ),
            good=_("They may spend more time in the open, where dangers find them."),
            misconception=_("“All animals of one species behave alike.”"),
        ),
        Step(
            "predators-predict",
            Doing.PREDICT,
            3,
            _("Which turtles will lose the most lives to predators?"),
            text=_(
                "Chance gives your turtle a temperament: shy, "
                "aggressive or bold. Foxes and badgers are about."
            ),
            choices=(
                _("The shy ones"),
                _("The aggressive ones"),
                _("The bold ones"),
                _("All about the same"),
            ),
            say=_("A prediction earns no marks. Ask two students why they chose theirs."),
        ),
        Step(
            "predators-play",
            Doing.PLAY,
            12,
            _("Keep your turtle alive among foxes and badgers."),
            last_leg=1,
            say=_("Press Start. Pause at the first attack, and ask why that turtle was the one."),
        ),
        Step(
            "predators-look",
            Doing.LOOK,
            4,
            _("Who lost the most lives to predators? Did we expect it?"),
            chart="attacks",
            with_predictions=True,
            say=_("Ask why we divide by the number of turtles in each group."),
            good=_("Usually the bold ones. With ten turtles in a group, another order can be luck."),
        ),
        Step(
            "predators-survived",
            Doing.LOOK,
            4,
            _("Did the turtles that lost more lives also die more often?"),
            for_older=_("Do these groups differ by more than luck would give? How can you tell?"),
            chart="survived",
            say=_("Turtles also die when they are trapped, and that has nothing to do with temperament."),
            misconception=_(
                "“The longest bar must be the best temperament.” One turtle more can change the order."
            ),
        ),
        Step(
            "predators-discuss",
            Doing.DISCUSS,
            7,
            _("Chance dealt the temperaments. Why would it be less fair to let everyone choose?"),
            say=_(
                "Give them two minutes to write. Then show two or three answers that differ, "
                "and compare them."
            ),
            good=_(
                "Careful players might all choose shy. Then we could not tell the player from the turtle."
            ),
            misconception=_("“Fair means that everyone has the same chance to win.”"),
        ),
        Step(
            "predators-write",
            Doing.WRITE,
            10,
            _("Does a turtle's personality matter when there are predators?"),
            for_older=_(
                "Does a turtle's personality matter when there are predators? How sure are you, "
                "and what does our model leave out?"
            ),
            starters=(
                _("With predators about, personality…"),
                _("In our class, the bold turtles… and the shy turtles…"),
                _("This happens because predators…"),
            ),
            say=_("Ask for a number from the class's own data, and for the chart that it comes from."),
            good=_(
                "The claim fits the class's figures, and compares the groups. The reason: predators "
                "attack the "
                "boldest turtle near them, and a shy one's shell stops an attack. Small groups leave room "
                "for luck."
            ),
            misconception=_(
                "“Only shy turtles shut their shell.” That is the game: nearly all real adults do."
            ),
        ),
    ),
)
