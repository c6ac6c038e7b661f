"""The fourth lesson: natural selection, in two populations."""

from classrooms.coursework.usual_steps import chart, check, concept, discuss, predict, step, wonder, write
from classrooms.coursework.words import built_in as _
from classrooms.home_range import HOME_RANGE
from games.home_range.generations import USUAL
from games.home_range.presets import LESSON_SETTINGS, NATURAL_SELECTION

LESSON = {
    "format": 1,
    "key": "generations",
    "title": _("Generations"),
    "idea": _("Natural selection: no turtle changes, but some leave more young. So the population changes."),
    "icon": "hatchling",
    "standards": "NGSS MS-LS4-4, MS-LS4-6, HS-LS2-2 · AP Biology 8.1, 8.5",
    "word_bank": _("bolder, shyer, the same, predators, eggs, young, parents, more, fewer, inherit, luck"),
    "level": "younger",
    "game": HOME_RANGE,
    "settings": LESSON_SETTINGS["generations"].to_json(),
    "place_seconds": 45,
    "call_seconds": 20,
    "sequence": {"generations": USUAL, "change": NATURAL_SELECTION[1]},
    "steps": (
        wonder(
            "generations-wonder",
            3,
            _("If being bold is risky, why are there still bold turtles?"),
            text=_(
                "Scientists followed bold and shy eastern box turtles. The bolder ones ranged farther, and "
                "survived somewhat less. They did not mate more often."
            ),
            picture="art/lessons/generations.svg",
            picture_shows=_(
                "A shy turtle's trail stays near its bush. A bold turtle's trail winds far over the "
                "prairie, and passes a fox."
            ),
            source="Herpetologica 79(1):9",
            good=_("Boldness may pay in other ways, or in other places."),
        ),
        predict(
            "generations-predict",
            2,
            _("After four generations, which population will be bolder?"),
            text=_(
                "You will be two populations that start alike. One has predators, and one has none. "
                "Bolder turtles can dash farther when they are trapped."
            ),
            choices=(_("The one with predators"), _("The one without predators"), _("They will stay alike")),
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
        chart(
            "generations-look",
            5,
            _("What happened to the two populations? Did we expect it?"),
            chart="boldness",
            with_predictions=True,
            measures=("boldness", "eggs", "young", "survived"),
            groupings=("time", "population", "temperament"),
            starter=_("Over the generations, the turtles with predators…"),
            say=_(
                "Show a chart of boldness, grouped by generation. Ask whether anyone's own turtle ever "
                "changed its boldness."
            ),
            good=_(
                "Usually the hunted population gets shyer, and the other bolder. Luck moves both as well."
            ),
        ),
        discuss(
            "generations-discuss",
            4,
            _("Whose lines died out, and whose went on? Why those?"),
            chart="tree",
            frames=(_("The lines of ___ turtles went on, because ___."),),
            good=_("Turtles that laid more eggs had more young, and the young took after their parents."),
            misconception=_("“The turtles learned to be shy”, or “they changed because they needed to.”"),
        ),
        concept(
            "generations-concept",
            2,
            _("In our game, which turtles left the most young?"),
            term=_("Natural selection"),
            text=_("A population changes over the generations, though no animal in it does."),
            icons=("turtle", "egg", "hatchling"),
            points=(
                _("Animals vary in a trait."),
                _("Some leave more young than others, because of that trait."),
                _("The young inherit the trait, so it becomes more common."),
            ),
            good=_(
                "Those that laid the most eggs: often shy ones among predators, and bold ones without them."
            ),
        ),
        write(
            "generations-write",
            9,
            _("Did our populations change? Explain how that can happen."),
            for_older=_("Explain what happened to our two populations. What part did chance play?"),
            charts=("boldness", "tree", "survived"),
            starters=(
                _("Over the generations, the populations…"),
                _("With predators the mean went from… to… and without them…"),
                _("This happens because the young…"),
            ),
            older_starters=(
                _("Selection and chance changed our populations in that…"),
                _("Mean boldness went from… to… with predators, and from… to… without them"),
                _("Variation, inheritance and unequal numbers of young… Drift could…"),
            ),
            frames=(
                _("With predators the population became ___, and without them ___."),
                _("With predators the mean went from ___ to ___, and without them from ___ to ___."),
                _("The ___ turtles laid more eggs, and their young were ___."),
            ),
            good=_(
                "The evidence gives the first and last means. The reason has three parts: turtles differ, "
                "some leave more eggs than others, and the young take after their parents."
            ),
            misconception=_(
                "“Real turtles inherit boldness.” That is the game: no study that we know shows it."
            ),
        ),
        check(
            "generations-check",
            2,
            _("How did the population become dark?"),
            text=_(
                "Imagine mice that live on dark rock, where owls hunt. At first some are pale and some are "
                "dark. Many generations later, nearly all are dark."
            ),
            choices=(
                _("Each mouse grew darker, because it needed to hide."),
                _("Dark mice left more young, which were dark too."),
                _("The mice learned to be dark, and taught their young."),
                _("The owls caused pale mice to have dark young."),
            ),
            right=2,
            replies=(
                _("Needing a trait does not give it to an animal. No mouse changed its colour."),
                _("That is natural selection: variation, unequal numbers of young, and inheritance."),
                _("A mouse can't learn its colour. It inherits it from its parents."),
                _("Owls change who lives to breed. They don't change what the young inherit."),
            ),
        ),
    ),
}
