"""The referee's reading of maps, and of what events may do to them. It imports nothing from the game."""

from collections import Counter
from math import ceil

THIRDS = {
    "drought": ("F", "-"),
    "cedar_invasion": ("B", "R"),
    "spring_rain": ("R", "RF"),
    "fallen_trees": ("B", "BR"),
    "new_neighbours": ("F", "FM"),
    "prairie_restoration": ("M", "MB"),
}


class Foul(AssertionError):
    pass


def rule(holds, text):
    if not holds:
        raise Foul(text)


def place(at):
    return "abcdefghij".index(at[0]) + 1, int(at[1:])


def apart(one, other):
    return sum(abs(a - b) for a, b in zip(place(one), place(other), strict=True))


class Map:
    def __init__(self, data):
        self.squares = {
            f"{column}{row}": text
            for row, line in enumerate(data["rows"], 1)
            for column, text in zip("abcdefghij", line.split(), strict=True)
        }
        self.tiles = {at: text for at, text in self.squares.items() if text not in ("#", ".")}
        self.roads = (data["road_after_column"], data["road_after_row"])
        self.culverts = {frozenset(pair) for pair in data["culverts"]}
        rule(len(self.squares) == 80, "the grid is 10 by 8")
        rule(self.culverts <= self.culvert_sites(), "a culvert joins two tiles across the first road")

    def culvert_sites(self):
        if self.roads[0] is None:
            return set()
        columns = "abcdefghij"[self.roads[0] - 1 : self.roads[0] + 1]
        pairs = (frozenset(f"{column}{row}" for column in columns) for row in range(1, 9))
        return {pair for pair in pairs if pair <= self.tiles.keys()}

    def has(self, at, letter):
        return letter in self.tiles.get(at, "")

    def in_the_way(self, start, end):
        """For each road between them, whether the start touches it."""
        return [
            abs(here - (after + 0.5)) < 1
            for after, here, there in zip(self.roads, place(start), place(end), strict=True)
            if after and min(here, there) <= after < max(here, there)
        ]

    def beside(self, at):
        column, row = place(at)
        near = ((column, row - 1), (column + 1, row), (column, row + 1), (column - 1, row))
        return [to for x, y in near if (to := f"{chr(96 + x)}{y}") in self.tiles]


def check_landscape(land, settings):
    rule(Counter(land.squares.values()) == {"#": 8, **dict.fromkeys("FRBM", 18)}, "8 rocks, 18 of each")
    reached = [next(iter(land.tiles))]
    for at in reached:
        reached += [to for to in land.beside(at) if to not in reached]
    rule(len(reached) == 72, "all tiles are connected")
    rule((land.roads[0] is not None) == settings["road"] and land.roads[1] is None, "the road is as set")
    rule(len(land.culverts) == settings["culverts"] * settings["road"], "the culverts are as set")


def check_home_range(land):
    rule(Counter(land.squares.values()) == {".": 60, **dict.fromkeys("FRBM", 5)}, "5 tiles of each habitat")
    rule(all(land.beside(at) for at in land.tiles), "every tile has a neighbour")
    rule(land.roads == (None, None), "a home range has no road")


def check_change(name, patch, before, after, original, building):
    expected, roads, culverts = dict(before.squares), before.roads, before.culverts
    if name in ("wildfire", "poaching", "development"):
        reach = (1 if building else 2) - (name == "development")
        around = ({to for to in before.tiles if apart(at, to) <= reach} for at in patch if at in before.tiles)
        rule(set(patch) in around, "a patch is every tile within reach of one")
        if name != "poaching":
            expected |= dict.fromkeys(patch, "B" if name == "wildfire" else "-")
    else:
        rule(not patch, f"{name} has no patch")
    if name == "new_road":
        roads = (roads[0], after.roads[1])
        rule(roads[1] in range(1, 8), "the new road runs between two rows")
        expected |= {at: "-" for at in before.tiles if place(at)[1] == roads[1]}
    if name == "underpass":
        room = len(before.culvert_sites() - culverts)
        rule(len(after.culverts - culverts) == min(2, room), "an underpass is two more culverts")
        culverts = culverts | after.culverts
    if name == "prairie_restoration":
        expected |= {at: original.squares[at] for at, text in expected.items() if text == "-"}
    if name in THIRDS:
        habitat, becomes = THIRDS[name]
        singles = [at for at, text in expected.items() if text == habitat]
        changed = [at for at in singles if after.squares[at] != habitat]
        rule(len(changed) == ceil(len(singles) / 3), f"{name} takes a third, rounded up")
        expected |= dict.fromkeys(changed, becomes)
    rule((after.squares, after.roads, after.culverts) == (expected, roads, culverts), f"the map after {name}")
