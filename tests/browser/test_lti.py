"""From registration to marks, with the school's system on another site than ours, and ours in its frames."""

from playwright.sync_api import expect

from classrooms.models import Season
from tests.accounts.browsers import PASSWORD, new_administrator
from tests.browser.pages import PHONE, button, screen
from tests.coursework.work import put_answer
from tests.lti.platform import INSTRUCTOR, School


def in_new_window(page):
    with page.context.expect_page() as opened:
        page.frame_locator("iframe").get_by_role("link", name="Open in a new window").click()
    return opened.value


def test_a_course_gets_a_lesson_its_students_sign_in_and_their_marks_come_back(device, server):
    ours = {"base_url": f"http://localhost:{server.port}"}
    with School() as school:
        course = school.course()
        course.enrol("rivers", "Ms Rivers", INSTRUCTOR)
        for name in ("Ada Okoye", "Ben Visser", "Cem Yilmaz", "Dee Arends"):
            course.enrol(name[:3].lower(), name)
        opening = f"{school.url}/courses/biology/open?user="

        head = device("/teach/systems/", teacher=new_administrator(), **ours)
        head.fill("[name=link-address]", school.url)
        button(head, "Make a registration link").click()
        head.goto(school.framing(school.registering(head.input_value("#registration"))))
        head.frame_locator("iframe").get_by_role("button", name="Add this system").click()
        expect(head.locator("#heard")).to_have_text("org.imsglobal.lti.close")

        editing = device(school.framing(opening + "rivers"), **ours)
        window = in_new_window(editing)
        for field, typed in {"username": "rivers", "password1": PASSWORD, "password2": PASSWORD}.items():
            window.fill(f"[name={field}]", typed)
        button(window, "Create account").click()
        button(window, "Make the class").click()
        expect(window.get_by_text("4 students from the course")).to_be_visible()
        window.check("[value=lesson-road]")
        button(window, "Use this").click()
        expect(editing.frame_locator("iframe").get_by_text("The link has been added.")).to_be_visible()
        [link], season = course.links, Season.objects.get()

        framed = in_new_window(device(school.framing(f"{opening}ada&link={link}"), **ours))
        direct = device(f"{opening}ben&link={link}", **ours, **PHONE)
        for page in (framed, direct):
            expect(screen(page)).to_be_attached()
        cookie = {one["name"]: one["value"] for one in direct.context.cookies()}["turtle_browser"]
        direct.goto(f"{opening}ben&link={link}")
        expect(screen(direct)).to_be_attached()
        assert cookie in [one["value"] for one in direct.context.cookies()]
        assert sorted(one.name for one in season.players.all()) == ["Ada Okoye", "Ben Visser"]

        for player in season.players.all():
            put_answer(player, "The road cut their range in two.", "explanation")
        del course.people["ben"]
        window.goto(f"/teach/seasons/{season.code}/marks/")
        for paper in window.locator(".paper").all():
            paper.get_by_role("button", name="3", exact=True).click()
        button(window, "Return the marks").click()
        expect(window.locator("#handed-back")).to_contain_text("has the points of 1 student")
        expect(window.locator(".not-sent")).to_contain_text("Ben Visser. The school's system refused.")
        assert course.points(link) == {"ada": (3, 4)}
