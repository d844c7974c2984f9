from datetime import timedelta
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from simple_history.models import HistoricalRecords

from hintsite.core.line_lists import validate_names, validate_patterns


def _number_field(default: int | None, help_text: str) -> "models.PositiveSmallIntegerField[Any, Any]":
    optional = default is None
    return models.PositiveSmallIntegerField(
        default=default, null=optional, blank=optional, validators=[MaxValueValidator(10_000)], help_text=help_text
    )


def _phrases_field(help_text: str) -> "models.TextField[str, str]":
    return models.TextField(blank=True, validators=[validate_patterns], help_text=f"{help_text} One pattern a line.")


class Rules(models.Model):
    """The rules that hold for every hint and every preference. There is one row."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    paused = models.BooleanField("pause all hints", default=False, help_text="No hint is shown while this is on.")

    lifetime_cap = _number_field(3, "How often one user may see one hint. 0 means no limit.")
    daily_cap = _number_field(3, "How many hints of any kind one user may see in 24 hours. 0 means no limit.")
    minutes_between_hints = models.PositiveIntegerField(
        default=0,
        db_default=0,
        validators=[MaxValueValidator(525_600)],
        help_text="The least time between any two hints to one user. A day is 1440. 0 turns it off.",
    )
    skip_off_topic = models.BooleanField(default=True, help_text="Stay silent when a trigger means something else.")
    skip_already_used = models.BooleanField(default=True, help_text="Do not hint at a feature the user has used.")
    yield_to_questions = models.BooleanField(default=True, help_text="No hint beside a preference question.")
    stop_annoying = models.BooleanField(
        "guard",
        default=True,
        db_default=True,
        help_text="Stop a text that surely annoys more than another wording, or more than a fifth of its users.",
    )

    sensitive_intents = models.TextField(
        default="emotional_support\nurgent\ncrisis",
        blank=True,
        validators=[validate_names],
        help_text="Values of classification.intent that silence a turn, one a line or with commas, in any case.",
    )
    detect_distress = models.BooleanField(
        default=True, help_text="Also judge each message's own words. Crisis phrases apply either way."
    )
    quiet_minutes = _number_field(
        30, "Silence after a strong sign of distress, a crisis phrase or such an intent. 0 turns it off."
    )
    crisis_phrases = _phrases_field("These always silence a turn; no model can override them.")

    honour_opt_outs = models.BooleanField(default=True, help_text="Show nothing to users who turned hints off.")
    dismissal_mute_days = _number_field(30, "How long a dismissed hint stays muted. 0 turns it off.")
    complaint_mute_days = _number_field(
        None, "How long a complaint mutes a hint. Empty means for good; 0 turns it off."
    )
    complaint_minutes = _number_field(60, "How long after a hint a complaint in words is tied to it.")
    complaint_phrases = _phrases_field("Complaints about a hint, such as “stop suggesting that”.")
    opt_out_phrases = _phrases_field("Turn all hints off, such as “no more tips”.")
    opt_in_phrases = _phrases_field("Turn hints on again, such as “tips on”.")

    min_confidence = models.FloatField(
        default=0.7,
        validators=[MinValueValidator(0), MaxValueValidator(1)],
        help_text="A statement needs this much confidence, from 0 to 1, to be proposed.",
    )
    proposal_hours = models.PositiveSmallIntegerField(
        default=24, validators=[MinValueValidator(1)], help_text="An unanswered proposal is wiped after this long."
    )
    answer_minutes = _number_field(15, "How long a question can be answered in the chat.")
    daily_questions = _number_field(3, "How many messages may start a question in 24 hours. 0 means no limit.")
    ignored_days = _number_field(7, "An ignored question is not asked again for this long. 0 turns it off.")
    declined_days = _number_field(90, "A declined preference is not proposed again for this long. 0 turns it off.")
    stop_asking_phrases = _phrases_field("Turn preference questions off, such as “stop asking”.")
    resume_asking_phrases = _phrases_field("Turn preference questions on again.")

    history = HistoricalRecords()

    class Meta:
        verbose_name = verbose_name_plural = "global rules"
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_set_of_rules")]

    def __str__(self) -> str:
        return "Global rules"

    @property
    def quiet_period(self) -> timedelta:
        return timedelta(minutes=self.quiet_minutes)
