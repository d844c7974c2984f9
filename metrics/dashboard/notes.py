"""What the dashboard says beside the figures: staff's edits to hints, and whether the traffic is made up."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from django.utils import timezone

from capabilities.models import Hint
from hintsite.core.models import Milestone
from metrics.counting.periods import Period

MAX_EDITS = 100
_NAMES = {"counter_examples": "counter-examples"}


@dataclass(frozen=True)
class HintEdit:
    day: date
    hint: str
    summary: str


def edits_in(period: Period, capability: str = "") -> list[HintEdit]:
    """Staff's edits to hints in the period, oldest first. A save that changed nothing is no edit."""
    versions = Hint.history.filter(period.holds("history_date"), history_type="~")
    newest = (versions.filter(slug=capability) if capability else versions)[:MAX_EDITS]
    return [
        HintEdit(timezone.localdate(version.history_date), version.name or version.slug, summary)
        for version in reversed(newest)
        if (summary := _describe_version(version))
    ]


def _describe_version(version: Any) -> str:
    """What this version of a hint changed from the one before, in words."""
    earlier = Hint.history.filter(id=version.id, history_id__lt=version.history_id)
    if (before := earlier.order_by("history_id").last()) is None:
        return "edited"
    return ", ".join(_describe_change(change) for change in version.diff_against(before).changes)


def _describe_change(change: Any) -> str:
    name = _NAMES.get(change.field, change.field.replace("_", " "))
    if change.field == "enabled":
        return "turned on" if change.new else "turned off"
    if change.field == "variants" and not (change.old and change.new):
        return "wording test started" if change.new else "wording test ended"
    if type(change.new) in (int, float):
        return f"{name} from {change.old:g} to {change.new:g}"
    return f"{name} changed"


_MARK = "simulated:"


def mark_as_simulated(day: date) -> None:
    """Record that this database holds made-up traffic, so that the dashboard says so."""
    Milestone.objects.create(name=f"{_MARK}{day}")


def simulated_on() -> date | None:
    """The day on which made-up traffic was generated, or None for a real database."""
    mark = Milestone.objects.filter(name__startswith=_MARK).last()
    return date.fromisoformat(mark.name.removeprefix(_MARK)) if mark else None
