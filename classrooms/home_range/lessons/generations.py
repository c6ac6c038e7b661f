"""The fourth lesson: natural selection, in two populations."""

from classrooms.coursework.steps import step
from classrooms.coursework.words import built_in as _
from classrooms.home_range import HOME_RANGE
from games.home_range.generations import USUAL
from games.home_range.presets import NATURAL_SELECTION

LESSON = {
    "format": 1,
    "key": "generations",
    "title": _("Generations"),
    "idea": _("No turtle changes, but some leave more young than others. So the population changes."),
    "icon": "hatchling",
    "standards": "NGSS MS-LS2-4, HS-LS2-2 · AP Biology 8.1, 8.5",
    "level": "younger",
    "game": HOME_RANGE,
    "settings": NATURAL_SELECTION[0].to_json(),
    "place_seconds": 45,
    "call_seconds": 20,
    "sequence": {"generations": USUAL, "change": NATURAL_SELECTION[1]},
    "steps": (
        step(
            "generations-wonder",
            "wonder",
            4,
            _("If being bold is risky, why are there still bold turtles?"),
            text=_(
                "Scientists followed bold and shy eastern box turtles. The bolder ones ranged farther, and "
                "survived somewhat less. They did not mate more often."
            ),
            picture="art/meadow.svg",
            source="Herpetologica 79(1):9",
            say=_(
                "Let students join while you read the puzzle aloud. Collect a few ideas, and judge none yet."
            ),
            good=_("Boldness may pay in other ways, or in other places."),
        ),
        step(
            "generations-predict",
            "predict",
            2,
            _("After four generations, which population will be bolder?"),
            text=_(
                "You will be two populations that start alike. One has predators, and one has none. "
                "Bolder turtles can dash farther when they are trapped."
            ),
            choices=(_("The one with predators"), _("The one without predators"), _("They will stay alike")),
            say=_("A prediction earns no marks. Ask two students why they chose theirs."),
        ),
        step(
            "generations-play",
            "play",
            18,
            _("Lay as many eggs as you can, in each generation."),
            last_leg=USUAL,
            say=_(
                "Press Start for each generation. In between, let students meet their new turtle and predict."
            ),
        ),
        step(
            "generations-look",
            "look",
            4,
            _("What happened to the two populations? Did we expect it?"),
            chart="boldness",
            with_predictions=True,
            say=_(
                "Follow each line from left to right. Ask whether anyone's own turtle ever changed its "
                "boldness."
            ),
            good=_(
                "Usually the hunted population gets shyer, and the other bolder. Luck moves both as well."
            ),
        ),
        step(
            "generations-discuss",
            "discuss",
            7,
            _("Whose lines died out, and whose went on? Why those?"),
            chart="tree",
            say=_(
                "Give them two minutes to write. Then show two or three answers that differ, "
                "and compare them."
            ),
            good=_("Turtles that laid more eggs had more young, and the young took after their parents."),
            misconception=_("“The turtles learned to be shy”, or “they changed because they needed to.”"),
        ),
        step(
            "generations-write",
            "write",
            10,
            _("Did our populations change? Explain how that can happen."),
            for_older=_("Explain what happened to our two populations. What part did chance play?"),
            charts=("boldness", "tree", "survived"),
            starters=(
                _("Over the generations, the populations…"),
                _("With predators the mean went from… to… and without them…"),
                _("This happens because the young…"),
            ),
            say=_("Ask for a number from the class's own data, and for the chart that it comes from."),
            good=_(
                "The evidence gives the first and last means. The reason has three parts: turtles differ, "
                "some leave more eggs than others, and the young take after their parents."
            ),
            misconception=_(
                "“Real turtles inherit boldness.” That is the game: no study that we know shows it."
            ),
        ),
    ),
}
