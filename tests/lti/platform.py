"""A school's system on loopback.

Logins, launches, access tokens, picks and the guarding of its services are `lti1p3platform`'s, which shares
no code with the site. That has no dynamic registration, pages or storage, and takes any score. Those are
added here, with the refusals that Canvas and Moodle have.
"""

import json
import re
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

from lti1p3platform.exceptions import LineItemNotFoundException, LtiException, LtiServiceException
from lti1p3platform.ltiplatform import LTI1P3PlatformConfAbstract
from lti1p3platform.membership import Context
from lti1p3platform.message_launch import LTIAdvantageMessageLaunchAbstract
from lti1p3platform.oidc_login import OIDCLoginAbstract
from lti1p3platform.registration import Registration
from lti1p3platform.request import Request
from lti1p3platform.response import generate_next_link
from lti1p3platform.score import UpdateScoreStatus
from lti1p3platform.service_connector import AssignmentsGradesService, NamesRoleProvisioningService
from pylti1p3.dynamic_registration import generate_key_pair

LEARNER, INSTRUCTOR, MENTOR = (
    f"http://purl.imsglobal.org/vocab/lis/v2/membership#{role}"
    for role in ("Learner", "Instructor", "Mentor")
)
TEST_USER = "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"
TOOL = "https://purl.imsglobal.org/spec/lti-tool-configuration"
CLIENT, DEPLOYMENT, PAGE = "client-1", "deployment-1", 3


@cache
def key_pair(number=0):
    return generate_key_pair(2048)


@dataclass
class Course:
    id: str
    title: str
    people: dict = field(default_factory=dict)
    """By id: a name and roles."""
    links: dict = field(default_factory=dict)
    columns: dict = field(default_factory=dict)
    scores: dict = field(default_factory=dict)
    """By column and user."""

    def enrol(self, user, name, *roles):
        self.people[user] = name, list(roles or [LEARNER])

    def add_link(self, item):
        link = f"{self.id}-link-{len(self.links) + 1}"
        self.links[link] = item
        if column := item.get("lineItem"):
            self.columns[link] = {**column, "resourceLinkId": link}
        return link

    def points(self, column):
        cells = self.scores.get(column, {}).items()
        return {user: (one["scoreGiven"], one["scoreMaximum"]) for user, one in cells if "scoreGiven" in one}


class Configuration(LTI1P3PlatformConfAbstract):
    def init_platform_config(self, registration):
        self._registration = registration

    def get_registration_by_params(self, **_):
        return self._registration


class Asked(Request):
    def build_metadata(self, request):
        return request


class Login(OIDCLoginAbstract):
    def set_lti_message_hint(self, hint):
        self._lti_message_hint = hint

    def get_redirect(self, url):
        return url


class Launch(LTIAdvantageMessageLaunchAbstract):
    def render_launch_form(self, launch_data, **_):
        return launch_data


class Members(NamesRoleProvisioningService):
    def get_context_by_id(self):
        return Context(id=self.course.id, label="", title=self.course.title)

    def get_member_data_page(self, page=1, limit=PAGE, **_):
        listed = [
            {"user_id": user, "name": name, "roles": roles, "email": f"{user}@mail.test"}
            for user, (name, roles) in self.course.people.items()
        ]
        return {"content": listed[(page - 1) * limit : page * limit], "has_next": page * limit < len(listed)}


class Gradebook(AssignmentsGradesService):
    find_lineitem = update_lineitem = delete_lineitem = get_results = None

    def find_lineitems(self, page=1, **_):
        listed = [{**one, "id": self.url(id)} for id, one in self.course.columns.items()]
        return {"content": listed[page - 1 : page], "has_next": page < len(listed)}

    def url(self, column):
        """With a query, as Moodle's have."""
        return f"{self.ags.lineitems_url}/{column}?type_id=1"

    def create_lineitem(self, creation_data):
        id = f"made-{len(self.course.columns)}"
        self.course.columns[id] = creation_data
        return {**creation_data, "id": self.url(id)}

    def update_score(self, line_item_id, score):
        if line_item_id not in self.course.columns:
            raise LineItemNotFoundException
        if LEARNER not in self.course.people.get(score["userId"], ("", []))[1]:
            raise LtiServiceException("User not found in course or is not a student", 422)
        assert re.search(r"\.\d{3}\+00:00$", score["timestamp"])
        assert (
            ("scoreGiven" in score)
            == ("scoreMaximum" in score)
            == (score["gradingProgress"] == "FullyGraded")
        )
        cells = self.course.scores.setdefault(line_item_id, {})
        last = cells.get(score["userId"])
        if last and datetime.fromisoformat(last["timestamp"]) >= datetime.fromisoformat(score["timestamp"]):
            raise LtiServiceException("Refusing score with an earlier timestamp", 409)
        cells[score["userId"]] = score
        return UpdateScoreStatus.SUCCESS


class School:
    def __init__(self, port=0):
        self.server = ThreadingHTTPServer(("127.0.0.1", port), Handler)
        self.server.school, self.url = self, f"http://127.0.0.1:{self.server.server_port}"
        self.courses, self.calls, self.faults = {}, [], []
        """A fault is a part of a path, and an answer or a function that stands in for the next such call."""
        self.tool, self.configuration = None, {}
        self.registration = (
            Registration().set_iss(self.url).set_client_id(CLIENT).set_deployment_id(DEPLOYMENT)
        )
        self.own = Configuration(registration=self.registration)
        self.use_key(0)

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.server.shutdown()
        self.server.server_close()

    def use_key(self, number):
        private, public = key_pair(number)
        self.registration.set_platform_private_key(private).set_platform_public_key(public)

    def install(self, login, launch, keys):
        self.registration.set_oidc_login_url(login).set_launch_url(launch).set_deeplink_launch_url(launch)
        self.registration.set_tool_key_set_url(keys)

    @property
    def details(self):
        urls = {f"{name}_url": f"{self.url}/{name}" for name in ("login", "token", "keys")}
        return {"address": self.url, "issuer": self.url, "client_id": CLIENT, **urls}

    def course(self, id="biology", title="Biology 8"):
        return self.courses.setdefault(id, Course(id, title))

    def begin(self, course, user, link=None):
        """The address at the site where a launch begins. Without a link, a teacher comes to pick."""
        login = Login(None, self.own)
        login.set_lti_message_hint(f"{course.id} {link or ''}")
        return login.initiate_login(user)

    def sign(self, asked):
        """The form that a browser takes to the site."""
        id, _gap, link = asked["lti_message_hint"].partition(" ")
        course, user = self.courses[id], asked["login_hint"]
        launch, columns = Launch(Asked({"get_data": asked}), self.own), f"{self.url}/courses/{id}/columns"
        name, roles = course.people[user]
        launch.set_user_data(user, roles, name, f"{user}@mail.test")
        launch.set_launch_context_claim(id, context_title=course.title)
        launch.set_nrps(f"{self.url}/courses/{id}/members")
        launch.set_ags(columns, f"{columns}/{link}?type_id=1" if link in course.columns else None)
        if link:
            launch.set_resource_link_claim(link)
            launch.set_custom_parameters_claim(course.links[link].get("custom", {}))
        else:
            launch.set_dl(f"{self.url}/courses/{id}/picked", extra_data="opaque")
        return launch.lti_launch()

    def take_pick(self, course, token):
        [item] = self.own.validate_deeplinking_resp({"JWT": token})
        claims = self.own.tool_validate_and_decode(token)
        assert (claims["iss"], claims["aud"]) == (CLIENT, [self.url])
        assert claims["https://purl.imsglobal.org/spec/lti-dl/claim/data"] == "opaque"
        return course.add_link(item)

    def answer(self, method, path, query, headers, body):
        """A status, a body and perhaps headers."""
        form = dict(parse_qsl(body))
        match path.strip("/").split("/"):
            case ["keys"]:
                return 200, self.own.get_jwks()
            case ["token"]:
                self.calls[-1] += f" {form['scope']}"
                try:
                    return 200, self.own.get_access_token(form)
                except LtiException:
                    return 400, {"error": "invalid_client"}
            case ["login"]:
                signed = self.sign(query)
                return 200, posting(signed.pop("launch_url"), signed)
            case ["configuration" | "register"] if headers.get("Authorization") != "Bearer let-me-in":
                return 401, {}
            case ["configuration"]:
                return 200, self._described() | self.configuration
            case ["register"]:
                self.tool = tool = json.loads(body)
                self.install(tool["initiate_login_uri"], tool["redirect_uris"][0], tool["jwks_uri"])
                return 200, {**tool, "client_id": CLIENT, TOOL: {**tool[TOOL], "deployment_id": DEPLOYMENT}}
            case ["courses", id, "members" | "columns" as service, *rest]:
                numbers = {"limit": PAGE, "page": int(query.get("page", 1))}
                said = {
                    "method": method,
                    "headers": headers,
                    "get_data": numbers,
                    "json": json.loads(body or "0"),
                }
                return self._serve(self.courses[id], service, rest, Asked(said))
            case ["courses", id, "picked"]:
                self.take_pick(self.courses[id], form["JWT"])
                return 200, "<p>The link has been added.</p>"
            case ["courses", id, "open"]:
                login, _mark, asked = self.begin(
                    self.courses[id], query["user"], query.get("link")
                ).partition("?")
                return 200, posting(login, dict(parse_qsl(asked)))
            case ["framing"]:
                return 200, f'<iframe src="{escape(query["url"])}" width=800 height=450></iframe>{LISTENING}'
        return 404, {}

    def framing(self, url):
        return f"{self.url}/framing?{urlencode({'url': url})}"

    def registering(self, link):
        asked = {"openid_configuration": f"{self.url}/configuration", "registration_token": "let-me-in"}
        return f"{link}?{urlencode(asked)}"

    def _described(self):
        return {
            "issuer": self.url,
            "authorization_endpoint": f"{self.url}/login",
            "token_endpoint": f"{self.url}/token",
            "jwks_uri": f"{self.url}/keys",
            "registration_endpoint": f"{self.url}/register",
            "https://purl.imsglobal.org/spec/lti-platform-configuration": {"product_family_code": "test"},
        }

    def _serve(self, course, name, rest, asked):
        kind = Members if name == "members" else Gradebook
        service = kind(asked, self.own, f"{self.url}/courses/{course.id}/{name}")
        service.course = course
        if rest:
            assert rest[1:] == ["scores"]
            done = service.handle_resp(service.handle_update_score, line_item_id=rest[0])
        elif asked.method == "POST":
            done = service.handle_resp(service.handle_create_lineitem)
        else:
            done = service.handle_resp(
                service.handle_get_members if kind is Members else service.handle_get_lineitems
            )
        if not done.result:
            return done.code, {"errors": {"message": done.message}} if done.code >= 400 else ""
        onward = {"Link": generate_next_link(done.result["next"])} if done.result.get("next") else {}
        return done.code, done.result.get("content", done.result), onward


LISTENING = "<p id=heard></p><script>onmessage = (event) => (heard.textContent = event.data.subject)</script>"


def posting(url, fields):
    inputs = "".join(
        f'<input type=hidden name="{name}" value="{escape(value)}">' for name, value in fields.items()
    )
    return (
        f'<form method=post action="{escape(url)}">{inputs}</form><script>document.forms[0].submit()</script>'
    )


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        school, url = self.server.school, urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        school.calls.append(f"{self.command} {url.path}")

        def usual():
            return school.answer(self.command, url.path, dict(parse_qsl(url.query)), self.headers, body)

        fault = next((one for one in school.faults if one[0] in self.path), None)
        if fault:
            school.faults.remove(fault)
        answer = usual() if not fault else fault[1](usual) if callable(fault[1]) else fault[1]
        if answer:
            self._send(*answer)

    do_POST = do_GET

    def _send(self, status, said, headers=()):
        content = (said if isinstance(said, str) else json.dumps(said)).encode()
        self.send_response(status)
        self.send_header(
            "Content-Type", "text/html; charset=utf-8" if isinstance(said, str) else "application/json"
        )
        for name, value in {**dict(headers), "Content-Length": len(content)}.items():
            self.send_header(name, value)
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.write(content)

    def log_message(self, *_):
        pass
