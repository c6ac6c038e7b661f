"""A question that partners answer together, and that is marked once.

Each partner has a copy of the answer and of the mark, so exports, the gradebook and deleting stay per child.
Partners whose copies differ, as when they wrote before the question became joint, keep their own.
"""

import json
from collections.abc import Hashable

from classrooms.models import Player
from classrooms.models.coursework import Answer, Mark, Prompt


def likeness(answer: Answer | None, mark: Mark | None = None) -> Hashable:
    """Equal for those of a team who share their work."""
    given = (mark.points, mark.comment) if mark else (None, "")
    return json.dumps(answer.value if answer else {}, sort_keys=True), given


def partners(prompt: Prompt, player: Player) -> list[Player]:
    """The others who share this player's answer and mark."""
    if not prompt.joint:
        return []
    team = list(player.team.filter(removed=False))
    answers = {one.player_id: one for one in prompt.answers.filter(player__in=team)}
    marks = {one.player_id: one for one in prompt.marks.filter(player__in=team)}
    own = likeness(answers.get(player.pk), marks.get(player.pk))
    return [one for one in team if one != player and likeness(answers.get(one.pk), marks.get(one.pk)) == own]


def locked_for(prompt: Prompt, player: Player) -> int:
    """The id of the player whose row guards this work: one for a whole team, so that none can deadlock."""
    return min(player.team.values_list("pk", flat=True), default=player.pk) if prompt.joint else player.pk
