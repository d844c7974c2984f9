from datetime import datetime

from django.utils.functional import cached_property

from capabilities.models import Cooldown
from hintsite.core import fast_rows
from hintsite.core.models import ChatUser

_COOLDOWNS = "SELECT {columns} FROM capability_hint_cooldowns WHERE user_id = %s"


class Standing:
    """Where a locked user stands with every capability."""

    def __init__(self, user: ChatUser) -> None:
        self.user = user

    @classmethod
    def of_a_new_user(cls) -> "Standing":
        standing = cls(ChatUser())
        standing._cooldowns = {}
        return standing

    @cached_property
    def _cooldowns(self) -> dict[str, Cooldown]:
        return {row.capability: row for row in fast_rows.fetch(Cooldown, _COOLDOWNS, [self.user.pk])}

    def cooldown(self, capability: str) -> Cooldown:
        """The user's row for this capability, unsaved if it is new."""
        if capability not in self._cooldowns:
            self._cooldowns[capability] = Cooldown(user_id=self.user.pk, capability=capability)
        return self._cooldowns[capability]

    def hints_in_last_day(self, now: datetime) -> int:
        return sum(len(cooldown.showings_in_last_day(now)) for cooldown in self._cooldowns.values())
