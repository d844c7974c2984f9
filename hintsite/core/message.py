"""One user message, read once for both features."""

import re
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
    dry_run: bool = False
    now: datetime = field(default_factory=lambda: timezone.now())
    policy: Policy = field(default_factory=live_policy.get)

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
        return self.policy.distress.judge(self.text)

    @cached_property
    def sensitive(self) -> bool:
        if self.intent.strip().casefold() in self.policy.sensitive_intents:
            return True
        return self.distress.sensitive and (self.rules.detect_distress or self.distress.by_crisis_phrase)

    @cached_property
    def feedback(self) -> Feedback | None:
        # We never speak in a group, so "stop suggesting that" is meant for someone else there.
        return None if self.is_group else self.policy.feedback.read(self.text)
