"""The first lesson: build a home range."""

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
from games.home_range.presets import LESSON_SETTINGS

LESSON = {
    "format": 1,
    "key": "build",
    "title": _("Build a home range"),
    "idea": _("An animal needs more than enough of each resource: it needs them all within reach."),
    "icon": "refuge",
    "standards": "NGSS MS-LS2-1 · AP Biology 8.1, 8.3",
    "word_bank": _(
        "food, refuge, basking, mates, mixed, in patches, near, far, more, fewer, trapped, survived"
    ),
    "level": "younger",
    "game": HOME_RANGE,
    "settings": LESSON_SETTINGS["build"].to_json(),
    "place_seconds": 300,
    "call_seconds": 20,
    "sequence": {"legs": 2},
    "steps": (
        wonder(
            "build-wonder",
            3,
            _("What does a turtle have at home that it loses when it is moved?"),
            text=_(
                "Scientists followed 20 eastern box turtles. Ten stayed in their own home range, and ten "
                "were moved. Of the ten that were moved, five died or vanished. Of the ten at home, none did."
            ),
            picture="art/lessons/build.svg",
            picture_shows=_(
                "Ten turtles at home are all still there. Of ten that were moved, five are left."
            ),
            source="Hester, Price & Dorcas 2008",
            good=_("It knows where to find food, shelter, sun and mates, and how to get there."),
            misconception=_("“A turtle can live anywhere, as it carries its home on its back.”"),
        ),
        predict(
            "build-predict",
            2,
            _("Everyone gets the same 20 habitat tiles. Which layout will keep a turtle alive best?"),
            choices=(
                _("Each habitat in a patch of its own"),
                _("The habitats mixed up"),
                _("The layout won't matter"),
            ),
        ),
        step(
            "build-play",
            "play",
            9,
            _("Build a home range, and live in it."),
            last_leg=1,
            say=_("Press Start. Give no hints: the class needs both good and poor designs to compare."),
        ),
        look(
            "build-look",
            3,
            _("Which home ranges kept their turtles alive longest?"),
            chart="mixing",
            frames=(_("Turtles lived longest where the habitats were ___."),),
            with_predictions=True,
            say=_("Read the two axes aloud. Ask where the marks would lie if the layout didn't matter."),
            good=_("Usually the marks further right are higher. With one deck, a poor design can be lucky."),
        ),
        discuss(
            "build-discuss",
            3,
            _("What will you change in your home range, and why?"),
            chart="map",
            frames=(_("I will move ___ next to ___, because ___."),),
            good=_("Put all four habitats within one step of the tiles where the turtle will stand."),
            misconception=_(
                "“I need more food.” Everyone had five tiles of each: only the distances differed."
            ),
        ),
        step(
            "build-play-again",
            "play",
            8,
            _("Improve your home range, and try it with a fresh deck."),
            last_leg=2,
            say=_("Press Start. Students can begin from their last design."),
        ),
        chart(
            "build-look-again",
            5,
            _("Did our second designs do better?"),
            for_older=_("Did our second designs do better? What else differed between the two seasons?"),
            chart="survived",
            measures=("calls_survived", "survived", "mixing", "eggs"),
            groupings=("season", "mixing", "outcome"),
            starter=_("In the second season, our turtles…"),
            say=_(
                "The deck changed too, and students had practice. So this is no fair test of the designs "
                "alone."
            ),
        ),
        concept(
            "build-concept",
            2,
            _("Which habitat limited your turtle, or came closest to it?"),
            term=_("Limiting factor"),
            text=_("The resource that is hardest to get sets the limit on an animal's survival."),
            icons=("turtle", "rock", "food"),
            points=(
                _("An animal needs every one of its resources."),
                _("Plenty of one can't make up for another that is out of reach."),
            ),
            good=_("The habitat that was out of reach when their turtle was trapped."),
        ),
        write(
            "build-write",
            8,
            _("What makes a home range a good one?"),
            for_older=_(
                "How does the layout of its resources affect an animal's survival? How sure can we be?"
            ),
            charts=("mixing", "survived", "map"),
            starters=(
                _("A home range is good when…"),
                _("In our class, the ranges that…"),
                _("This happens because a turtle…"),
            ),
            older_starters=(
                _("The layout of its resources affects survival in that…"),
                _("Mixed ranges gave… and patchy ranges… (give figures, and how many turtles)"),
                _("The mechanism is… Our confidence is limited by…"),
            ),
            frames=(
                _("A home range is good when its habitats are ___."),
                _("In mixed ranges turtles lived ___ calls, and in patchy ranges ___ calls."),
                _("A turtle moves one step, so a habitat that is ___ is ___."),
            ),
            good=_(
                "Mixed ranges are better. The evidence compares mixed and patchy ranges. The reason: a "
                "turtle moves one step for each call, so a habitat that is further away is no use to it."
            ),
            misconception=_("“My turtle survived, so my design was good.” One turtle can be lucky."),
        ),
        check(
            "build-check",
            2,
            _("What would help these toads most?"),
            text=_(
                "Imagine a park where few toads survive. A toad needs water, shelter and insects, and can't "
                "travel far. The park has plenty of each, but they lie far apart."
            ),
            choices=(
                _("More insects, in the place where the insects are now."),
                _("Nothing, because a toad can live anywhere."),
                _("Water, shelter and insects close to each other."),
                _("Nothing, because one toad there has grown old."),
            ),
            right=3,
            replies=(
                _("More of one resource is no use while another is out of reach."),
                _("An animal can live only where it can reach all that it needs."),
                _("Then no resource is out of reach, just as in a mixed home range."),
                _("One animal can be lucky. It takes many to judge a place."),
            ),
        ),
    ),
}
