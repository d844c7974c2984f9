"""A report as JSON. The CSV files use the same names."""

from collections import Counter
from typing import Any

from rest_framework.fields import (
    BooleanField,
    CharField,
    ChoiceField,
    DateField,
    DateTimeField,
    DictField,
    FloatField,
    IntegerField,
)

from hintsite.core.api.schema import Output
from metrics.measures import rates
from metrics.measures.lift import Finding


class CommonestFirst(DictField):
    child = IntegerField()

    def to_representation(self, value: Any) -> dict[Any, Any]:
        return dict(Counter(value).most_common())


class RowsBy(DictField):
    """A list of rows, each under one of its attributes."""

    def __init__(self, attribute: str, **options: Any) -> None:
        super().__init__(**options)
        self.attribute = attribute

    def to_representation(self, value: Any) -> dict[Any, Any]:
        return super().to_representation({getattr(row, self.attribute): row for row in value})


def _share_field(source: str, help_text: str | None = None) -> FloatField:
    return FloatField(source=source, min_value=0, max_value=1, allow_null=True, help_text=help_text)


def _rate_field(measure: rates.Measure) -> FloatField:
    return _share_field(f"{measure.name}.value", f"{measure.definition} Null with no data.")


class TallySerializer(Output):
    relevant_messages = IntegerField(help_text="In `total`, a message counts once.")
    hints_shown = IntegerField(help_text="Less the undelivered.")
    closed_pairs = IntegerField(
        help_text="(user, capability) pairs with a showing whose 7 days are over, and measured."
    )
    adopted_pairs = IntegerField()
    open_windows = IntegerField(help_text="Showings whose 7 days are not over.")
    repeats = IntegerField()
    annoyances = IntegerField()
    shown_rate = _rate_field(rates.SHOWN_RATE)
    adoption_rate = _rate_field(rates.ADOPTION)
    repeat_rate = _rate_field(rates.REPEAT_RATE)
    annoyance_rate = _rate_field(rates.ANNOYANCE)


class MeasuresSerializer(TallySerializer):
    held_back = CommonestFirst(help_text="Candidates that were not shown, by reason.")
    unmeasured_windows = IntegerField(
        help_text="Showings whose 7 days were over before their capability's first `used` event. No rate of adoption "
        "counts them."
    )


class LiftSerializer(Output):
    finding = ChoiceField([finding.value for finding in Finding], help_text="From `low` and `high`, so for one look.")
    difference = FloatField(
        source="estimate.value", allow_null=True, help_text="Adoption of hinted users, less that of held-out users."
    )
    low = FloatField(source="estimate.low", allow_null=True, help_text="The 95% interval's lower limit.")
    high = FloatField(source="estimate.high", allow_null=True)
    hinted_users = IntegerField(source="hinted.whole")
    hinted_adopters = IntegerField(source="hinted.part")
    held_out_users = IntegerField(source="held_out.whole")
    held_out_adopters = IntegerField(source="held_out.part")
    anytime_low = FloatField(
        source="anytime.low", allow_null=True, help_text="The lower limit of an interval that holds at every look."
    )
    anytime_high = FloatField(source="anytime.high", allow_null=True)


class VariantMeasuresSerializer(Output):
    text = CharField()
    users = IntegerField(help_text="Those whose first showing of the hint had this very text.")
    hints_shown = IntegerField(source="annoyance.whole", help_text="Showings of this text to those users.")
    open_windows = IntegerField(help_text="Users whose first 7 days are not over.")
    closed_users = IntegerField(source="adoption.whole")
    adopters = IntegerField(source="adoption.part")
    annoyances = IntegerField(source="annoyance.part")
    adoption_rate = _share_field("adoption.value", "Within 7 days of the first showing. Null with no data.")
    adoption_low = _share_field("adoption_interval.low", "These intervals hold at every look.")
    adoption_high = _share_field("adoption_interval.high")
    annoyance_rate = _share_field("annoyance.value")
    annoyance_low = _share_field("annoyance_interval.low")
    annoyance_high = _share_field("annoyance_interval.high")
    stopped_at = DateTimeField(required=False, allow_null=True, help_text="When the guard stopped it for annoying.")


class FinishedTestSerializer(Output):
    started_at = DateTimeField()
    ended_at = DateTimeField()
    winner = CharField(allow_null=True, help_text="The variant that had surely won by then.")
    adopted = CharField(allow_null=True, help_text="The variant that stayed as the hint's text.")
    variants = RowsBy(
        "name", source="wordings", child=VariantMeasuresSerializer(), help_text="As they stood at the end."
    )


class CapabilityMeasuresSerializer(Output):
    ever_used = BooleanField(help_text="False until the chat server sends `used` for this capability.")
    lift = LiftSerializer(allow_null=True, help_text="Since its present text began. Null with no control group.")
    verdict = CharField(source="verdict.code", help_text="The dashboard's, such as `works`, `annoys` or `too_early`.")
    variants = RowsBy(
        "name",
        source="wordings",
        child=VariantMeasuresSerializer(),
        help_text="Empty unless wordings are being tested.",
    )
    winner = CharField(source="test.winner.name", allow_null=True, help_text="The variant that has surely won.")
    users_needed = IntegerField(
        source="test.users_needed", allow_null=True, help_text="Roughly how many more an unsettled wording test needs."
    )
    lopsided = BooleanField(help_text="The control group, or a wording, is far from its intended share of users.")
    finished_tests = FinishedTestSerializer(many=True, required=False, help_text="Oldest first, whatever the days.")

    def get_fields(self) -> dict[str, Any]:
        measures = MeasuresSerializer().get_fields()
        for name, field in measures.items():
            field.source = f"tally.{field.source or name}"
        return measures | super().get_fields()


class ProposalOutcomesSerializer(Output):
    proposed = IntegerField()
    accepted = IntegerField()
    edited = IntegerField()
    declined = IntegerField()
    ignored = IntegerField()
    waiting = IntegerField()


class PreferenceMeasuresSerializer(Output):
    by_cue = RowsBy("name", source="preferences.cue", child=ProposalOutcomesSerializer())
    by_category = RowsBy("name", source="preferences.category", child=ProposalOutcomesSerializer())
    by_source = RowsBy(
        "name",
        source="preferences.source",
        child=ProposalOutcomesSerializer(),
        required=False,
        help_text="`cue`, `model` (inferred), `llm` or `import`.",
    )
    by_language = RowsBy("name", source="preferences.language", child=ProposalOutcomesSerializer(), required=False)
    needs = ProposalOutcomesSerializer(required=False, help_text="All that were noticed. `ignored` got no answer.")


class MetricsSerializer(Output):
    vars()["from"] = DateField(source="period.first")  # A keyword cannot be assigned to.
    to = DateField(source="period.last")
    time_zone = CharField(source="period.start.tzinfo")
    past_retention = BooleanField(help_text="The range starts before the oldest events that are kept.")
    total = MeasuresSerializer()
    capabilities = RowsBy("slug", child=CapabilityMeasuresSerializer())
    preferences = PreferenceMeasuresSerializer(source="*")
