from pathlib import Path

from playwright.sync_api import expect

from tests.browser.pages import button, dashboard
from tests.coursework.test_school_file import marked


def test_a_download_waits_for_the_preview_and_stops_at_values_that_it_would_replace(device, tmp_path):
    page = dashboard(device, marked(**{"Ada Lovelace": 4}).season, "marks/school/")
    downloads, held = [], []
    page.on("download", lambda download: downloads.append(download))
    (upload := tmp_path / "grades.csv").write_text("Name,Quiz\nAda Lovelace,1\n")
    page.get_by_label("Your gradebook file").set_input_files(upload)
    expect(page.locator("#destination")).to_contain_text("a new column C")

    def on_slow_wifi(route):
        held.append(route) if "hx-request" in route.request.headers else route.continue_()

    def download_under(heading):
        page.get_by_label("Heading of the column").fill(heading)
        with page.expect_request("**/marks/school/"):
            button(page, "Download with the marks").click()
        while not held:
            page.wait_for_timeout(20)
        held.pop().continue_()

    page.route("**/marks/school/", on_slow_wifi)
    download_under("Quiz")
    expect(page.locator("#replaced")).to_contain_text("Ada Lovelace")
    with page.expect_download():
        download_under("Road")
    assert [Path(one.path()).read_text() for one in downloads] == ["Name,Quiz,Road\nAda Lovelace,1,4\n"]


def test_a_press_that_ends_the_typing_downloads_though_the_preview_replaces_its_button(device, tmp_path):
    page = dashboard(device, marked(**{"Ada Lovelace": 4}).season, "marks/school/")
    (upload := tmp_path / "grades.csv").write_text("Name,Quiz\nAda Lovelace,1\n")
    page.get_by_label("Your gradebook file").set_input_files(upload)
    expect(page.locator("#destination")).to_contain_text("a new column C")
    page.get_by_label("Heading of the column").fill("Road")
    button(page, "Download with the marks").hover()
    with page.expect_download() as download:
        page.mouse.down()
        expect(page.locator("#destination")).to_contain_text("Road")
        page.mouse.up()
    assert Path(download.value.path()).read_text() == "Name,Quiz,Road\nAda Lovelace,1,4\n"
