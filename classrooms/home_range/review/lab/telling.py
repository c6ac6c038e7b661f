"""What an experiment found, in words and figures."""

from django.utils.translation import gettext as _

from classrooms.common.charts.shapes import Chart, Shares
from classrooms.common.intervals import Estimate
from classrooms.common.numbers import between, decimal, percent, signed, with_its_range
from classrooms.home_range.review.lab.trials import Finding
from classrooms.home_range.screens.words import ENDS
from games.home_range.turtle import End


def headline(before: Finding, after: Finding) -> str:
    gain = after.gain_over(before, End.SURVIVED)
    if gain.low == gain.high == 0:
        return _("This change made no difference to how many bots survived.")
    if gain.could_be_zero:
        return _("The gap in survival is so small that it could be chance.")
    figures = {"before": percent(before.survival.value), "after": percent(after.survival.value)}
    if figures["before"] == figures["after"]:
        return _("Survival changed by less than 1 in 100 bots.")
    if gain.value > 0:
        return _("More bots survived: %(after)s instead of %(before)s. That is more than chance.") % figures
    return _("Fewer bots survived: %(after)s instead of %(before)s. That is more than chance.") % figures


def chart(before: Finding, after: Finding) -> Chart:
    names, both = (_("As played"), _("With the change")), (before, after)
    survival, eggs = after.gain_over(before, End.SURVIVED), after.gain_over(before, "eggs")
    in_points = Estimate(*(100 * figure for figure in survival))
    shares = (with_its_range(one.survival) for one in both)
    laid = (
        f"{decimal(e.value)} ({between(decimal(e.low), decimal(e.high))})" for e in (before.eggs, after.eggs)
    )
    rows = [
        (_("Survived"), *shares, _("%(gap)s in 100 (%(range)s)") % _gap(in_points)),
        (_("Eggs per bot"), *laid, "{gap} ({range})".format_map(_gap(eggs))),
        *(
            (
                ENDS[end],
                *(percent(one.share(end)) for one in both),
                _("%(gap)s in 100") % {"gap": signed(100 * (after.share(end) - before.share(end)), 1)},
            )
            for end in End
            if end.is_loss and any(one.share(end) for one in both)
        ),
    ]
    return Chart(
        "lab",
        _("How many bots survived?"),
        _("Thin lines and figures in brackets are 95% intervals: where the true value probably lies."),
        Shares(_("Bots that survived"), tuple(zip(names, (before.survival, after.survival), strict=True))),
        [_("Bots"), *names, _("Difference")],
        rows,
    )


def _gap(gain: Estimate) -> dict[str, str]:
    return {"gap": signed(gain.value, 1), "range": between(signed(gain.low, 1), signed(gain.high, 1))}
