"""A class's races as tidy tables and files. Column names and values are the same in every language."""

from collections.abc import Callable
from functools import cached_property

from classrooms.common.spreadsheets import Cell, Table, csv_bytes, xlsx_bytes
from classrooms.coursework.exports import SeasonFiles, json_lines
from classrooms.race.review import figures
from classrooms.race.review.races import Race, finished_races
from games.contract import Json
from games.race.board import HAZARDS

WHO = ("turtle", "season", "turtle_name", "student", "role", "race", "table", "attempt")
PLAYER = ("pawn", "order", "outcome", "square", "throws", "missed_turns", "automatic_throws")
TURN = (
    *("turn", "from", "die_1", "die_2", "missed", "automatic", "square", "turns_to_miss"),
    *("turtle_rides", "bounced", "hazard", "path"),
)
RACE = (
    *("race", "season", "table", "attempt", "players", "whole", "winner", "winner_order"),
    *("turns", "expected_turns", "throws", "expected_throws"),
)
HAZARD = ("square", "hazard", "whole_races", "expected_whole_races", "all_throws", "expected_all_throws")
STRIKES = tuple(hazard.value for hazard in HAZARDS.values())


class RaceExports(SeasonFiles):
    def files(self) -> dict[str, Callable[[], bytes]]:
        return {
            "players.csv": lambda: csv_bytes(self.players),
            "turns.csv": lambda: csv_bytes(self.turns),
            "races.csv": lambda: csv_bytes(self.races),
            "hazards.csv": lambda: csv_bytes(self.hazards),
            "answers.csv": lambda: csv_bytes(self.answers),
            "workbook.xlsx": lambda: xlsx_bytes(
                [self.players, self.turns, self.races, self.hazards, self.answers]
            ),
            "records.jsonl": lambda: json_lines(race.record for race in self._races),
        }

    def by_turtle(self) -> list[Table]:
        return [self.players, self.turns]

    @property
    def players(self) -> Table:
        rows = [
            (*self._who(race, seat), *_player(race, seat)) for race in self._races for seat in race.racers
        ]
        return Table("players", (*WHO, *PLAYER, *STRIKES), rows)

    @property
    def turns(self) -> Table:
        rows = [(*self._who(race, turn["seat"]), *_turn(turn)) for race in self._races for turn in race.turns]
        return Table("turns", (*WHO, *TURN), rows)

    @property
    def races(self) -> Table:
        return Table("races", (*RACE, *STRIKES), [self._race(race) for race in self._races])

    @property
    def hazards(self) -> Table:
        whole, every = figures.strikes_in_whole_races(self._races), figures.strikes_in_all_throws(self._races)
        rows = [(square, hazard.value, *whole[hazard], *every[hazard]) for square, hazard in HAZARDS.items()]
        return Table("hazards", HAZARD, rows)

    @cached_property
    def _races(self) -> list[Race]:
        return finished_races(self.season)

    def _who(self, race: Race, seat: int) -> tuple[Cell, ...]:
        racer, match = race.racers[seat], race.match
        names = racer.name, racer.student if self.names else ""
        return seat, self.season.code, *names, racer.facts["role"], race.number, match.table, match.attempt

    def _race(self, race: Race) -> tuple[Cell, ...]:
        mean, winner = race.expected, race.record["winner"]
        return (
            *(race.number, self.season.code, race.match.table, race.match.attempt, race.players),
            *(race.is_whole, winner, _place(race, winner)),
            *(len(race.turns), mean.turns if mean else None, race.throws, mean.throws if mean else None),
            *race.strikes().values(),
        )


def _place(race: Race, seat: int | None) -> int | None:
    return race.order.index(seat) + 1 if seat in race.order else None


def _player(race: Race, seat: int) -> tuple[Cell, ...]:
    facts, winner = race.racers[seat].facts, race.record["winner"]
    outcome = "won" if seat == winner else "left" if facts["left"] else "lost" if winner else "stopped"
    automatic = sum(turn["auto"] for turn in race.turns if turn["seat"] == seat)
    return (
        *(facts["pawn"], _place(race, seat), outcome, facts["square"], facts["throws"], facts["missed"]),
        *(automatic, *race.strikes(seat).values()),
    )


def _turn(turn: Json) -> tuple[Cell, ...]:
    rides = sum(met["story"] == "turtle" for met in turn["met"])
    return (
        *(turn["number"], turn["from"], *(turn["dice"] or (None, None)), turn["dice"] is None, turn["auto"]),
        *(turn["square"], turn["skip"], rides, turn["bounced"], turn["hazard"]),
        " ".join(map(str, turn["path"])),
    )
