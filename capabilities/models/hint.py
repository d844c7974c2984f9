import hashlib
import json
import re
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.functional import cached_property
from simple_history.models import HistoricalRecords

from capabilities.models.audience import Audience, as_typed
from capabilities.models.wordings import (
    MAIN_VARIANT,
    MAX_TEXT_LENGTH,
    check_comparable,
    check_translations,
    check_variants,
    wording_digest,
)
from hintsite.core.line_lists import line_problems, lines, names, validate_names, validate_patterns
from hintsite.language.languages import CODES, identify
from hintsite.language.packs import ENGLISH, SPOKEN
from hintsite.language.topics import Topic, check_example
from hintsite.language.topics.keywords import keyword_pattern, keywords_in

if TYPE_CHECKING:
    from capabilities.models.stop import Stop

MAX_SLUG_LENGTH = 64

_EMAIL = re.compile(r"[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+")
_LONG_NUMBER = re.compile(r"(?!\d{4}-\d\d-\d\d\b)(?<![\d-])\d(?:[ ().-]{0,2}\d){8,}")  # But no date with a time.


def without_identifiers(example: str) -> str:
    """Mask email addresses, and phone, card and account numbers. Erasing a user cannot reach a hint's history."""
    example = _EMAIL.sub("someone@example.com", example)
    return _LONG_NUMBER.sub(lambda number: re.sub(r"\d", "0", number[0]), example)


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
    """The distinct language codes in a list, without regions: en-GB is en."""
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
        max_length=64,
        blank=True,
        validators=[validate_names],
        help_text="A service, or several with commas: “calendar, outlook”. Users who have connected any get no hint.",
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

    translations = models.JSONField(
        blank=True, default=dict, db_default={}, help_text="The text in other languages, by their codes."
    )
    languages = models.CharField(
        max_length=200,
        blank=True,
        default="",
        db_default="",
        validators=[validate_languages],
        help_text="Those that the text itself is for, such as “en, de”. Empty means the one that it is written in.",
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
        if "variants" not in problems and (problem := _validation_message(check_comparable, self.wordings)):
            problems["variants"] = problem
        if problems:
            raise ValidationError(problems)

    def faults(self) -> dict[str, str]:
        """What is wrong with the JSON fields, by field. Django would run no validator on [] or ""."""
        found = {
            "audience": _validation_message(Audience, self.audience),
            "variants": _validation_message(check_variants, self.variants),
            "translations": _validation_message(partial(check_translations, original=self.text), self.translations),
        }
        return {field: problem for field, problem in found.items() if problem}

    @property
    def cooldown(self) -> timedelta:
        return timedelta(days=self.cooldown_days)

    @property
    def services(self) -> tuple[str, ...]:
        """The names in `requires_disconnected`."""
        return names(self.requires_disconnected)

    @property
    def wordings(self) -> dict[str, str]:
        """Every text by its variant's name, the hint's own first."""
        return {MAIN_VARIANT: self.text, **dict(sorted(self.variants.items()))}

    @property
    def texts(self) -> dict[str, str]:
        """What to call each text that it may show, such as: wording “b”. The keys are their digests."""
        translations = self.translations if isinstance(self.translations, dict) else {}
        labels = {str(text): f"the {code[:2]} translation" for code, text in translations.items()}
        if self.is_testing:
            labels |= {text: f"wording “{name}”" for name, text in self.wordings.items()}
        else:
            labels[self.text] = "the text"
        return {wording_digest(text): label for text, label in labels.items()}

    @cached_property
    def stopped(self) -> dict[str, datetime]:
        """When the guard stopped each text that staff have not turned on again, by its digest."""
        stops = [] if self._state.adding else self.stops.all()
        return {stop.wording: stop.stopped_at for stop in stops if not stop.undone_at}

    @property
    def stops_in_force(self) -> list["Stop"]:
        """The guard's stops of texts that it still has."""
        return [stop for stop in self.stops.all() if not stop.undone_at and stop.wording in self.texts]

    @property
    def running_wordings(self) -> dict[str, str]:
        """The wordings that are not stopped."""
        return {name: text for name, text in self.wordings.items() if wording_digest(text) not in self.stopped}

    @property
    def is_stopped(self) -> bool:
        """Whether the guard has stopped every wording. A broken hint is off for another reason."""
        return bool(self.stopped) and not (self.faults() or self.running_wordings)

    @property
    def own_languages(self) -> tuple[str, ...]:
        """Those that its own text and wordings are for: the ones that staff named, or else the text's."""
        return language_codes(self.languages) or (_written_in(self.text, f"{self.keywords}\n{self.examples}"),)

    @property
    def silent_languages(self) -> list[str]:
        """Those of its own languages in which it is never shown, since we cannot judge distress in them."""
        return [code for code in self.own_languages if code not in SPOKEN] if self.text else []

    def translation(self, language: str | None) -> str:
        """The text for that language, unless it is one of the hint's own."""
        return "" if language in self.own_languages else str(self.translations.get(language, ""))

    @property
    def is_testing(self) -> bool:
        """Whether a wording test is running."""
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
        """A digest of the wordings under test, which changes when one is edited or stopped. Empty with no test."""
        return wording_digest(json.dumps(self.running_wordings)) if self.variants else ""

    def adopt(self, variant: str) -> None:
        """Make this wording the text, which ends the test."""
        self.text, self.variants = self.wordings[variant], {}

    def as_topic(self) -> Topic:
        """The fields that the matcher needs, as a plain `Topic`."""
        return Topic(
            self.slug,
            lines(self.triggers),
            lines(self.exclusions),
            lines(self.examples),
            lines(self.counter_examples),
            self.catch_paraphrases,
            tuple(keyword for line in lines(self.keywords) for keyword in keywords_in(line)),
            self.own_languages,
            tuple(sorted(self.translations)) if isinstance(self.translations, dict) else (),
        )

    def teach(self, message: str, *, wanted: bool) -> None:
        """Make the message an example of one kind, and no longer of the other."""
        example = without_identifiers(" ".join(message.split()))
        for field, belongs in (("examples", wanted), ("counter_examples", not wanted)):
            others = [line for line in lines(getattr(self, field)) if line.casefold() != example.casefold()]
            setattr(self, field, "\n".join([*others, example] if belongs else others))

    def holds_out(self, user_id: str) -> bool:
        """Whether the user is in this hint's control group.

        Stable for a user, independent between hints, and a larger share keeps everyone in the smaller one.
        """
        return self.holdout_percent > 0 and _percentile(self.slug, user_id) < self.holdout_percent

    def is_rolled_out_to(self, user_id: str) -> bool:
        """Whether the user is within the rollout share. Drawn like `holds_out`, and independently of it."""
        return self.rollout_percent >= 100 or _percentile(f"{self.slug}/rollout", user_id) < self.rollout_percent

    def variant_for(self, user_id: str) -> str:
        """The name of the wording that this user is assigned.

        An even split. Each variant draws its own lot, so adding or removing one moves nobody between the others.
        """
        return min(self.running_wordings, key=lambda variant: _percentile(f"{self.slug}/variant/{variant}", user_id))


@lru_cache(maxsize=4096)
def _written_in(text: str, more_words: str) -> str:
    """The language of a hint's text. Where that is too short to tell, its keywords and examples help."""
    return identify(text) or identify(f"{text}\n{more_words}") or ENGLISH


def _percentile(draw: str, user_id: str) -> float:
    """Hash a user to a number from 0 up to 100, the same on every server and after an export and import."""
    digest = hashlib.sha256(f"{draw}:{user_id}".encode()).digest()
    return int.from_bytes(digest[:6]) / 2**48 * 100


def _validation_message(check: Callable[[Any], object], value: object) -> str:
    """The message of the ValidationError that `check(value)` raises, or "" if it passes."""
    try:
        check(value)
    except ValidationError as error:
        return error.messages[0]
    return ""
