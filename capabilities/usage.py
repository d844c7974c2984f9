from django.db.models import OuterRef, Subquery

from capabilities.models import Hint, HintEvent, Kind


def ever_used() -> set[str]:
    """The capabilities with a `used` event. For any other, an adoption of 0 says nothing about the hint."""
    # Asked for an equal one, the planner gambles on a scan, which reads every event when there is none.
    uses = HintEvent.objects.filter(playground=False, kind=Kind.USED, capability__gte=OuterRef("slug"))
    hints = Hint.objects.annotate(use=Subquery(uses.order_by("capability").values("capability")[:1]))
    return {slug for slug in hints.values_list("use", flat=True) if slug}
