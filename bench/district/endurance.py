"""Seasons one after another on a server that is never restarted, and a pause of several minutes."""

import asyncio
from statistics import mean

import uvloop

from bench.district import backstage
from bench.district.backstage import Lobby
from bench.district.classes import in_session, rules
from bench.district.report import Progress, Report
from bench.district.sites import Setup, hosted

CALLS, PARTS = 8, 8
LEVEL = 0.02
"""Memory has levelled off if the last quarter of the seasons takes this much more than the third, or less."""
LINK_BATCH = 100
"""A sample teacher's link lapses, so lobbies are made only this far ahead."""


def seasons(report: Report, count: int) -> None:
    async def play(lobby: Lobby) -> None:
        async with in_session([site.server.port], lobby) as group:
            while group.teacher.phase != "over":
                await group.play_round()

    used = []
    with hosted(Setup.SERVER) as site:
        progress = Progress("seasons in a row", count)
        for first in range(0, count, LINK_BATCH):
            seeds = [f"endurance-{number}" for number in range(first, min(count, first + LINK_BATCH))]
            for lobby in backstage.on(site.server, backstage.lobbies, rules(CALLS), seeds):
                uvloop.run(play(lobby))
                used.append(site.heap_megabytes())
                progress.step()
        complaints = site.complaints()
    parts = [mean(used[count * part // PARTS : count * (part + 1) // PARTS]) for part in range(PARTS)]
    report.figure(
        f"{count} seasons, the app's heap MB in each eighth", ", ".join(f"{part:.0f}" for part in parts)
    )
    growth = mean(parts[-2:]) / mean(parts[-4:-2]) - 1
    told = f"{growth:+.1%} from the third quarter to the last, {len(complaints)} server warnings"
    report.target(
        f"{count} seasons, memory", told, f"at most {LEVEL:+.0%}", growth <= LEVEL and not complaints
    )


def pause(report: Report, minutes: int) -> None:
    async def sit_out(lobby: Lobby) -> tuple[int, int, int]:
        async with in_session([site.server.port], lobby) as group:
            await group.play_round()
            await group.teacher.press("pause")
            await group.teacher.wait_for(lambda: group.teacher.is_paused)
            progress = Progress("a class is paused", minutes * 60)
            for _second in range(minutes * 60):
                await asyncio.sleep(1)
                progress.step()
            await group.teacher.press("pause")
            await group.all_show(lambda screen: not screen.parts["notice"])
            moved = len(group.movers)
            await group.play_round()
            dropped = sum(screen.sockets_opened != 1 or not screen.is_live for screen in group.screens)
            return dropped, len(group.screens), moved

    with hosted(Setup.SERVER) as site:
        [lobby] = backstage.on(site.server, backstage.lobbies, rules(), ["pause"])
        (dropped, sockets, moved), complaints = uvloop.run(sit_out(lobby)), site.complaints()
    told = f"{dropped} of {sockets} sockets dropped, {len(complaints)} warnings, then {moved} students moved"
    report.target(f"A pause of {minutes} min", told, "nobody dropped", not (dropped or complaints))
