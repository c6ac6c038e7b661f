"""One class plays the same season on our server, on oTree and on the floor, in alternating runs."""

import asyncio
import gc
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from statistics import mean, median
from time import perf_counter

from bench.district import backstage, peers
from bench.district.classes import CLASS_SIZE, Class, in_session, rules
from bench.district.peers import PlainClass
from bench.district.report import Progress, Report, spread
from bench.district.sites import Setup, hosted

HALL_SIZE = 300
CALLS = 12
"""Of a season's 16. Everyone moves at once at the odd calls, and one student is last at the even ones."""
QUIET_SECONDS = 0.35
"""Before each measured move: longer than the counters take to go out."""
OURS, OTREE, FLOOR = "ours", "oTree", "floor"
LAST_MOVE_MS = {CLASS_SIZE: 50, HALL_SIZE: 250}
AHEAD_OF_OTREE, MOST_GROWTH, PUSH_BYTES = 1.5, 12, 6000


@dataclass
class Timings:
    at_once: list[float] = field(default_factory=list)
    last_move: list[float] = field(default_factory=list)
    with_front: list[float] = field(default_factory=list)
    """The last move again, until the dashboard and the projector have changed too."""
    moves: list[list[str]] = field(default_factory=list)
    push_bytes: list[int] = field(default_factory=list)


async def play(group: Class | PlainClass, timings: Timings, progress: Progress) -> None:
    for round in range(CALLS + 1):
        planned = [(pupil, pupil.next_move()) for pupil in group.movers]
        early = planned[:-1] if round % 2 == 0 else []
        for pupil, move in early:
            pupil.choose(move)
        for pupil, _move in early:
            await pupil.wait_until_saved()
        gc.collect(1)
        await asyncio.sleep(QUIET_SECONDS)
        began = perf_counter()
        for pupil, move in planned[len(early) :]:
            pupil.choose(move)
        seconds = max([await pupil.wait_past(round) for pupil in group.pupils]) - began
        if round:
            (timings.last_move if early else timings.at_once).append(seconds)
            timings.moves.append([move for _pupil, move in planned])
        if isinstance(group, Class):
            everyone = max([await screen.wait_past(round) for screen in group.screens]) - began
            timings.with_front += [everyone] if round and early else []
        progress.step()


def measure(setup: Setup, size: int, runs: int, otree_home: Path) -> dict[str, Timings]:
    # Windows has none, and its tests import this file.
    import uvloop

    timings: dict[str, Timings] = defaultdict(Timings)
    seeds = [f"contest-{run}" for run in range(runs)]
    with (
        hosted(setup) as site,
        peers.otree(otree_home, site.database.new_database() if site.database else "") as otree_port,
        peers.floor() as floor_port,
    ):
        lobbies = backstage.on(site.server, backstage.lobbies, rules(), seeds)
        progress = Progress(f"{size} students on the {setup}, beside oTree", 3 * runs * (CALLS + 1))

        async def alternate() -> None:
            for seed, lobby in zip(seeds, lobbies, strict=True):
                async with in_session([site.server.port], lobby, size) as ours:
                    await play(ours, timings[OURS], progress)
                    timings[OURS].push_bytes += [sent for pupil in ours.pupils for sent in pupil.push_bytes]
                async with peers.seated(
                    otree_port, peers.otree_session(otree_port, size, rules(), seed)
                ) as theirs:
                    await play(theirs, timings[OTREE], progress)
                async with peers.seated(floor_port, ["/"] * size) as bare:
                    await play(bare, timings[FLOOR], progress)

        uvloop.run(alternate())
        if complaints := site.complaints():
            raise RuntimeError(f"the server complained: {complaints[:5]}")
    if timings[OURS].moves != timings[OTREE].moves:
        raise RuntimeError("oTree did not play the same seasons, so the times can't be compared")
    return timings


def run(report: Report, setup: Setup, runs: int, otree_home: Path) -> None:
    peers.install_otree(otree_home)
    last_move = {}
    for size in (CLASS_SIZE, HALL_SIZE):
        timings, case = measure(setup, size, runs, otree_home), f"{setup}, {size} students"
        ours = timings[OURS]
        for name, theirs in timings.items():
            report.figure(f"{case}, all at once, {name}", spread(theirs.at_once))
            report.figure(f"{case}, last move, {name}", spread(theirs.last_move))
        report.figure(f"{case}, last move, with dashboard and projector", spread(ours.with_front))
        report.figure(f"{case}, turtles in play", f"{mean(map(len, ours.moves)):.1f} on average")
        lead = median(timings[OTREE].at_once) / median(ours.at_once)
        wanted = f"{AHEAD_OF_OTREE} times"
        report.target(
            f"{case}, all at once", f"{lead:.1f} times as fast as oTree", wanted, lead >= AHEAD_OF_OTREE
        )
        last_move[size] = ms = 1000 * median(ours.last_move)
        ratios = (
            f"{ms / 1000 / median(timings[peer].last_move):.2f} times {peer}" for peer in (OTREE, FLOOR)
        )
        most = LAST_MOVE_MS[size]
        report.target(f"{case}, last move", ", ".join([f"{ms:.1f} ms", *ratios]), f"{most} ms", ms <= most)
        _report_pushes(report, case, ours.push_bytes)
    growth = last_move[HALL_SIZE] / last_move[CLASS_SIZE]
    name = f"{setup}, last move, {HALL_SIZE} students against {CLASS_SIZE}"
    report.target(name, f"{growth:.1f} times", f"at most {MOST_GROWTH}", growth <= MOST_GROWTH)


def _report_pushes(report: Report, case: str, sizes: list[int]) -> None:
    wanted, middle, most = f"under {PUSH_BYTES} bytes", median(sizes), max(sizes)
    report.target(f"{case}, a round's push, median", f"{middle:.0f} bytes", wanted, middle < PUSH_BYTES)
    told = f"{most} bytes; {sum(size >= PUSH_BYTES for size in sizes)} of {len(sizes)} are over"
    report.target(f"{case}, a round's push, largest", told, wanted, most < PUSH_BYTES)
