import hashlib
import json
import re
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from simple_history.models import HistoricalRecords

from capabilities.models.audience import Audience, as_typed
from capabilities.models.wordings import MAIN_VARIANT, MAX_TEXT_LENGTH, check_comparable, check_variants, wording_digest
from hintsite.core.line_lists import line_problems, lines, validate_patterns
from hintsite.language.languages import CODES
from hintsite.language.topics import Topic, check_example
from hintsite.language.topics.keywords import keyword_pattern, keywords_in

MAX_SLUG_LENGTH = 64


def validate_examples(text: str) -> None:
    if problems := line_problems(text, check_example):
        raise ValidationError(problems)


def validate_keywords(text: str) -> None:
    if problems := line_problems(text, lambda line: list(map(keyword_pattern, keywords_in(line)))):
        raise ValidationError(problems)


def validate_languages(text: str) -> None:
    if unknown := [code for code in language_codes(text) if code not in CODES]:
        raise ValidationError(
            f"“{unknown[0][:20]}” is not a language that we can tell. Use codes such as en, de or es."
        )


def language_codes(text: str) -> tuple[str, ...]:
    """A region makes no difference: en-GB is en."""
    return tuple(dict.fromkeys(re.split("[-_]", name)[0] for name in re.findall(r"[^\s,;]+", text.lower())))


class Hint(models.Model):
    slug = models.SlugField(
        max_length=MAX_SLUG_LENGTH, unique=True, help_text="The capability's name in the API. It cannot change later."
    )
    name = models.CharField(max_length=100, blank=True, help_text="What staff call it.")
    enabled = models.BooleanField(default=True, help_text="Untick to retire it. Its events and cooldowns are kept.")
    text = models.CharField(
        max_length=MAX_TEXT_LENGTH,
        blank=True,
        help_text="The bubble that the user sees. Empty means that it is never shown.",
    )
    priority = models.SmallIntegerField(default=100, help_text="Of several hints that match, the lowest goes first.")
    cooldown_days = models.FloatField(
        default=7,
        validators=[MinValueValidator(0), MaxValueValidator(36_500)],
        help_text="How long before the same user may see it again.",
    )
    requires_disconnected = models.CharField(
        max_length=64, blank=True, help_text="A service, such as “calendar”. Users who have connected it get no hint."
    )
    exclude_if_active = models.BooleanField(default=False, help_text="No hint while this is the active miniapp.")
    holdout_percent = models.FloatField(
        default=0,
        validators=[MinValueValidator(0), MaxValueValidator(100)],
        help_text="The share of users who never see it, as a control group for measuring lift.",
    )

    audience = models.JSONField(
        blank=True, default=dict, db_default={}, help_text="Attributes, each with the values that get the hint."
    )
    rollout_percent = models.PositiveSmallIntegerField(
        default=100,
        db_default=100,
        validators=[MaxValueValidator(100)],
        help_text="The share of that audience who get it, from 0 to 100. Raising it keeps everyone who already does.",
    )
    variants = models.JSONField(
        blank=True, default=dict, db_default={}, help_text="Other wordings to test against the text, by name."
    )

    languages = models.CharField(
        max_length=200,
        blank=True,
        default="",
        db_default="",
        validators=[validate_languages],
        help_text="Codes such as “en, de”. A message that is surely in another language gets no hint. Empty means any.",
    )

    keywords = models.TextField(
        blank=True,
        default="",
        db_default="",
        validators=[validate_keywords],
        help_text="Words or phrases, one a line or with commas. “cook” also matches “cooks” and “cooking”.",
    )
    triggers = models.TextField(
        blank=True,
        validators=[validate_patterns],
        help_text=r"One regular expression a line, such as \bflights?\b. Case and accents are ignored.",
    )
    exclusions = models.TextField(
        blank=True, validators=[validate_patterns], help_text="One pattern a line. A message that matches is off topic."
    )
    examples = models.TextField(
        "should get the hint",
        blank=True,
        validators=[validate_examples],
        help_text="One message a line. Six are a good start.",
    )
    counter_examples = models.TextField(
        "should not get it",
        blank=True,
        validators=[validate_examples],
        help_text="One message a line. Those that use a keyword in another sense teach the most.",
    )
    catch_paraphrases = models.BooleanField(
        default=False,
        help_text="Also hint when no keyword or trigger matches but the message is like the examples. "
        "A hint with examples alone always does.",
    )

    history = HistoricalRecords()

    class Meta:
        ordering = ["priority", "slug"]

    def __str__(self) -> str:
        return self.name or self.slug

    def clean(self) -> None:
        topic, problems = self.as_topic(), self.faults()
        if not (topic.keywords or topic.triggers or topic.examples):
            problems["keywords"] = "A hint needs keywords, examples or triggers: any one of them."
        if "variants" not in problems and (problem := _problem(check_comparable, self.wordings)):
            problems["variants"] = problem
        if problems:
            raise ValidationError(problems)

    def faults(self) -> dict[str, str]:
        """What is wrong with the fields that hold JSON. Django would run no validator on [] or ""."""
        found = {"audience": _problem(Audience, self.audience), "variants": _problem(check_variants, self.variants)}
        return {field: problem for field, problem in found.items() if problem}

    @property
    def cooldown(self) -> timedelta:
        return timedelta(days=self.cooldown_days)

    @property
    def wordings(self) -> dict[str, str]:
        """Every text by its variant's name, the hint's own first."""
        return {MAIN_VARIANT: self.text, **dict(sorted(self.variants.items()))}

    @property
    def is_testing(self) -> bool:
        return bool(self.variants) and "variants" not in self.faults()

    @property
    def reach(self) -> str:
        """Who gets it, in words. Empty for everyone."""
        if "audience" in self.faults():
            return "nobody, until its audience is repaired"
        conditions = [f"{name} {' or '.join(map(as_typed, values))}" for name, values in sorted(self.audience.items())]
        if not conditions and self.rollout_percent >= 100:
            return ""
        share = f"{self.rollout_percent}% of users" if self.rollout_percent < 100 else "all users"
        return f"{share} with {', and '.join(conditions)}" if conditions else share

    @property
    def lineup(self) -> str:
        """Changes whenever a wording of the test is added, edited or removed. Empty with no test."""
        return wording_digest(json.dumps(self.wordings)) if self.variants else ""

    def adopt(self, variant: str) -> None:
        """Make this wording the text, which ends the test."""
        self.text, self.variants = self.wordings[variant], {}

    def as_topic(self) -> Topic:
        return Topic(
            self.slug,
            lines(self.triggers),
            lines(self.exclusions),
            lines(self.examples),
            lines(self.counter_examples),
            self.catch_paraphrases,
            tuple(keyword for line in lines(self.keywords) for keyword in keywords_in(line)),
            language_codes(self.languages),
        )

    def teach(self, message: str, *, wanted: bool) -> None:
        """Make the message an example of one kind, and no longer of the other."""
        example = " ".join(message.split())
        for field, belongs in (("examples", wanted), ("counter_examples", not wanted)):
            others = [line for line in lines(getattr(self, field)) if line.casefold() != example.casefold()]
            setattr(self, field, "\n".join([*others, example] if belongs else others))

    def holds_out(self, user_id: str) -> bool:
        """Stable for a user, independent between hints, and a larger share keeps everyone in the smaller one."""
        return self.holdout_percent > 0 and _lot(self.slug, user_id) < self.holdout_percent

    def is_rolled_out_to(self, user_id: str) -> bool:
        """As `holds_out`, and independent of it."""
        return self.rollout_percent >= 100 or _lot(f"{self.slug}/rollout", user_id) < self.rollout_percent

    def variant_for(self, user_id: str) -> str:
        """An even split. Each variant draws its own lot, so adding or removing one moves nobody between the others."""
        return min(self.wordings, key=lambda variant: _lot(f"{self.slug}/variant/{variant}", user_id))


def _lot(draw: str, user_id: str) -> float:
    """From 0 up to 100, and the same on every server and after an export and import."""
    digest = hashlib.sha256(f"{draw}:{user_id}".encode()).digest()
    return int.from_bytes(digest[:6]) / 2**48 * 100


def _problem(check: Callable[[Any], object], value: object) -> str:
    try:
        check(value)
    except ValidationError as error:
        return error.messages[0]
    return ""
