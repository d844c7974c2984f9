"""One user message, read once for both features."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from django.utils import timezone
from django.utils.functional import cached_property

from hintsite.core.models import Rules, UserKey
from hintsite.core.policy import Policy, live_policy
from hintsite.language.distress import Distress
from hintsite.language.feedback import Feedback
from hintsite.language.text import Text

MAX_MESSAGE_LENGTH = 20_000
RECENT_MESSAGES_READ = 10

_SECOND_SENTENCE = re.compile(r"[.!?\n] ?\w+ \w|,.*\?| and ")


@dataclass(frozen=True, kw_only=True, repr=False)
class Message:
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
    dry_run: bool = False
    before_a_hint: bool = False  # A hint is on topic, so distress is worth a closer look.
    now: datetime = field(default_factory=lambda: timezone.now())
    is_live: bool = False  # False in a replay, where no time passes during a turn.
    policy: Policy = field(default_factory=live_policy.get)

    def clock(self) -> datetime:
        """The time as the turn goes on. `now` is when the message arrived."""
        return timezone.now() if self.is_live else self.now

    @property
    def rules(self) -> Rules:
        return self.policy.rules

    @property
    def says_one_thing(self) -> bool:
        """Whether acknowledging it can be the whole reply, unlike "no more tips. what's the weather?"."""
        folded = self.text.folded
        return len(folded.split()) <= 8 and not _SECOND_SENTENCE.search(folded)

    @cached_property
    def distress(self) -> Distress:
        if self.rules.detect_distress:
            return self.policy.distress.judge(self.text, before_a_hint=self.before_a_hint)
        return self.policy.distress.crisis_in(self.text) or Distress(0.0)

    @property
    def has_sensitive_intent(self) -> bool:
        return self.intent.strip().casefold() in self.policy.sensitive_intents

    @cached_property
    def sensitive(self) -> bool:
        """Whether this turn must be silent."""
        return self.has_sensitive_intent or self.distress.sensitive

    @property
    def starts_quiet_period(self) -> bool:
        return self.has_sensitive_intent or self.distress.strong

    @cached_property
    def feedback(self) -> Feedback | None:
        # We never speak in a group, so "stop suggesting that" is meant for someone else there.
        return None if self.is_group else self.policy.feedback.read(self.text)
