"""What a round brought, in sentences. Every loss explains itself, with the die that was rolled."""

from collections.abc import Iterator

from django.utils.translation import ngettext

from classrooms.home_range.screens import cards, words
from classrooms.home_range.screens.lines import Line, die
from classrooms.home_range.screens.outcomes import Outcome
from classrooms.live.language import gettext as _
from games.home_range.movement import Kind
from games.home_range.moving import Moved
from games.home_range.predators import DIRECTIONS, Attack, Predator, Result, Wander
from games.home_range.state import Report, State
from games.home_range.story import Gap, Loss
from games.home_range.turtle import End, Turtle


def last_round(state: State, turtle: Turtle) -> list[Line]:
    report = state.last_round
    return list(_own_part(state, report, turtle)) if report and turtle.seat in report.moves else []


def how_it_ended(state: State, turtle: Turtle) -> list[Line]:
    if report := state.final_rounds.get(turtle.seat):
        return list(_own_part(state, report, turtle))
    return [
        cards.meaning(happening.event, effect, happening.change_for(turtle.seat))
        for happening in state.happenings
        if (effect := happening.effects.get(turtle.seat)) and effect.end
    ]


def whole_season(state: State, turtle: Turtle, outcome: Outcome) -> list[Line]:
    """Every life that it lost, the last one as the end, and whether that counts."""
    if turtle.end and turtle.end.is_loss:
        final = state.final_rounds.get(turtle.seat)
        # The lines of its last round tell that round's move and attacks themselves.
        earlier = [
            loss
            for loss in outcome.losses[:-1]
            if not (final and loss.call == final.round) or loss.cause is End.WILDFIRE
        ]
        ending = Line(
            "life-lost", _("Its season ended at call %(call)d.") % {"call": outcome.losses[-1].call}, True
        )
        lines = [*(_lost(state, loss) for loss in earlier), *how_it_ended(state, turtle), ending]
    else:
        lines = [_lost(state, loss) for loss in outcome.losses]
    if outcome.scored and outcome.gap in (Gap.AWAY, Gap.DID_NOT_PLAY):
        lines.append(Line("clock", _("You were away, so your class's results don't count how it ended.")))
    elif outcome.scored and outcome.gap and turtle.end is not End.LEFT:
        lines.append(
            Line("clock", _("It missed some calls, so your class's results don't count how it ended."))
        )
    return lines


def _lost(state: State, loss: Loss) -> Line:
    about = {"call": loss.call, "habitat": words.HABITATS[state.calls_so_far[loss.call - 1]]}
    if loss.cause is End.TRAPPED:
        text = _("Call %(call)d: no %(habitat)s tile was in reach, and it lost a life.")
    elif loss.cause is End.WILDFIRE:
        text = _("Call %(call)d: the fire caught it in the open, and it lost a life.")
    else:
        text = _("Call %(call)d: a predator attacked, and it lost a life.")
    return Line("life-lost", text % about)


def wandering(state: State) -> list[tuple[Predator, Wander, str]]:
    wanders = state.last_round.wanders if state.last_round else ()
    return [(p, wander, _wander(p, wander)) for p, wander in zip(state.predators, wanders, strict=False)]


def _own_part(state: State, report: Report, turtle: Turtle) -> Iterator[Line]:
    moved = report.moves[turtle.seat]
    if moved.auto:
        yield Line("clock", _("The call closed before you chose, so your turtle chose for itself."))
    yield _travel(state, report, moved)
    if moved.parasite:
        yield _parasite(state, moved.parasite, turtle)
    if moved.eggs is not None:
        yield from _mating(state, moved, moved.eggs)
    if moved.rested:
        yield Line("sick", _("It rested, which helps it to get well."))
    for attack in report.attacks:
        if attack.seat == turtle.seat:
            yield _attack(state, attack)


def _travel(state: State, report: Report, moved: Moved) -> Line:
    call = state.calls_so_far[report.round - 1]
    about = {"square": moved.to, "habitat": words.HABITATS[call], "chance": state.settings.crossing_chance}
    match moved.kind:
        case Kind.WAIT:
            return Line(
                "life-lost", _("No %(habitat)s tile was in reach, so your turtle lost a life.") % about, True
            )
        case Kind.SEARCH:
            text = _(
                "No %(habitat)s tile was in reach. Your turtle lost a life, and searched on to %(square)s."
            )
            return Line("life-lost", text % about, True)
        case Kind.CROSS if not all(moved.crossing):
            text = _("A car hit your turtle on the road. The chance to get across was %(chance)d in 100.")
            return Line("car", text % about, True)
        case Kind.CROSS:
            return Line("car", _("Your turtle got safely across the road to %(square)s.") % about)
        case Kind.CULVERT:
            return Line("culvert", _("Your turtle went through the culvert to %(square)s.") % about)
        case Kind.DASH:
            return Line("tracks", _("Your turtle was trapped, but dashed to %(square)s.") % about)
        case Kind.STAY:
            return Line(call, _("Your turtle stayed on %(square)s.") % about)
    return Line(call, _("Your turtle walked to %(square)s.") % about)


def _parasite(state: State, roll: int, turtle: Turtle) -> Line:
    if roll > state.settings.parasite_faces:
        return die(roll, _("New ground: you rolled a %(roll)d, so no parasite."))
    if turtle.end is End.PARASITES:
        return die(roll, _("New ground: you rolled a %(roll)d. That was one parasite too many."), True)
    return die(roll, _("New ground: you rolled a %(roll)d, so it picked up a parasite."), True)


def _mating(state: State, moved: Moved, eggs: int) -> Iterator[Line]:
    if moved.disease and moved.disease <= state.settings.disease_faces:
        yield die(
            moved.disease, _("A new mate: you rolled a %(roll)d, so it caught a breathing infection."), True
        )
    elif moved.disease:
        yield die(moved.disease, _("A new mate: you rolled a %(roll)d, so it stayed healthy."))
    if eggs:
        yield Line(
            "egg", ngettext("It laid %(count)d egg.", "It laid %(count)d eggs.", eggs) % {"count": eggs}
        )
    else:
        yield Line("sick", _("A sick turtle lays no eggs."), True)


def _attack(state: State, attack: Attack) -> Line:
    kind, deadly = state.predators[attack.predator].kind, state.settings.deadly_attacks
    about = {"predator": words.SPECIES[kind], "roll": attack.roll}
    if attack.result is Result.SHELL:
        text = _("A %(predator)s attacked, but your turtle shut its shell. That works once a season.")
        return Line("turtle-shut", text % about)
    if attack.result is Result.FOUGHT_OFF:
        text = _(
            "A %(predator)s attacked. You rolled a %(roll)d and drove it off, but your turtle is injured."
        )
    elif attack.roll and deadly:
        text = _("A %(predator)s attacked. You rolled a %(roll)d, too low to win, and the attack was deadly.")
    elif attack.roll:
        text = _("A %(predator)s attacked. You rolled a %(roll)d, too low to win, and lost a life.")
    elif not state.turtles[attack.seat].role.scored:
        text = _(
            "A %(predator)s attacked your turtle. It is not counted with the class, "
            "so bolder classmates don't draw the attack away."
        )
        text += " " + (_("The attack was deadly.") if deadly else _("It lost a life."))
    elif deadly:
        text = _("A %(predator)s attacked the boldest turtle in its zone: yours. The attack was deadly.")
    else:
        text = _("A %(predator)s attacked the boldest turtle in its zone: yours. It lost a life.")
    return Line(f"die-{attack.roll}" if attack.roll else kind, text % about, True)


def _wander(predator: Predator, wander: Wander) -> str:
    steps = zip(wander.rolls, wander.path, wander.path[1:], strict=False)
    ways = [words.DIRECTIONS[DIRECTIONS[roll]] for roll, start, end in steps if start != end]
    about = {"predator": words.SPECIES[predator.kind], "square": predator.at}
    if not ways:
        return _("The %(predator)s stayed on %(square)s.") % about
    if len(ways) == 1:
        return _("The %(predator)s went %(way)s to %(square)s.") % {**about, "way": ways[0]}
    return _("The %(predator)s went %(way)s, then %(then)s to %(square)s.") % {
        **about,
        "way": ways[0],
        "then": ways[1],
    }
