"""The third lesson: predators and personality."""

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
    "key": "predators",
    "title": _("Predators and personality"),
    "idea": _(
        "Animals of one species differ. Dealing personalities by chance makes the class an experiment."
    ),
    "icon": "fox",
    "standards": "NGSS MS-LS4-4, MS-LS4-6, HS-LS2-2 · AP Biology 8.1, 8.5 · AP Environmental Science 3.3",
    "word_bank": _(
        "shy, aggressive, bold, predators, attack, shell, refuge, more, fewer, about the same, luck"
    ),
    "level": "younger",
    "game": HOME_RANGE,
    "settings": LESSON_SETTINGS["predators"].to_json(),
    "place_seconds": 90,
    "call_seconds": 30,
    "steps": (
        wonder(
            "predators-wonder",
            4,
            _("Why might bold turtles have more damaged shells?"),
            text=_(
                "Turtles have personalities. Scientists tested 174 ornate box turtles, and the bold ones "
                "stayed bold for years. Among eastern box turtles, the bolder ones tended to have more "
                "damage on their shells."
            ),
            picture="art/lessons/predators.svg",
            picture_shows=_(
                "A shy turtle with a smooth shell hides under a bush. A bold turtle walks in the open, with "
                "a scratched and chipped shell."
            ),
            source="Behav. Ecol. Sociobiol., doi:10.1007/s00265-023-03360-4, doi:10.1007/s00265-017-2428-8",
            good=_("They may spend more time in the open, where dangers find them."),
            misconception=_("“All animals of one species behave alike.”"),
        ),
        predict(
            "predators-predict",
            3,
            _("Which turtles will lose the most lives to predators?"),
            text=_(
                "Chance gives your turtle a personality: shy, "
                "aggressive or bold. Foxes and badgers are about."
            ),
            choices=(
                _("The shy ones"),
                _("The aggressive ones"),
                _("The bold ones"),
                _("All about the same"),
            ),
        ),
        step(
            "predators-play",
            "play",
            12,
            _("Keep your turtle alive among foxes and badgers."),
            last_leg=1,
            say=_("Press Start. Pause at the first attack, and ask why that turtle was the one."),
        ),
        chart(
            "predators-look",
            5,
            _("Who lost the most lives to predators? Did we expect it?"),
            chart="attacks",
            with_predictions=True,
            measures=("lives_lost_to_predators", "attacks", "calls_survived", "survived", "eggs"),
            groupings=("temperament", "outcome"),
            starter=_("The bold turtles… and the shy turtles…"),
            say=_(
                "Show a chart of lives lost, grouped by personality. Ask why we compare means, not totals."
            ),
            good=_("Usually the bold ones. With ten turtles in a group, another order can be luck."),
        ),
        look(
            "predators-survived",
            3,
            _("Did the turtles that lost more lives also die more often?"),
            for_older=_("Do these groups differ by more than luck would give? How can you tell?"),
            chart="survived",
            frames=(_("Of the bold turtles ___ survived, and of the shy turtles ___."),),
            say=_("Turtles also die when they are trapped, and that has nothing to do with personality."),
            misconception=_(
                "“The longest bar must be the best personality.” One turtle more can change the order."
            ),
        ),
        discuss(
            "predators-discuss",
            4,
            _("Chance dealt the personalities. Why would it be less fair to let everyone choose?"),
            good=_(
                "Careful players might all choose shy. Then we could not tell the player from the turtle."
            ),
            misconception=_("“Fair means that everyone has the same chance to win.”"),
        ),
        concept(
            "predators-concept",
            2,
            _("How did the turtles in our class vary?"),
            term=_("Variation"),
            text=_("Animals of one species differ in their traits, such as size, colour or personality."),
            icons=("turtle-shut", "turtle", "fox"),
            points=(
                _("A trait can change an animal's chance to survive."),
                _("It is only a chance, so we compare groups and never single animals."),
            ),
            good=_(
                "In personality: shy, aggressive or bold. That changed how likely each was to lose a life "
                "to a predator."
            ),
        ),
        write(
            "predators-write",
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
            older_starters=(
                _("Where there are predators, variation in personality…"),
                _("The mean was… for bold turtles and… for shy ones, in groups of…"),
                _("The mechanism is… Chance could… Our model leaves out…"),
            ),
            frames=(
                _("With predators about, ___ turtles lose ___ lives."),
                _("Bold turtles lost ___ lives each, and shy turtles lost ___."),
                _("This happens because predators attack ___."),
            ),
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
        check(
            "predators-check",
            2,
            _("What is most likely to happen?"),
            text=_(
                "Imagine a pond with fish of one species. Some usually swim in the open, and others usually "
                "hide among the plants. A heron arrives, which catches fish that it can see."
            ),
            choices=(
                _("All have the same risk, because they are one species."),
                _("Every fish in the open is caught, and none that hides."),
                _("If one fish in the open survives, the open is just as safe."),
                _("A larger share of the fish in the open is caught."),
            ),
            right=4,
            replies=(
                _("Animals of one species differ, and so can their risk."),
                _("A trait changes the chance. It makes nothing certain."),
                _("One animal can be lucky. Compare the whole groups."),
                _("Their trait raises their risk, though some of them will be lucky."),
            ),
        ),
    ),
}
