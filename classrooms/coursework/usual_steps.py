"""The steps that the built-in lessons share, each with what it has unless a lesson says otherwise."""

from collections.abc import Callable

from classrooms.coursework.words import built_in as _
from games.contract import Json


def step(id: str, kind: str, minutes: int, prompt: Json, **more: object) -> Json:
    """As a lesson's document has it."""
    return {"id": id, "kind": kind, "minutes": minutes, "prompt": prompt, **more}


def _usual(kind: str, **usual: object) -> Callable[..., Json]:
    return lambda id, minutes, prompt, **own: step(id, kind, minutes, prompt, **usual | own)


wonder = _usual(
    "wonder",
    answered=True,
    say=_("Read the puzzle aloud while students join. One line in each box is enough. Judge none yet."),
)
predict = _usual(
    "predict", asks_why=True, say=_("A prediction earns no marks. Compare two reasons that disagree.")
)
look = _usual("look", answered=True)
chart = _usual("chart", older_starter=_("The means differ by… Their ± 2 SE… The shuffles show…"))
discuss = _usual(
    "discuss", say=_("Give them two minutes to write. Then compare two or three answers that differ.")
)
concept = _usual(
    "concept", say=_("Read the card aloud, and have the class say its name. A few words are answer enough.")
)
write = _usual(
    "write", say=_("Ask for a number from the class's own data, and for the chart that it comes from.")
)
check = _usual(
    "check",
    say=_("It marks itself. Each wrong choice is a misconception: begin next time with the commonest."),
)
