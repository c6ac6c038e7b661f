"""The pages that say no."""

from django.http import HttpRequest
from playwright.sync_api import expect

from classrooms.common.errors import server_error
from tests.browser.audit import audit
from tests.browser.pages import PHONE
from tests.classroom import new_teacher


def test_403_404_and_500_say_what_happened_and_lead_on(device):
    page = device(teacher=new_teacher(), **PHONE)
    for path, status, heading in [
        ("/teach/teachers/", 403, "This way is closed"),
        ("/no/such/page/", 404, "Nothing here"),
    ]:
        assert page.goto(path).status == status
        expect(page.locator("h1")).to_have_text(heading)
        audit(page, f"refused-{status}")
    page.get_by_role("link", name="To my classes").click()
    expect(page.locator("h1")).to_have_text("Pick your first lesson")

    # Nothing that a visitor can do makes the server fail, so the browser is handed that page.
    page.set_content(server_error(HttpRequest()).text)
    expect(page.locator("h1")).to_have_text("The server has a problem")
    audit(page, "refused-500")
