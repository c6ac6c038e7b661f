"""A class plays several legs with no rejoining. Halves and generations say where they differ from this.

`Season.sequence` holds `legs` or `generations`, and for two worlds a `change`, with any placed `culverts`.
"""

from collections import Counter
from collections.abc import Collection, Mapping

from classrooms.live import company, rounds
from classrooms.live.dealing import Entrant, deal, deal_all, role_on_arrival
from classrooms.live.log import Kind, Ledger
from classrooms.live.writing import Writing
from classrooms.models import Player, Season, Seat, World
from games.chance import Chance
from games.contract import Json, Role
from games.home_range import worlds
from games.home_range.game import dump_plan, load_plan
from games.home_range.plan import seed_of_leg
from games.home_range.turtle import Traits
from games.home_range.worlds import CHANGED


class Legs:
    """The same world again with a fresh deck, and a new turtle with the same traits and name."""

    def __init__(self, season: Season) -> None:
        self.season, self.about = season, season.sequence
        self.labels = worlds.LABELS if "change" in self.about else ("",)

    @property
    def count(self) -> int:
        return int(self.about["legs"])

    def groups(self, chance: Chance, boldness: Mapping[int, int]) -> dict[int, str]:
        return worlds.groups_by_temperament(chance, boldness)

    def label_in(self, leg: int, earlier: World) -> str:
        """The world in this leg of someone who was in that one."""
        return earlier.label

    def heirs(self, write: Writing, finished: Ledger, seats: list[Seat]) -> list[tuple[str, Json | None]]:
        """The name and traits of each one's next turtle."""
        return [(seat.name, kept(finished, seat)) for seat in seats]

    def newcomer(
        self, write: Writing, ledger: Ledger, name: str, earlier: Seat | None
    ) -> tuple[str, Json | None]:
        return (earlier.name, kept(write.ledger(earlier.match_id), earlier)) if earlier else (name, None)

    def plan_worlds(self) -> None:
        """Raises BadSettings."""
        first = self.season.first_world
        plan = load_plan(first.plan)
        plans = {self.labels[0]: plan}
        if CHANGED in self.labels:
            placed = plan.with_culverts([(one, other) for one, other in self.about.get("culverts", [])])
            plans[CHANGED] = placed.varied(
                worlds.with_change(plan.settings, self.about["change"]), plan.play_seed
            )
        self.season.worlds.update(label=self.labels[0])
        World.objects.bulk_create(
            World(
                season=self.season,
                leg=leg,
                label=label,
                settings=own.settings.to_json(),
                plan=dump_plan(own.varied(own.settings, seed_of_leg(plan.play_seed, leg))),
            )
            for leg in range(1, self.count + 1)
            for label, own in plans.items()
            if (leg, label) != (1, self.labels[0])
        )

    def begin(self, write: Writing) -> None:
        if len(self.labels) == 1:
            return
        [lobby] = write.shared_ledgers()
        seats, ledgers = list(lobby.match.seats.select_related("player")), self._open(write, 1)
        # Apart, so that neither computer turtles nor the removed make the class's own groups uneven.
        kinds = {seat.number: (seat.role, bool(seat.player and seat.player.removed)) for seat in seats}
        group: dict[int, str] = {}
        for kind in set(kinds.values()):
            alike = {n: lobby.state.turtles[n].boldness for n in kinds if kinds[n] == kind}
            group |= self.groups(lobby.state.plan.chance, alike)
        for seat in seats:
            ledger = ledgers[group[seat.number]]
            ledger.enter(Kind.JOIN, seat=seat.number, role=seat.role, traits=kept(lobby, seat))
            if seat.player and seat.player.removed:
                ledger.enter(Kind.LEAVE, seat=seat.number)
        for label, ledger in ledgers.items():
            lobby.match.seats.filter(number__in=[n for n in group if group[n] == label]).update(
                match=ledger.match
            )
        lobby.discard()

    def seat(self, write: Writing, player: Player, name: str) -> None:
        ledgers = {ledger.match.world.label: ledger for ledger in write.shared_ledgers()}
        leg = ledgers[self.labels[0]].match.world.leg
        earlier = player.seats.exclude(role=Role.HATCHLING).select_related("match__world").last()
        ledger = ledgers[
            self.label_in(leg, earlier.match.world) if earlier else self._smaller(leg, solo=False)
        ]
        name, traits = self.newcomer(write, ledger, name, earlier)
        deal(write, ledger, role_on_arrival(ledger, player), player, name, traits)

    def go_on(self, write: Writing) -> bool:
        played = self.season.matches.filter(solo=False).values_list("world__leg", "pk")
        leg = max(leg for leg, _pk in played)
        if leg == self.count:
            return False
        ledgers = self._open(write, leg + 1)
        for finished in [write.ledger(pk) for own_leg, pk in played if own_leg == leg]:
            held = finished.match.seats.exclude(role=Role.HATCHLING).select_related("player")
            seats = [s for s in held if s.role == Role.COMPUTER or (s.player and not s.player.removed)]
            entrants = [
                Entrant(Role.STUDENT if seat.role == Role.LATE else Role(seat.role), seat.player, *heir)
                for seat, heir in zip(seats, self.heirs(write, finished, seats), strict=True)
            ]
            deal_all(write, ledgers[self.label_in(leg + 1, finished.match.world)], entrants)
        return True

    def seat_alone(self, write: Writing, player: Player, name: str, leg: int, beside: Seat | None) -> None:
        label, traits = "", None
        if beside:
            other = write.ledger(beside.match_id)
            label, traits = self.label_in(leg, other.match.world), kept(other, beside)
        world = self.season.worlds.get(leg=leg, label=label or self._smaller(leg, solo=True))
        ledger = write.new_ledger(solo=True, world=world)
        seat = deal(write, ledger, role_on_arrival(ledger, player), player, name, traits)
        company.fill(self.season, ledger, seat.number)
        ledger.enter(Kind.START)
        rounds.opened(write, ledger)

    def left_after(self, played: Collection[int]) -> list[int]:
        return [leg for leg in range(1, self.count + 1) if leg not in played]

    def _open(self, write: Writing, leg: int) -> dict[str, Ledger]:
        return {world.label: write.new_ledger(world=world) for world in self.season.worlds.filter(leg=leg)}

    def _smaller(self, leg: int, solo: bool) -> str:
        seats = Seat.objects.filter(match__season=self.season, match__solo=solo, match__world__leg=leg)
        students = seats.filter(role__in=(Role.STUDENT, Role.LATE), player__removed=False)
        sizes = Counter(students.values_list("match__world__label", flat=True))
        in_turn = Chance(self.season.play_seed).ranked(self.labels, "smaller", self.season.seats_dealt)
        return min(in_turn, key=sizes.__getitem__)


def kept(ledger: Ledger, seat: Seat) -> Json:
    return Traits(ledger.state.turtles[seat.number].boldness).to_json()
