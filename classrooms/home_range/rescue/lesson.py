"""The week's last lesson: mend what the road did."""

from classrooms.coursework.usual_steps import check, look, step
from classrooms.coursework.words import built_in as _
from classrooms.home_range import HOME_RANGE
from games.home_range.presets import RESCUE

BRIEF = _("Which homes did the road harm most? What would you do for them?")
DESIGN = _("Which culverts and plantings save the most turtles?")
COMPARE = _("What do the good proposals share? Which idea could you borrow?")
PROVE = _("Does the rescue work? Keep your turtle alive, with it and without it.")
IMPROVE = _("Combine your best idea with one from another team, and test it.")
ADVISE = _("What should the town build and plant, and why?")

LESSON = {
    "format": 1,
    "key": "rescue",
    "title": _("Rescue the prairie"),
    "idea": _(
        "A road has cut the prairie, and the town can pay for only a few projects. "
        "Design, test, compare and improve."
    ),
    "icon": "culvert",
    "standards": "NGSS MS-ETS1-2, MS-ETS1-3, MS-ETS1-4, MS-LS2-5, HS-LS2-7, HS-LS4-6",
    "word_bank": _(
        "road, culvert, plant, habitat, home, reach, mix, close together, better, worse, more, fewer, fence"
    ),
    "level": "younger",
    "game": HOME_RANGE,
    "settings": RESCUE.to_json(),
    "place_seconds": 30,
    "call_seconds": 12,
    "steps": (
        step(
            "rescue-brief",
            "brief",
            4,
            BRIEF,
            for_older=_("Where did the odds fall most, and why there? What does that suggest you build?"),
            frames=(_("The road harmed the homes that are ___. I would ___."),),
            say=_(
                "Read the figures aloud while students join. Partners should pair up now: after their first "
                "field test a team stays together."
            ),
            good=_("Homes beside the road lost a habitat that was one step away."),
            misconception=_("“A road harms only the turtles that are hit by a car.”"),
        ),
        step(
            "rescue-design",
            "design",
            12,
            DESIGN,
            frames=(_("Turtles at ___ can now reach ___."),),
            say=_(
                "Tests are few, so have them think before each. Ask a team that is stuck which habitat a "
                "turtle on that tile can't reach in one step. A worse result is evidence too."
            ),
            good=_("Culverts where good homes face each other, and plantings that add a missing habitat."),
            misconception=_(
                "“More food always helps.” A planting also takes away the habitat that was there."
            ),
        ),
        step(
            "rescue-compare",
            "compare",
            6,
            COMPARE,
            for_older=_("What do the good proposals share, and where do they differ? Why do both work?"),
            answered=True,
            frames=(_("The good proposals all ___. We could borrow ___."),),
            say=_(
                "Set two good maps that differ side by side, and let the class find what they share before "
                "you show it. After the lesson, come back here to reveal the computer's suggestion."
            ),
            good=_("Most mix culverts and plantings, so that homes have all four habitats within one step."),
            misconception=_("“There is one right answer.” Several different proposals will be good."),
        ),
        step(
            "rescue-improve",
            "improve",
            3,
            IMPROVE,
            frames=(_("We added ___, because ___."),),
            say=_("Each team gets one more test, and keeps any that it has not spent. Its best test counts."),
        ),
        step(
            "rescue-prove",
            "prove",
            8,
            PROVE,
            say=_(
                "A score assumes best play. Now see what real players get. Press Start for the first half, "
                "and again when the groups have swapped."
            ),
        ),
        look(
            "rescue-look",
            2,
            _("Were turtles trapped less often with the rescue?"),
            chart="gap",
            say=_("Ask why this is a fair test. If the gap is small or backwards, say so."),
            misconception=_("“My own turtle died with the rescue, so it does not work.”"),
        ),
        step(
            "rescue-advise",
            "advise",
            8,
            ADVISE,
            for_older=_("What should the town build and plant, and why? What does our model leave out?"),
            starters=(
                _("The town should…"),
                _("With only the road… In our field test…"),
                _("This works because a turtle…"),
            ),
            older_starters=(
                _("We advise the town to…"),
                _("Our field tests showed… Compared with other proposals…"),
                _("The mechanism is… Our model leaves out…"),
            ),
            frames=(
                _("The town should build ___ and plant ___."),
                _("With only the road, ___ turtles live. With our plan, ___ do."),
                _("A turtle needs to reach ___. Our plan ___."),
            ),
            say=_(
                "Mark the argument, never the score. Then say what the model leaves out: real culverts need "
                "fences to lead turtles in, a prairie takes years to grow, projects differ in cost, and real "
                "turtles don't always choose best."
            ),
            good=_(
                "It names projects, quotes scores with and without them, and explains that a turtle needs "
                "all four habitats within reach. A low score can be argued as well as a high one."
            ),
            misconception=_(
                "“Any tunnel will do.” In real studies, crossings without fences showed no benefit."
            ),
        ),
        check(
            "rescue-check",
            2,
            _("Which plan is likely to help the toads most?"),
            text=_(
                "Imagine toads that feed in a wood, and lay their eggs in a pond across a busy road. "
                "The town can pay for one plan."
            ),
            choices=(
                _("A tunnel wherever it is cheapest to dig."),
                _("More trees, to make the wood larger."),
                _("A tunnel between the wood and the pond, with fences that lead to it."),
                _("Filling in the pond, so that no toad tries to cross."),
            ),
            right=3,
            replies=(
                _("A tunnel helps only if it joins what the toads need, and they can find it."),
                _("They have a wood already. What they can't reach is the pond."),
                _("It joins the two habitats that they need, and the fences lead them in."),
                _("Then they would have nowhere to lay their eggs."),
            ),
        ),
    ),
}

PRACTICE = {
    **LESSON,
    "place_seconds": 0,
    "call_seconds": 0,
    "steps": (
        step("rescue-brief", "brief", 4, BRIEF, answered=False),
        step("rescue-design", "design", 12, DESIGN),
    ),
}
"""Without a class, nobody would read an answer."""
