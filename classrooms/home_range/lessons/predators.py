"""The third lesson: predators and personality."""

from classrooms.coursework.steps import step
from classrooms.coursework.words import built_in as _
from classrooms.home_range import HOME_RANGE
from games.home_range.presets import PRESETS

LESSON = {
    "format": 1,
    "key": "predators",
    "title": _("Predators and personality"),
    "idea": _("Animals of one species differ. Dealing temperaments by chance makes the class an experiment."),
    "icon": "fox",
    "standards": "NGSS HS-LS2-2 · AP Biology 8.1, 8.5 · AP Environmental Science 3.3",
    "level": "younger",
    "game": HOME_RANGE,
    "settings": PRESETS["predators"].to_json(),
    "place_seconds": 90,
    "call_seconds": 30,
    "steps": (
        step(
            "predators-wonder",
            "wonder",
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
        step(
            "predators-predict",
            "predict",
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
        step(
            "predators-play",
            "play",
            12,
            _("Keep your turtle alive among foxes and badgers."),
            last_leg=1,
            say=_("Press Start. Pause at the first attack, and ask why that turtle was the one."),
        ),
        step(
            "predators-look",
            "look",
            4,
            _("Who lost the most lives to predators? Did we expect it?"),
            chart="attacks",
            with_predictions=True,
            say=_("Ask why we divide by the number of turtles in each group."),
            good=_("Usually the bold ones. With ten turtles in a group, another order can be luck."),
        ),
        step(
            "predators-survived",
            "look",
            4,
            _("Did the turtles that lost more lives also die more often?"),
            for_older=_("Do these groups differ by more than luck would give? How can you tell?"),
            chart="survived",
            say=_("Turtles also die when they are trapped, and that has nothing to do with temperament."),
            misconception=_(
                "“The longest bar must be the best temperament.” One turtle more can change the order."
            ),
        ),
        step(
            "predators-discuss",
            "discuss",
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
        step(
            "predators-write",
            "write",
            10,
            _("Does a turtle's personality matter when there are predators?"),
            for_older=_(
                "Does a turtle's personality matter when there are predators? How sure are you, "
                "and what does our model leave out?"
            ),
            charts=("attacks", "survived", "temperament", "causes"),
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
}
