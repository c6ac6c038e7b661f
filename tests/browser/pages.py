"""What people do on the pages, by the pages' own controls."""

from playwright.sync_api import expect

from tests.classroom import Pupil

HOST = "laptop.test"
PHONE = {"size": (360, 640), "has_touch": True, "is_mobile": True}
SAFE = "[data-move]:not([data-move^='cross'], [data-move^='temperament'])"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def choose_language(page, name):
    page.locator(".languages summary:visible").click()
    button(page, name).click()


def screen(page):
    return page.locator("[data-phase]")


def expect_scripts(page):
    """A screen shows before its scripts have run, and until then its controls do nothing."""
    page.wait_for_load_state()


def expect_phase(page, phase):
    expect(screen(page)).to_have_attribute("data-phase", phase)
    expect_scripts(page)


def expect_round(page, round):
    expect(screen(page)).to_have_attribute("data-round", str(round))
    expect_scripts(page)


def type_in(page, code, name):
    page.goto("/join/")
    page.fill("[name=code]", code)
    page.fill("[name=name]", name)
    button(page, "Join").click()


def join(page, code, name):
    type_in(page, code, name)
    expect(screen(page)).to_be_visible()
    expect_scripts(page)
    return page


def as_pupil(page, season):
    """The same browser without its scripts, for the calls that are not this test's subject."""
    pupil = Pupil(season)
    pupil.client.cookies.load({cookie["name"]: cookie["value"] for cookie in page.context.cookies()})
    return pupil


def dashboard(device, season, page="", **options):
    return device(
        f"/teach/seasons/{season.code}/{page}", teacher=season.classroom.teachers.first(), **options
    )


def read_cards(page):
    """Clicks through the event cards that are waiting, and returns their events."""
    events = []
    while page.locator("dialog[data-event]").count():
        events.append(page.locator("dialog[data-event]").get_attribute("data-event"))
        button(page, "OK").click()
    return events


def choose(page, move=None):
    """Makes this move or the first safe one, and waits until the server has it."""
    control = page.locator(f"[data-move='{move}']" if move else SAFE).first
    move = control.get_attribute("data-move")
    said = page.locator("#toast").text_content()
    control.click()
    expect(screen(page)).not_to_have_attribute("data-progress", "sending")
    assert page.locator("#toast").text_content() in (said, ""), "the move was refused"
    return move


def play_out(*pages):
    """Plays from placing to the end, where rounds close by themselves. Returns what each page saw."""
    seen = [{"calls": [], "cards": []} for _ in pages]
    for page in pages:
        expect_phase(page, "place")
        choose(page)
    for round in range(1, 42):
        for page, saw in zip(pages, seen, strict=True):
            page.wait_for_selector(f"[data-round='{round}'], [data-phase=over]")
            saw["cards"] += [(round, event) for event in read_cards(page)]
            if call := screen(page).get_attribute("data-call"):
                saw["calls"].append(call)
        if screen(pages[0]).get_attribute("data-phase") == "over":
            break
        for page in [page for page in pages if screen(page).get_attribute("data-at")]:
            choose(page)
    return seen
