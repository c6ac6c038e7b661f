"""The little that is read of what a platform says. E-mail addresses and all the rest are dropped here."""

from enum import StrEnum
from typing import Annotated, Any

from pydantic import AliasPath, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

from classrooms.common import names
from classrooms.models.lti import ID_LENGTH, URL_LENGTH

_CORE = "https://purl.imsglobal.org/spec/lti/claim/"
_PICKING = "https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings"
_GRADES = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"
_LIST = "https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice"
_IN_COURSE = "http://purl.imsglobal.org/vocab/lis/v2/membership"
_TEST_USER = "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"
DEPLOYMENT = _CORE + "deployment_id"

_PRINTABLE = r"^[^\x00-\x1f]*$"
_OrBlank = BeforeValidator(lambda given: "" if given is None else given)
Id = Annotated[str, StringConstraints(min_length=1, max_length=ID_LENGTH, pattern=_PRINTABLE)]
MaybeId = Annotated[str, StringConstraints(max_length=ID_LENGTH, pattern=_PRINTABLE), _OrBlank]
Url = Annotated[str, StringConstraints(max_length=URL_LENGTH, pattern=_PRINTABLE), _OrBlank]
Name = Annotated[
    str, BeforeValidator(lambda given: names.cleaned(str(given or "")[:999])[: names.NAME_LENGTH].strip())
]


class Role(StrEnum):
    TEACHER = "teacher"
    STUDENT = "student"
    TESTER = "tester"
    """A teacher's “student view”."""


class Said(BaseModel):
    # Moodle sends some ids as numbers.
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, populate_by_name=True)


class Person(Said):
    """In a launch, or on a course's list."""

    user_id: Id
    roles: list[str] = []
    status: MaybeId = ""
    name: Name = ""
    given_name: Name = ""
    family_name: Name = ""

    @property
    def whole_name(self) -> str:
        """From its parts if there are both, since a school may show the family name first."""
        parts = f"{self.given_name} {self.family_name}"[: names.NAME_LENGTH].strip()
        return parts if self.given_name and self.family_name else self.name or parts

    @property
    def role(self) -> Role | None:
        """Only a role in this course counts: a teacher at the school may be a parent here."""
        if self.status.casefold() not in ("", "active"):
            return None
        if _TEST_USER in self.roles:
            return Role.TESTER
        return Role.TEACHER if self._is("Instructor") else Role.STUDENT if self._is("Learner") else None

    def _is(self, role: str) -> bool:
        whole, part = (role, f"{_IN_COURSE}#{role}"), f"{_IN_COURSE}/{role}#"
        return any(one in whole or one.startswith(part) for one in self.roles)

    @classmethod
    def in_launch(cls, claims: dict[str, Any]) -> "Person":
        named = {part: claims.get(part) for part in ("name", "given_name", "family_name")}
        return cls.model_validate({"user_id": claims.get("sub"), "roles": claims[_CORE + "roles"], **named})


def _at(claim: str, part: str, default: Any = "") -> Any:
    return Field(default, validation_alias=AliasPath(claim, part))


class Message(Said):
    """What a launch is about. It is stored until its person is in."""

    user_id: MaybeId = ""
    role: Role
    deployment: Id = Field(validation_alias=DEPLOYMENT)
    context_id: Id = _at(_CORE + "context", "id", ...)
    title: Name = _at(_CORE + "context", "title")
    link_id: MaybeId = _at(_CORE + "resource_link", "id")
    key: Annotated[str, StringConstraints(pattern="^[0-9a-f]{0,32}$")] = _at(_CORE + "custom", "activity")
    lesson: MaybeId = _at(_CORE + "custom", "lesson")
    """What was picked for the link, which a copy of the course offers again."""
    members_url: Url = _at(_LIST, "context_memberships_url")
    columns_url: Url = _at(_GRADES, "lineitems")
    column_url: Url = _at(_GRADES, "lineitem")
    scopes: list[Id] = _at(_GRADES, "scope", [])
    return_url: Url = _at(_PICKING, "deep_link_return_url")
    """Where a teacher's pick goes. Blank unless they have come to pick."""
    return_data: Any = _at(_PICKING, "data", None)
