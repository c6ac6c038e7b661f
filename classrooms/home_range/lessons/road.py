"""The second lesson: a fair test of a road."""

from classrooms.coursework.usual_steps import (
    chart,
    check,
    concept,
    discuss,
    look,
    predict,
    step,
    wonder,
    write,
)
from classrooms.coursework.words import built_in as _
from classrooms.home_range import HOME_RANGE
from games.home_range.presets import LESSON_SETTINGS, ROAD_TEST

LESSON = {
    "format": 1,
    "key": "road",
    "title": _("What does a road do?"),
    "idea": _(
        "A road takes up almost no land, yet it cuts home ranges in two. A fair test changes one thing."
    ),
    "icon": "car",
    "standards": "NGSS MS-LS2-4, HS-LS2-7, HS-LS4-6 · AP Biology 8.7 · AP Environmental Science 2.5, 9.10",
    "word_bank": _(
        "road, habitat, culvert, cars, cross, reach, trapped, more often, less often, as often, luck"
    ),
    "level": "younger",
    "game": HOME_RANGE,
    "settings": LESSON_SETTINGS["road"].to_json(),
    "place_seconds": 60,
    "call_seconds": 20,
    "sequence": {"change": ROAD_TEST[1]},
    "steps": (
        wonder(
            "road-wonder",
            3,
            _("Why would so many turtles try to cross a road at all?"),
            text=_(
                "On one highway in Florida, about 12 turtles died on each kilometre every day, most of them "
                "pond turtles. Then people built fences that led them to a culvert under the road. "
                "The deaths almost stopped."
            ),
            picture="art/lessons/road.svg",
            picture_shows=_(
                "On an open road, twelve turtles are lost. Beside it, fences lead turtles to a culvert "
                "under the road."
            ),
            source="Aresco 2005, J. Wildlife Management 69:549",
            good=_("Something that they need is on the other side."),
            misconception=_("“Turtles just wander about.”"),
        ),
        predict(
            "road-predict",
            2,
            _("How often will turtles be trapped in the world with the road?"),
            text=_(
                "Half of you get a world with a road, and half get the same world without it. Then you swap. "
                "A turtle is trapped when the habitat that it needs is not within one step."
            ),
            choices=(_("Less often"), _("About as often"), _("More often")),
            say=_(
                "Point out that the road removes no tile. Ask why chance should decide who gets which world."
            ),
        ),
        step(
            "road-play",
            "play",
            14,
            _("Keep your turtle alive, first in one world and then in the other."),
            last_leg=2,
            say=_("Press Start for the first half, and again when the groups have swapped."),
        ),
        chart(
            "road-look",
            6,
            _("What did the road do? Did we expect it?"),
            chart="gap",
            with_predictions=True,
            measures=("trapped", "calls_survived", "survived", "eggs", "crossings"),
            groupings=("world", "half", "temperament"),
            starter=_("With the road… and without it…"),
            say=_("Let each choose their own chart. End by showing one of being trapped, grouped by world."),
            good=_(
                "In most classes turtles are trapped more often with the road. If yours were not, say so."
            ),
            misconception=_("“My own turtle did better with the road, so the road helps.”"),
        ),
        look(
            "road-chance",
            3,
            _("Could our gap be luck?"),
            for_older=_("Could our gap be luck? What does this test show, and what can it not show?"),
            chart="chance",
            frames=(_("Luck alone gave such a gap ___ times, so I think ___."),),
            say=_("Each dot deals the same results into two groups again, as if the road did nothing."),
            good=_("If few dots lie as far out as the real gap, luck is a poor explanation."),
            misconception=_("“It could be chance, so the road does nothing.” We may only need more turtles."),
        ),
        discuss(
            "road-discuss",
            4,
            _("The road removed no tile. Which homes did it change, and why those?"),
            chart="gains",
            frames=(_("The road changed the homes that are ___, because ___."),),
            good=_(
                "Homes beside the road lost a neighbouring habitat. Reaching it now takes a risky crossing."
            ),
            misconception=_("“A road harms only the turtles that are hit by a car.”"),
        ),
        concept(
            "road-concept",
            2,
            _("What did the road cut your turtle, or a classmate's, off from?"),
            term=_("Habitat fragmentation"),
            text=_(
                "A barrier cuts a habitat into pieces, so that animals can't safely reach all that they need."
            ),
            icons=("turtle", "car", "food"),
            points=(
                _("A barrier can take up almost no land."),
                _("It also harms the animals that never try to cross it."),
            ),
            good=_("A habitat on the other side, which was one step away in the world without the road."),
        ),
        write(
            "road-write",
            9,
            _("A town wants to build a road through a prairie. What will it do to the turtles?"),
            for_older=_(
                "A town wants to build a road through a prairie. What will it do to the turtles, "
                "how sure are you, and what would you advise?"
            ),
            charts=("gap", "chance", "survived", "gains"),
            starters=(
                _("The road will…"),
                _("In our test, with the road… and without it…"),
                _("This happens because a turtle…"),
            ),
            older_starters=(
                _("We predict that the road will… We advise…"),
                _("The gap between the worlds was… and luck alone gave one as large in…"),
                _("The mechanism is… Our test can't show…"),
            ),
            frames=(
                _("With the road, turtles will be trapped ___."),
                _("With the road they were trapped on ___ calls in 100, and without it on ___."),
                _("A turtle needs to reach ___, but the road ___."),
            ),
            good=_(
                "The road cuts turtles off from habitats. The evidence gives the figure for both worlds. The "
                "reason: a turtle must then go without, or risk the cars. Culverts with fences would help."
            ),
            misconception=_(
                "“Any tunnel will do.” In real studies, crossings without fences showed no benefit."
            ),
        ),
        check(
            "road-check",
            2,
            _("What will the road do to the salamanders?"),
            text=_(
                "Imagine salamanders that live in a wood, and lay their eggs in a pond nearby. A narrow, "
                "busy road is built between the two."
            ),
            choices=(
                _("It does little, as the wood and the pond are both still there."),
                _("It harms those that cross, and also those that stay in the wood."),
                _("It harms only the ones that are hit by a car."),
                _("It does nothing, as long as there is a tunnel somewhere."),
            ),
            right=2,
            replies=(
                _("Both are still there, but a salamander has to get from one to the other."),
                _("Some are hit, and the others can't reach the pond to lay their eggs."),
                _("Those that never cross are harmed too: they are cut off from the pond."),
                _(
                    "Animals have to find a tunnel. In real studies, crossings without fences showed no "
                    "benefit."
                ),
            ),
        ),
    ),
}
