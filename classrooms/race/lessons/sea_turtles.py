"""The lesson: where should the help go?"""

from classrooms.coursework.usual_steps import check, concept, look, predict, step, wonder, write
from classrooms.coursework.words import built_in as _
from classrooms.race import RACE

LESSON = {
    "format": 1,
    "key": "sea-turtles",
    "title": _("Sea turtles: where should the help go?"),
    "idea": _("Guarding every nest does not save loggerheads. A model of their population shows what does."),
    "icon": "egg",
    "standards": "NGSS MS-LS2-4, MS-LS2-5, HS-LS2-2, HS-LS2-7, HS-LS4-6 · AP Biology 8.3, 8.7"
    " · AP Environmental Science 3.3, 9.10",
    "word_bank": _(
        "eggs, nests, juveniles, nets, population, shrinks, grows, survive, breed, more, fewer, luck"
    ),
    "level": "younger",
    "game": RACE,
    "settings": {"dice": "app"},
    "call_seconds": 15,
    "steps": (
        wonder(
            "sea-wonder",
            4,
            _("The nests are guarded. Why might the turtles still decline?"),
            text=_(
                "Loggerheads are sea turtles. They hatch on a beach, and grow up at sea for over 20 years. "
                "In the 1980s most help for them went to their eggs, and yet their population was shrinking."
            ),
            picture="art/lessons/sea-turtles.svg",
            picture_shows=_(
                "A volunteer guards two fenced nests, and hatchlings crawl to the sea. Out at sea a boat "
                "drags a net, and a half-grown turtle swims near it."
            ),
            source="Crouse, Crowder & Caswell 1987, Ecology 68:1412",
            good=_("Something may kill them later, at sea, before they are old enough to lay eggs."),
            misconception=_("“Every egg that hatches becomes an adult turtle.”"),
        ),
        predict(
            "sea-predict",
            3,
            _("Where would you put the help?"),
            text=_("A coast can pay for one plan to save its loggerheads."),
            choices=(
                _("On the beach: guard every nest, so that all the eggs survive"),
                _("At sea: let some half-grown turtles out of shrimp nets"),
                _("It makes no difference: every turtle counts the same"),
            ),
        ),
        step(
            "sea-play",
            "play",
            10,
            _("Race your turtle from the egg to the nesting beach."),
            say=_(
                "Press Start. Students need not change seats. When the time is up, press End early and then "
                "Next step: every throw counts, also at a table that has not finished."
            ),
        ),
        look(
            "sea-look",
            4,
            _("Was your turtle lucky or unlucky with the plastic? And the whole class?"),
            for_older=_("Which is closer to its expectation, in proportion: your turtle, or the class? Why?"),
            chart="plastic",
            frames=(_("Plastic struck my turtle ___ times, and ___ was expected."),),
            say=_(
                "Ask who was never struck, and who most often. Then compare the class with the expectation. "
                "One turtle's luck is not a population."
            ),
            good=_("One turtle can be far from what is expected. Many together usually come closer."),
            misconception=_(
                "“The game shows how many real turtles plastic kills.” Its squares are invented."
            ),
        ),
        step(
            "sea-try",
            "try_it",
            10,
            _("Which help stops the population from shrinking?"),
            for_older=_("In which stage does the smallest gain in survival stop the decline?"),
            text=_("One turtle's luck is not a population. This model follows 1,000 of them, with no dice."),
            with_predictions=True,
            say=_(
                "Have them change one thing at a time. Ask for a trial in which every egg survives, and then "
                "for the least help that stops the decline."
            ),
            good=_(
                "Even if every egg survives, the population shrinks (growth 0.9651). If 77 in 100 large "
                "juveniles survive each year, and not 68, it grows (1.0025). Every other stage needs a "
                "larger gain, or can't do it alone."
            ),
            misconception=_(
                "“The line is higher than before, so they are saved.” It may only fall more slowly."
            ),
        ),
        write(
            "sea-write",
            10,
            _("Advise the coast's council: where should the help go?"),
            for_older=_(
                "Advise the coast's council: where should the help go? How sure are you, and what does the "
                "model leave out?"
            ),
            starters=(
                _("The council should…"),
                _("In my trial with the nests… and with the nets…"),
                _("This works because those turtles…"),
            ),
            older_starters=(
                _("The council should raise the survival of…"),
                _("Growth went from… to… when survival went from… to…"),
                _("That stage matters most because… The model leaves out…"),
            ),
            frames=(
                _("The council should protect the ___."),
                _("After 50 years there were ___ turtles with guarded nests, and ___ with safer nets."),
                _("This works because more turtles live to ___."),
            ),
            rubric=(
                _("No claim, or not about the question"),
                _("A claim alone"),
                _("A claim, with evidence from a trial"),
                _("Also a reason that links the two"),
                _("Also compares two kinds of help, or weighs the model"),
            ),
            say=_("Ask for numbers from two trials, and have them attach the one that they rely on."),
            good=_(
                "Put escape hatches in the nets, with the figures of a trial. Few eggs ever become adults, "
                "but a large juvenile is close to breeding, and faces the nets for years. The model is of "
                "one population in the 1980s, and has no plastic in it."
            ),
            misconception=_("“So guarding nests is useless.” It slows the decline, but can't stop it alone."),
        ),
        concept(
            "sea-concept",
            2,
            _("Which stage was critical for the loggerheads, and how did you find out?"),
            term=_("Critical life stage"),
            text=_("The part of an animal's life in which better survival helps its population the most."),
            icons=("egg", "hatchling", "arrow", "turtle"),
            points=(
                _("It need not be the stage that is easiest to see or to help."),
                _("In animals that grow up slowly, older ones often matter more than eggs."),
            ),
            good=_("The large juveniles. A small gain for them did more than saving every egg."),
        ),
        check(
            "sea-check",
            2,
            _("Which plan is most likely to stop the decline?"),
            text=_(
                "Ornate box turtles first breed when they are about 10, and lay about 5 eggs at a time. "
                "Imagine a population that is shrinking beside a road, where cars kill grown turtles "
                "each year."
            ),
            choices=(
                _("Guard the nests, because eggs are easiest to protect."),
                _("Build fences and tunnels, so that grown turtles cross safely."),
                _("Either plan, because a saved egg and a saved adult count the same."),
                _("No plan, because the turtles will lay more eggs to make up for it."),
            ),
            right=2,
            replies=(
                _("Few eggs become adults, and those that do would meet the same road."),
                _("A grown turtle takes ten years to replace, and can lay eggs for many more."),
                _("An adult can breed now. An egg must first survive ten years."),
                _("An animal that breeds so slowly can't make up for many deaths."),
            ),
        ),
    ),
}
