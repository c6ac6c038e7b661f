"""Whether a teacher's review shows real names, and carrying that choice from page to page."""

from urllib.parse import urlencode

from django.http import HttpRequest

from classrooms.models import Season


def real_names(request: HttpRequest) -> bool:
    """In the address and never remembered, so that a review always opens fit for the projector."""
    return request.GET.get("names") == "real"


def query(request: HttpRequest, **changes: str) -> str:
    """Carries the choice of names and turtles from page to page."""
    kept = {key: request.GET.get(key, "") for key in ("names", "group", "world")}
    return "?" + urlencode({key: value for key, value in {**kept, **changes}.items() if value})


def naming(request: HttpRequest, season: Season) -> dict[str, object]:
    real = real_names(request)
    switch = query(request, names="" if real else "real")
    return {"season": season, "real_names": real, "query": query(request), "switch": switch}
