"""Checks every ruling of a season from its record alone. It imports nothing from the game."""

from collections import Counter

from tests.games.home_range.referee_maps import (
    Map,
    apart,
    check_change,
    check_home_range,
    check_landscape,
    place,
    rule,
)

EVENTS = [
    *("wildfire", "poaching", "drought", "new_road", "development", "cedar_invasion", "outbreak"),
    *("spring_rain", "fallen_trees", "new_neighbours", "prairie_restoration", "underpass", "wildlife_vet"),
]
BOLDNESS = {"shy": (1, 2, 3), "aggressive": (4, 5, 6), "bold": (7, 8, 9)}
HEADINGS = {1: (0, -1), 2: (1, 0), 3: (0, 1), 4: (-1, 0), 5: (0, 0), 6: (0, 0)}


def check(record):
    """Raises Foul at the first wrong ruling. Returns how often each kind of ruling was seen."""
    referee = Referee(record)
    for number, round in enumerate(record["rounds"], 1):
        referee.round(number, round)
    referee.final_whistle()
    return referee.seen


def check_generations(seasons, young):
    """One population's records, and its last young. Returns how often each change of boldness was seen."""
    steps = Counter()
    for record, children in zip(seasons, [*(later["turtles"] for later in seasons[1:]), young], strict=True):
        check(record)
        parents = {turtle["id"]: turtle for turtle in record["turtles"] if turtle["role"] == "student"}
        children = [child for child in children if child.get("role", "student") == "student"]
        rule(len(children) == len(parents), "one young for each student")
        rule(all(child["parent"] in parents for child in children), "only scored turtles are parents")
        eggs = {id: record["rounds"][-1]["turtles"][id]["eggs"] for id in parents}
        eggs = eggs if any(eggs.values()) else dict.fromkeys(eggs, 1)
        for id in parents:
            share = len(children) * eggs[id] / sum(eggs.values())
            rule(abs(sum(child["parent"] == id for child in children) - share) < 1, "each gets its share")
        for child in children:
            step = child["boldness"] - parents[child["parent"]]["boldness"]
            rule(abs(step) <= 1 and 1 <= child["boldness"] <= 9, "a young turtle is like its parent")
            steps[step] += 1
    return steps


def die(roll):
    rule(roll in range(1, 7), f"a die was due, but the record has {roll!r}")
    return roll


class Player:
    def __init__(self, entry, lives):
        self.id, self.role, self.joined = entry["id"], entry["role"], entry["joined_round"]
        self.temperament, self.boldness = entry["temperament"], entry["boldness"]
        rule(self.boldness in BOLDNESS[self.temperament], "boldness fits temperament")
        self.at, self.lives, self.end = entry["start"], lives, None
        self.parasites = self.rests = self.eggs = 0
        self.injured = self.struck = False
        self.dashes = list(BOLDNESS).index(self.temperament)
        self.visited, self.mates = {self.at}, set()

    def die_of(self, cause):
        self.lives, self.end = 0, cause

    def lose_a_life(self, cause):
        self.lives -= 1
        if not self.lives:
            self.end = cause

    def condition(self):
        keys = ("at", "lives", "parasites", "injured", "eggs", "end")
        return {"sick": self.rests > 0, **{key: getattr(self, key) for key in keys}}


class Referee:
    def __init__(self, record):
        self.record, self.settings, self.seen = record, record["settings"], Counter()
        self.building = self.settings["mode"] == "build"
        each = self.settings["calls"] // 4
        deck = dict.fromkeys(("food", "refuge", "basking", "mates"), each)
        rule(Counter(record["calls"]) == deck, "the deck holds equal numbers")
        self.everyone = [Player(entry, self.settings["lives"]) for entry in record["turtles"]]
        self.players, self.events = [], []

        # Maps are kept by owner: a turtle in Build mode, and otherwise None.
        if self.building:
            self.originals = {entry["id"]: Map(entry["landscape"]) for entry in record["turtles"]}
            for land in self.originals.values():
                check_home_range(land)
            self.maps = {
                t["id"]: Map(t.get("landscape_on_joining", t["landscape"])) for t in record["turtles"]
            }
        else:
            self.originals = {None: Map(record["landscape"])}
            check_landscape(self.originals[None], self.settings)
            self.maps = dict(self.originals)
        rule(all(p.at in self.map_of(p).tiles for p in self.everyone), "a turtle starts on a tile")

        kinds = ["badger"] * self.settings["badgers"] + ["fox"] * self.settings["foxes"]
        rule(sorted(predator["kind"] for predator in record["predators"]) == kinds, "predators are as set")
        self.predators = [dict(predator) for predator in record["predators"]]
        rule(all(p["at"] in self.maps[None].tiles for p in self.predators), "a predator starts on a tile")

    def owner(self, player):
        return player.id if self.building else None

    def map_of(self, player):
        return self.maps[self.owner(player)]

    @property
    def in_play(self):
        return [player for player in self.players if player.end is None]

    def round(self, number, round):
        names = [event["name"] for event in round["events"]]
        rule(names == sorted(names, key=EVENTS.index), "events come in the table's order")
        rule(not names or 1 < number < self.settings["calls"], "no event on the first or last call")
        for event in round["events"]:
            self.event(number, event)

        # People come and go while the call shows, so after its events.
        self.players += [player for player in self.everyone if player.joined == number]
        rule(set(round["turtles"]) == {player.id for player in self.players}, "everyone is listed")
        for player in self.players:
            if player.end in (None, "left"):
                player.end = "left" if round["turtles"][player.id]["end"] == "left" else None

        if self.is_stopped(number):
            rule(not (round["moves"] or round["attacks"] or round["wander"]), "a stopped round is not played")
            ending = "stopped"
        else:
            self.moves(round["moves"], self.record["calls"][number - 1][0].upper())
            self.attacks(list(round["attacks"]))
            self.wander(round["wander"])
            ending = "survived" if number == self.settings["calls"] else None
        for player in self.in_play:
            player.end = ending
        for player in self.players:
            rule(round["turtles"][player.id] == player.condition(), f"{player.id} after round {number}")

    def is_stopped(self, number):
        last = self.record["rounds"][-1]
        ends = [condition["end"] for condition in last["turtles"].values()]
        nothing_played = not (last["moves"] or last["wander"])
        return number == len(self.record["rounds"]) and ("stopped" in ends or nothing_played)

    def final_whistle(self):
        rounds = len(self.record["rounds"])
        rule(len(self.events) == len(set(self.events)), "no event comes twice")
        rule(set(self.events) <= set(self.settings["events"]), "only events that are on happen")
        rule(rounds == self.settings["calls"] or self.is_stopped(rounds), "every call is played")
        if rounds == self.settings["calls"]:
            rule(set(self.events) == set(self.settings["events"]), "an event that is on always happens")
        rule(len(self.players) == len(self.everyone), "every turtle played")
        self.seen.update(f"end {player.end}" for player in self.players)

    def event(self, number, event):
        name, rolls = event["name"], dict(event["rolls"])
        self.events.append(name)
        self.seen[name] += 1
        patches, afters = event["patch"], event["landscape"]
        if self.building:
            owners = {player.id for player in self.everyone if player.joined <= number}
            rule(set(patches) == set(afters) == owners, "an event works on every range")
        else:
            patches, afters = {None: patches}, {None: afters}
        before = dict(self.maps)
        for owner, after in afters.items():
            self.maps[owner] = Map(after)
            check_change(
                name, patches[owner], before[owner], self.maps[owner], self.originals[owner], self.building
            )

        for player in self.in_play:
            owner = self.owner(player)
            exposed = player.at in patches[owner] and not before[owner].has(player.at, "R")
            if name == "wildfire" and exposed:
                player.lose_a_life("wildfire")
            if name == "poaching" and exposed and die(rolls.pop(player.id, None)) <= 2:
                player.die_of("poached")
            if name == "outbreak" and not player.rests and die(rolls.pop(player.id, None)) <= 2:
                player.rests = 2
            if name == "wildlife_vet":
                player.parasites, player.rests, player.injured = 0, 0, False
        rule(not rolls, f"{name} has dice that nobody threw")

    def moves(self, moves, call):
        players = {player.id: player for player in self.in_play}
        rule(sorted(move["turtle"] for move in moves) == sorted(players), "one move for each turtle in play")
        for move in moves:
            player, rolls = players[move["turtle"]], dict(move["rolls"])
            self.allowed(player, move, call)
            self.seen.update([move["kind"], *(f"{name} roll" for name in rolls), *["auto"] * move["auto"]])
            self.resolve(player, move["kind"], move["to"], call, rolls)
            rule(not rolls, f"{player.id} has dice that it never threw")

    def allowed(self, player, move, call):
        land, at, kind, to = self.map_of(player), player.at, move["kind"], move["to"]
        reach = [("stay", at)]
        reach += [("step", near) for near in land.beside(at) if not land.in_the_way(at, near)]
        reach += [("culvert", near) for near in land.beside(at) if {at, near} in land.culverts]
        safe = [option for option in reach if land.has(option[1], call)]
        if kind == "cross":
            roads = land.in_the_way(at, to)
            rule(roads and land.has(to, call), "a crossing goes to a matching tile beyond a road")
            rule(
                self.settings["crossing_from"] == "anywhere" or any(roads),
                "a crossing starts at the roadside",
            )
            rule(not move["auto"], "an automatic move is never a crossing")
        elif kind == "dash":
            ways = [way for kind, way in reach if kind == "step" and way in land.tiles]
            rule(self.settings.get("dashes") and not safe, "only a trapped turtle dashes")
            rule(land.has(to, call) and apart(at, to) == 2, "a dash goes to a matching tile two steps away")
            rule(
                any(apart(way, to) == 1 for way in ways) and not land.in_the_way(at, to), "a dash needs a way"
            )
            rule(player.dashes > 0 and not move["auto"], "it has a dash left, and chose it")
            player.dashes -= 1
        elif kind == "search":
            rule(self.settings.get("searching") and not safe, "only a trapped turtle searches")
            rule(
                to in land.tiles and to in [near for _, near in reach[1:]],
                "a search goes a step or a culvert",
            )
            rule(player.lives > 1 and not move["auto"], "it has a life to spare, and chose to search")
        else:
            rule((kind, to) in (safe or [("wait", at)]), f"{player.id} may not {kind} to {to}")
            rule(not move["auto"] or kind == "stay" or ("stay", at) not in safe, "an automatic move stays")

    def resolve(self, player, kind, to, call, rolls):
        land, settings, was_sick = self.map_of(player), self.settings, player.rests > 0
        if kind in ("wait", "search"):
            player.lose_a_life("trapped")
        if kind == "cross":
            flips, roads = rolls.pop("crossing", []), len(land.in_the_way(player.at, to))
            failures = [[True] * safe + [False] for safe in range(roads)]
            rule(flips in ([True] * roads, *failures), "one flip for each road, up to the first failure")
            rule(settings["crossing_chance"] != (0 if flips[-1] else 100), "a sure crossing is sure")
            self.seen["two roads"] += roads == 2
            if not flips[-1]:
                player.die_of("road")
        if player.end:
            return
        player.at = to
        if settings["parasites"] and to not in player.visited:
            player.parasites += die(rolls.pop("parasite", None)) <= settings["parasite_faces"]
            if player.parasites == settings["parasite_limit"]:
                player.die_of("parasites")
                return
        player.visited.add(to)
        if call == "M" and kind not in ("wait", "search"):
            at_risk = settings["disease"] and to not in player.mates and not player.rests
            if at_risk and die(rolls.pop("disease", None)) <= settings["disease_faces"]:
                player.rests = 2
            player.mates.add(to)
            if not player.rests:
                player.eggs += 2 if player.injured else 4
        if was_sick and (land.has(to, "R") or land.has(to, "B")):
            player.rests -= 1
            self.seen["cured"] += not player.rests

    def attacks(self, attacks):
        order = [attack["predator"] for attack in attacks]
        rule(order == sorted(order), "predators attack one after another")
        for index, predator in enumerate(self.predators):
            for scored in (True, False):
                prey = {
                    player.id: player
                    for player in self.in_play
                    if (player.role == "student") == scored
                    and player.role != "hatchling"
                    and apart(player.at, predator["at"]) <= 1
                    and not self.maps[None].has(player.at, "R")
                }
                strikes = [a for a in attacks if a["predator"] == index and a["turtle"] in prey]
                rule(len(strikes) == bool(prey), "a predator strikes once if it can")
                for attack in strikes:
                    attacks.remove(attack)
                    player = prey[attack["turtle"]]
                    rule(player.boldness == max(p.boldness for p in prey.values()), "it strikes the boldest")
                    self.strike(player, attack)
        rule(not attacks, "an attack on a turtle out of reach")

    def strike(self, player, attack):
        fights = player.temperament == "aggressive"
        rule(fights or attack["roll"] is None, "only an aggressive turtle fights")
        if player.temperament == "shy" and not player.struck:
            result = "shell"
        elif fights and die(attack["roll"]) >= 4:
            result, player.injured = "fought_off", True
        else:
            result = "hurt"
            (player.die_of if self.settings["deadly_attacks"] else player.lose_a_life)("predator")
        player.struck = True
        rule(attack["result"] == result, f"the strike on {player.id} should be {result}")
        self.seen[result] += 1

    def wander(self, wanders):
        rule(len(wanders) == len(self.predators), "every predator wanders")
        for predator, wander in zip(self.predators, wanders, strict=True):
            rule(len(wander["rolls"]) == (2 if predator["kind"] == "fox" else 1), "a fox gets two rolls")
            for roll in wander["rolls"]:
                (column, row), (east, south) = place(predator["at"]), HEADINGS[die(roll)]
                if (to := f"{chr(96 + column + east)}{row + south}") in self.maps[None].tiles:
                    predator["at"] = to
            rule(wander["at"] == predator["at"], "a predator goes where its dice say")
