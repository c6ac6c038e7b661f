"""Generations: each population keeps its world and its students, and the young take the seats."""

from collections.abc import Collection, Mapping

from django.utils.translation import gettext as _

from classrooms.common.refusals import Refused
from classrooms.home_range.sequences.legs import Legs
from classrooms.live import company, seating
from classrooms.live.dealing import deal, role_on_arrival
from classrooms.live.log import Ledger
from classrooms.live.turtle_names import language_of, unused_name
from classrooms.live.writing import Writing, writing
from classrooms.models import Player, Seat
from games.chance import Chance
from games.contract import Json, Phase, Role
from games.home_range import generations, worlds
from games.home_range.game import dump_plan, load_plan
from games.home_range.presets import NATURAL_SELECTION
from games.home_range.state import State

PREDATORS = ("badgers", "foxes")


class Generations(Legs):
    @property
    def count(self) -> int:
        return int(self.about["generations"])

    def groups(self, chance: Chance, boldness: Mapping[int, int]) -> dict[int, str]:
        return worlds.groups_by_boldness(chance, boldness)

    def heirs(self, write: Writing, finished: Ledger, seats: list[Seat]) -> list[tuple[str, Json | None]]:
        """One young for each student. Unscored turtles get one too, which takes no student's place."""
        state: State = finished.state
        parents, chance = (
            generations.population(state),
            generations.nest(state.plan, finished.match.world.label),
        )
        students = [seat.number for seat in seats if seat.role in (Role.STUDENT, Role.LATE)]
        counted = students or [seat.number for seat in seats if seat.role == Role.COMPUTER]
        young = (
            dict(zip(counted, generations.hatch(chance, parents, len(counted)), strict=True))
            if parents
            else {}
        )
        taken = self._names_taken()
        heirs: list[tuple[str, Json | None]] = []
        for seat in seats:
            taken.add(name := unused_name(taken, language_of(seat.name)))
            traits = young.get(seat.number) or (
                parents and generations.one_more(chance, parents, seat.number)
            )
            heirs.append((name, traits.to_json() if traits else None))
        return heirs

    def newcomer(
        self, write: Writing, ledger: Ledger, name: str, earlier: Seat | None
    ) -> tuple[str, Json | None]:
        """A young turtle of that population. One that was dealt afresh would be a stranger in it."""
        world = ledger.match.world
        before = self.season.matches.filter(
            solo=False, world__leg=world.leg - 1, world__label=world.label
        ).first()
        state: State | None = write.ledger(before.pk).state if before else None
        if not (state and (parents := generations.population(state))):
            return name, None
        chance = generations.nest(state.plan, world.label)
        return "", generations.one_more(chance, parents, f"late {self.season.seats_dealt}").to_json()

    def seat_alone(self, write: Writing, player: Player, name: str, leg: int, beside: Seat | None) -> None:
        """Stand-ins are the rest of the population. The young wait in a lobby, to be met."""
        if beside is None:
            super().seat_alone(write, player, name, leg, None)
            return
        before = write.ledger(beside.match_id)
        label = before.match.world.label
        young = generations.young_alone(before.state, label, beside.number)
        traits: list[Json | None] = [one.to_json() for one in young]
        own, *others = traits or [None] * generations.ALONE
        ledger = write.new_ledger(solo=True, world=self.season.worlds.get(leg=leg, label=label))
        name = unused_name(self._names_taken(), language_of(name))
        seat = deal(write, ledger, role_on_arrival(ledger, player), player, name, own)
        company.bring(ledger, seat.number, others)

    def left_after(self, played: Collection[int]) -> list[int]:
        """Nobody goes back to be their own turtle's ancestor."""
        return list(range(max(played, default=0) + 1, self.count + 1))

    def _names_taken(self) -> set[str]:
        return set(Seat.objects.filter(match__season=self.season).values_list("name", flat=True))


def set_predators(season_id: int, label: str, on: bool) -> None:
    """Between two generations, for that population's next one and all after it."""
    with writing(season_id) as write:
        season = write.season
        lobby = season.matches.filter(
            solo=False, phase=Phase.LOBBY, world__label=label, world__leg__gt=1
        ).first()
        if lobby is None or "generations" not in season.sequence or season.settings["mode"] == "build":
            raise Refused(_("Predators can come or go only between two generations, in Settle mode."))
        known = [*season.worlds.values_list("settings", flat=True), NATURAL_SELECTION[1]]
        usual = next(settings for settings in known if any(settings[kind] for kind in PREDATORS))
        for world in season.worlds.filter(label=label, leg__gte=lobby.world.leg):
            plan = load_plan(world.plan)
            settings = worlds.with_change(plan.settings, {kind: usual[kind] * on for kind in PREDATORS})
            world.settings, world.plan = settings.to_json(), dump_plan(plan.varied(settings, plan.play_seed))
            world.save()
        seating.reseat_lobby(write)
