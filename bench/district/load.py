"""A district's classes all play at once, each student at a moment of their own in every 15 seconds."""

import asyncio
import gc
import random
from collections import Counter
from dataclasses import dataclass, field
from time import perf_counter, process_time

import uvloop

from bench.district import backstage
from bench.district.backstage import Lobby, Moves
from bench.district.classes import CLASS_SIZE, Class, Pupil, rules
from bench.district.report import Progress, Report, percentile, tail
from bench.district.sites import Setup, Site, hosted
from games.contract import Json
from games.home_range import simulate
from games.home_range.settings import Settings

CALL_SECONDS, SAMPLE_SECONDS = 15, 10
GATHERING_AT_ONCE = 4
P99_SECONDS, MEGABYTES = 0.5, 1000


@dataclass
class Findings:
    classes: list[Class] = field(default_factory=list)
    pushes: list[float] = field(default_factory=list)
    """From a round's last move to each of its class's screens."""
    memory: list[dict[str, float]] = field(default_factory=list)
    cores: dict[str, float] = field(default_factory=dict)


def careful_moves(settings: Json, seed: str) -> Moves:
    """Those of the careful bots in this season. Random ones would lose most of a class on the way."""
    record = simulate.simulate(Settings.from_json(settings), seed, seed, CLASS_SIZE, "careful")
    moves = {(turtle["id"], 0): f"settle:{turtle['start']}" for turtle in record["turtles"]}
    for round, outcome in enumerate(record["rounds"], 1):
        moves |= {(move["turtle"], round): f"{move['kind']}:{move['to']}" for move in outcome["moves"]}
    return {(int(turtle.removeprefix("t")), round): move for (turtle, round), move in moves.items()}


async def teach(group: Class, began: float, rounds: int, findings: Findings, progress: Progress) -> None:
    chance = random.Random(group.lobby.code)
    await asyncio.sleep(began - perf_counter())
    for round in range(1, rounds + 1):
        for pupil in group.pupils:
            await pupil.hatch()
        movers = chance.sample(group.movers, len(group.movers))
        # A round does not wait for hatchlings, so they move first, and no click comes too late.
        movers.sort(key=lambda pupil: pupil.marks["seat"] <= CLASS_SIZE)
        moments = sorted(chance.uniform(round - 1, round) * CALL_SECONDS for _ in movers)
        for pupil, moment in zip(movers, moments, strict=True):
            await asyncio.sleep(began + moment - perf_counter())
            pupil.choose(pupil.next_move())
        findings.pushes += [await screen.wait_past(round) - movers[-1].chose_at for screen in group.screens]
        progress.step()


async def play(site: Site, lobbies: list[Lobby], intended: list[Moves], rounds: int) -> Findings:
    findings, door = Findings(), asyncio.Semaphore(GATHERING_AT_ONCE)
    joining = Progress("classes join", len(lobbies))

    async def begin(group: Class) -> None:
        async with door:
            await group.gather()
            await group.start()
            await group.play_round()
        joining.step()

    async def sample() -> None:
        while True:
            findings.memory.append(await asyncio.to_thread(site.megabytes))
            await asyncio.sleep(SAMPLE_SECONDS)

    def cpu_seconds() -> dict[str, float]:
        return {**site.cpu_seconds(), "the simulated classes": process_time()}

    async with asyncio.TaskGroup() as tasks:
        findings.classes = [Class([site.server.port], lobby, CLASS_SIZE, tasks) for lobby in lobbies]
        for group, moves in zip(findings.classes, intended, strict=True):
            for pupil in group.pupils:
                pupil.intended = moves
        sampling = tasks.create_task(sample())
        await asyncio.gather(*map(begin, findings.classes))
        # A full collection over all these pages would be measured as the server's delay.
        gc.freeze()
        for pupil in _pupils(findings):
            pupil.answer_seconds.clear()
            pupil.saved_as.clear()
        progress = Progress(f"{len(lobbies)} classes play", len(lobbies) * rounds)
        began, before, gap = perf_counter(), cpu_seconds(), CALL_SECONDS / len(lobbies)
        await asyncio.gather(
            *(
                teach(group, began + n * gap, rounds, findings, progress)
                for n, group in enumerate(findings.classes)
            )
        )
        seconds = perf_counter() - began
        findings.cores = {name: (used - before[name]) / seconds for name, used in cpu_seconds().items()}
        sampling.cancel()
        for group in findings.classes:
            group.close()
    gc.unfreeze()
    return findings


def run(report: Report, classes: int, minutes: int) -> None:
    rounds, case = minutes * 60 // CALL_SECONDS, f"{classes} classes for {minutes} min"
    with hosted(Setup.SERVER) as site:
        seeds = [f"district-{number}" for number in range(classes)]
        lobbies = backstage.on(site.server, backstage.lobbies, rules(rounds), seeds)
        findings = uvloop.run(
            play(site, lobbies, [careful_moves(rules(rounds), seed) for seed in seeds], rounds)
        )
        counted, complaints = backstage.on(site.server, backstage.counted_moves), site.complaints()
    answers = [seconds for pupil in _pupils(findings) for seconds in pupil.answer_seconds]
    for name, times in {"a move to its answer": answers, "last move to each screen": findings.pushes}.items():
        wanted = f"p99 under {1000 * P99_SECONDS:.0f} ms"
        report.target(f"{case}, {name}", tail(times), wanted, percentile(times, 99) < P99_SECONDS)
    counted_after = [
        group.teacher.reached_at(revision) - chose_at
        for group in findings.classes
        for pupil in group.pupils
        for revision, chose_at in pupil.saved_as.items()
    ]
    report.figure(f"{case}, a move to the teacher's count", tail(counted_after))
    errors = Counter(
        {
            "moves that fell back to POST": sum(len(pupil.posts) for pupil in _pupils(findings)),
            "sockets dropped": sum(s.sockets_opened - 1 for group in findings.classes for s in group.screens),
            "server warnings": len(complaints),
        }
    )
    told = ", ".join(f"{count} {name}" for name, count in errors.items())
    report.target(f"{case}, errors", told, "none", not errors.total())
    sent = sum(len(group.acknowledged) for group in findings.classes)
    lost = sum(
        len(group.acknowledged.items() - counted[group.lobby.code].items()) for group in findings.classes
    )
    report.target(f"{case}, lost", f"{lost} of {sent} acknowledged moves", "none", not lost)
    hatched = sum(
        len({seat for seat, _round in group.acknowledged}) - CLASS_SIZE for group in findings.classes
    )
    report.figure(f"{case}, hatchlings", str(hatched))
    peak = max(findings.memory, key=lambda sample: sum(sample.values()))
    told = f"{sum(peak.values()):.0f} MB ({', '.join(f'{name} {used:.0f}' for name, used in peak.items())})"
    report.target(f"{case}, peak memory", told, f"under {MEGABYTES} MB", sum(peak.values()) < MEGABYTES)
    report.figure(
        f"{case}, cores used", ", ".join(f"{name} {used:.2f}" for name, used in findings.cores.items())
    )


def _pupils(findings: Findings) -> list[Pupil]:
    return [pupil for group in findings.classes for pupil in group.pupils]
