"""After two users are merged, some waiting proposals ask what has been answered."""

from datetime import datetime

from hintsite.core.models import ChatUser
from preferences.memory import memory_of
from preferences.models import Conversation, Proposal, Status
from preferences.proposals.propose import is_news, was_declined
from preferences.proposals.wipe import wipe_proposals


def drop_needless_proposals(locked_user: ChatUser, now: datetime) -> None:
    """Wipe the waiting proposals that are saved, declined or waiting twice.

    Of two, a need that is still to be asked about stays, and otherwise the later.
    """
    waiting = list(locked_user.proposals.filter(status=Status.PENDING, expires_at__gt=now).order_by("-created_at"))
    to_ask = Conversation.objects.filter(user=locked_user).values_list("waiting_need_ids", flat=True).first() or []
    waiting.sort(key=lambda one: one.pk not in to_ask)
    kept: list[Proposal] = []
    stored = set(locked_user.proposals.filter(status=Status.DECLINED).values_list("fingerprint", flat=True))
    with memory_of(locked_user, now, stored) as memory:
        for one in waiting:
            if not was_declined(memory, one) and is_news(one, [*memory.saved, *kept], requested=False):
                kept.append(one)
    if needless := [one.pk for one in waiting if one not in kept]:
        wipe_proposals(locked_user, locked_user.proposals.filter(pk__in=needless), status=Status.EXPIRED, asked_at=None)
