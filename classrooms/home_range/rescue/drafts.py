"""A team's draft. A page sends it with the one that it began from, so two devices' changes both stay."""

from classrooms.coursework.writers import holding_work
from classrooms.home_range.rescue.briefs import stored_proposal
from classrooms.models.rescue import Draft
from games.home_range.rescue import Brief, Proposal


def draft_of(brief: Brief, keeper: int) -> Proposal:
    stored = Draft.objects.filter(player=keeper).values_list("projects", flat=True).first()
    return stored_proposal(brief, stored or {})


def save(keeper: int, began: Proposal, now: Proposal) -> None:
    """A repeat changes nothing. Raises BadProposal if the team's changes together are over the budget."""
    if began == now:
        return
    with holding_work(keeper):
        stored = draft_of(now.brief, keeper)
        culverts = (set(stored.culverts) - (set(began.culverts) - set(now.culverts))) | (
            set(now.culverts) - set(began.culverts)
        )
        was, planted = dict(began.plantings), dict(now.plantings)
        changed = {at: planted.get(at) for at in {*was, *planted} if was.get(at) != planted.get(at)}
        plantings = {at: letter for at, letter in (dict(stored.plantings) | changed).items() if letter}
        projects = {"culverts": [list(ends) for ends in culverts], "plantings": plantings}
        # A draft that a lowered budget has left too large must be able to shrink.
        shrinks = len(culverts) + len(plantings) <= stored.spent
        both = stored_proposal(now.brief, projects) if shrinks else now.brief.read(projects)
        Draft.objects.update_or_create(player_id=keeper, defaults={"projects": both.projects})
