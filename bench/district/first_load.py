"""What a real browser with an empty cache fetches, from the join page to its first call."""

from playwright.sync_api import Request, expect, sync_playwright

from bench.classroom.chromium import QUIET, find_chromium
from bench.district import backstage
from bench.district.classes import rules
from bench.district.report import Report
from bench.district.sites import Setup, hosted

MOST_BYTES = 150_000


def run(report: Report) -> None:
    if not (chromium := find_chromium()):
        raise RuntimeError("a student's first load is measured in Chromium or Chrome: install one")
    fetched: list[Request] = []
    pushed: list[int] = []
    with hosted(Setup.LAPTOP) as site, sync_playwright() as playwright:
        [lobby] = backstage.on(site.server, backstage.lobbies, rules(), ["first-load"])
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        teacher, student = (browser.new_page(base_url=site.server.url) for _ in range(2))
        student.on("requestfinished", lambda request: fetched.append(request))
        student.on(
            "websocket",
            lambda line: line.on("framereceived", lambda said: pushed.append(len(str(said).encode()))),
        )
        teacher.goto(lobby.teacher_path)
        student.goto(f"/join/{lobby.code}/")
        student.fill("[name=name]", "Ada")
        student.get_by_role("button", name="Join", exact=True).click()
        expect(student.locator("[data-phase=lobby]")).to_be_visible(timeout=30_000)
        teacher.get_by_role("button", name="Start", exact=True).click()
        student.locator("[data-move^=settle]").first.click()
        expect(student.locator("[data-phase=play]")).to_be_visible(timeout=30_000)
        student.wait_for_timeout(1000)
        sizes = [request.sizes() for request in fetched]
    # A file from the cache counts its headers as a negative body.
    loaded = sum(max(0, size["responseHeadersSize"] + size["responseBodySize"]) for size in sizes)
    total = loaded + sum(pushed)
    told = f"{total / 1000:.1f} kB, of which {sum(pushed) / 1000:.1f} kB by socket"
    report.target("A student's first load", told, f"under {MOST_BYTES // 1000} kB", total < MOST_BYTES)
