"""One user message, read once for both features."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, tzinfo

from django.utils import timezone
from django.utils.functional import cached_property

from hintsite.core.models import Rules, UserKey
from hintsite.core.policy import Policy, live_policy
from hintsite.language.distress import Distress
from hintsite.language.feedback import Feedback
from hintsite.language.languages import code_in, identify
from hintsite.language.text import Text

MAX_MESSAGE_LENGTH = 20_000
RECENT_MESSAGES_READ = 10

_SECOND_SENTENCE = re.compile(r"[.!?\n] ?\w+ \w|,.*\?| and ")


@dataclass(frozen=True, kw_only=True, repr=False)
class Message:
    """One message from a user, with what the chat server said about it and the rules in force."""

    user: UserKey
    text: Text
    message_id: str = ""
    is_group: bool = False
    connected_services: frozenset[str] = frozenset()
    active_miniapp: str = ""
    intent: str = ""
    recent_messages: tuple[str, ...] = ()
    attributes: Mapping[str, str | float | bool] = field(default_factory=dict)  # With `locale`. Never stored.
    sent_at: datetime | None = None  # By the chat server's clock.
    question_id: str = ""
    conversation_id: str = ""  # The thread.
    reports_delivery: bool = False  # The chat server will say when a question has gone out.
    service_down_at: datetime | None = None  # When this worker was last unable to take messages.
    given_language: str | None = None  # Where nobody wrote the text, as for an LLM's proposal. "" if unknown.
    private: bool = False  # Nothing is hinted, asked or written.
    detect: bool = True  # False leaves noticing to the chat's LLM.
    time_zone: tzinfo | None = None  # The user's. None stands for TIME_ZONE.
    dry_run: bool = False
    before_a_hint: bool = False  # A hint is on topic, so distress is worth a closer look.
    now: datetime = field(default_factory=lambda: timezone.now())
    is_live: bool = False  # False in a replay, where no time passes during a turn.
    policy: Policy = field(default_factory=live_policy.get)

    def __post_init__(self) -> None:
        object.__setattr__(self, "text", self.text.without_prefix())

    def clock(self) -> datetime:
        """The current time, or `now` in a replay. `now` is when the message arrived."""
        return timezone.now() if self.is_live else self.now

    @property
    def local_time(self) -> datetime:
        """When the user sent it, by their own clock. Ends count from this."""
        return timezone.localtime(min(self.now, self.sent_at or self.now), self.time_zone)

    @property
    def rules(self) -> Rules:
        return self.policy.rules

    @property
    def previous(self) -> str:
        """The message before this one, if the chat server sent it."""
        return self.recent_messages[-1] if self.recent_messages else ""

    @cached_property
    def language(self) -> str | None:
        """Two letters. A message too short to tell takes the language of the recent ones, and then of the locale."""
        if self.given_language is not None:
            return self.given_language or None
        best, plausible = self.text.guess
        if best and len(plausible) == 1:
            return best
        recent = map(identify, reversed(self.recent_messages[-RECENT_MESSAGES_READ:]))
        around = next(filter(None, recent), None) or code_in(str(self.attributes.get("locale", "")))
        return around if around in plausible else best or around

    @property
    def says_one_thing(self) -> bool:
        """Whether the message is one short sentence.

        Whether acknowledging it can be the whole reply, unlike "no more tips. what's the weather?".
        """
        folded = self.text.folded
        return len(folded.split()) <= 8 and not _SECOND_SENTENCE.search(folded)

    @cached_property
    def distress(self) -> Distress:
        """How much distress the message's own words show."""
        if self.rules.detect_distress:
            return self.policy.distress.judge(self.text, self.previous, before_a_hint=self.before_a_hint)
        return self.policy.distress.crisis_in(self.text) or Distress(0.0)

    @property
    def has_sensitive_intent(self) -> bool:
        return self.intent.strip().casefold() in self.policy.sensitive_intents

    @cached_property
    def sensitive(self) -> bool:
        """Whether the message shows distress or has a sensitive intent, so that this turn must be silent."""
        return self.has_sensitive_intent or self.distress.sensitive

    @property
    def starts_quiet_period(self) -> bool:
        """Whether the sign of distress is strong enough to silence the next messages too."""
        return self.has_sensitive_intent or self.distress.strong

    @cached_property
    def feedback(self) -> Feedback | None:
        """What the message says about hints or questions themselves, such as "no more tips", if anything."""
        # We never speak in a group, so "stop suggesting that" is meant for someone else there.
        return None if self.is_group else self.policy.feedback.read(self.text, self.previous)
