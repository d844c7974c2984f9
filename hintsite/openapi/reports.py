"""What GET /metrics answers."""

from rest_framework.fields import BooleanField, CharField, ChoiceField, DateField, DictField, FloatField, IntegerField

from hintsite.openapi.answers import Shape
from metrics.measures import rates
from metrics.measures.lift import Finding


def _rate(measure: rates.Measure) -> FloatField:
    return FloatField(min_value=0, max_value=1, allow_null=True, help_text=f"{measure.definition} Null with no data.")


class Measures(Shape):
    relevant_messages = IntegerField(help_text="In `total`, a message counts once.")
    hints_shown = IntegerField(help_text="Less the undelivered.")
    closed_pairs = IntegerField(help_text="(user, capability) pairs with a showing whose 7 days are over.")
    adopted_pairs = IntegerField()
    open_windows = IntegerField(help_text="Showings whose 7 days are not over.")
    repeats = IntegerField()
    annoyances = IntegerField()
    shown_rate = _rate(rates.SHOWN_RATE)
    adoption_rate = _rate(rates.ADOPTION)
    repeat_rate = _rate(rates.REPEAT_RATE)
    annoyance_rate = _rate(rates.ANNOYANCE)
    held_back = DictField(child=IntegerField(), help_text="Candidates that were not shown, by reason.")


class Lift(Shape):
    finding = ChoiceField([finding.value for finding in Finding])
    difference = FloatField(allow_null=True, help_text="Adoption of hinted users, less that of held-out users.")
    low = FloatField(allow_null=True, help_text="The 95% interval's lower limit.")
    high = FloatField(allow_null=True)
    hinted_users = IntegerField()
    hinted_adopters = IntegerField()
    held_out_users = IntegerField()
    held_out_adopters = IntegerField()


class CapabilityMeasures(Measures):
    ever_used = BooleanField(help_text="False until the chat server sends `used` for this capability.")
    lift = Lift(allow_null=True, help_text="Null with no control group.")


class ProposalOutcomes(Shape):
    proposed = IntegerField()
    accepted = IntegerField()
    edited = IntegerField()
    declined = IntegerField()
    ignored = IntegerField()
    waiting = IntegerField()


class PreferenceMeasures(Shape):
    by_cue = DictField(child=ProposalOutcomes())
    by_category = DictField(child=ProposalOutcomes())


class Metrics(Shape):
    vars()["from"] = DateField()  # A keyword cannot be assigned to.
    to = DateField()
    time_zone = CharField()
    past_retention = BooleanField(help_text="The range starts before the oldest events that are kept.")
    total = Measures()
    capabilities = DictField(child=CapabilityMeasures())
    preferences = PreferenceMeasures()


_JANUARY = {
    "relevant_messages": 500,
    "hints_shown": 200,
    "closed_pairs": 160,
    "adopted_pairs": 48,
    "open_windows": 30,
    "repeats": 0,
    "annoyances": 2,
    "shown_rate": 0.4,
    "adoption_rate": 0.3,
    "repeat_rate": 0.0,
    "annoyance_rate": 0.01,
    "held_back": {"cooldown": 300},
}
EXAMPLE = {
    "from": "2026-01-01",
    "to": "2026-01-31",
    "time_zone": "UTC",
    "past_retention": False,
    "total": _JANUARY,
    "capabilities": {"trip_planner": _JANUARY | {"ever_used": True, "lift": None}},
    "preferences": {"by_cue": {}, "by_category": {}},
}
