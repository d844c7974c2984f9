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
    """Oldest first. A save that changed nothing is no edit."""
    versions = Hint.history.filter(period.holds("history_date"), history_type="~")
    newest = (versions.filter(slug=capability) if capability else versions)[:MAX_EDITS]
    return [
        HintEdit(timezone.localdate(version.history_date), version.name or version.slug, summary)
        for version in reversed(newest)
        if (summary := _summary(version))
    ]


def _summary(version: Any) -> str:
    earlier = Hint.history.filter(id=version.id, history_id__lt=version.history_id)
    if (before := earlier.order_by("history_id").last()) is None:
        return "edited"
    return ", ".join(_describe(change) for change in version.diff_against(before).changes)


def _describe(change: Any) -> str:
    name = _NAMES.get(change.field, change.field.replace("_", " "))
    if change.field == "enabled":
        return "turned on" if change.new else "turned off"
    if change.field == "variants" and not (change.old and change.new):
        return "wording test started" if change.new else "wording test ended"
    if type(change.new) in (int, float):
        return f"{name} from {change.old:g} to {change.new:g}"
    return f"{name} changed"


def whole_test(hint: Hint, period: Period) -> Period:
    """The period, from as far back as any two of the hint's wordings have run side by side."""
    first = period.first
    newest_first = Hint.history.filter(id=hint.pk).order_by("-history_id")
    for version in newest_first.values("text", "variants", "history_date"):
        then = Hint(text=version["text"], variants=version["variants"])
        if not then.is_testing or len(then.wordings.items() & hint.wordings.items()) < 2:
            break
        first = min(first, timezone.localdate(version["history_date"]))
    return Period(first, period.last)


_MARK = "simulated:"


def mark_as_simulated(day: date) -> None:
    Milestone.objects.create(name=f"{_MARK}{day}")


def simulated_on() -> date | None:
    mark = Milestone.objects.filter(name__startswith=_MARK).last()
    return date.fromisoformat(mark.name.removeprefix(_MARK)) if mark else None
