"""What the routes take: bodies, queries, and the id in a path."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from rest_framework import serializers

from hintsite.core.api.fields import AnyText, RecentMessages, StoredText, UserInput
from hintsite.core.db.locking import locked_user_if_known
from hintsite.core.message import MAX_MESSAGE_LENGTH
from hintsite.core.models import ChatUser, UserKey
from hintsite.core.refusals import Unknown
from preferences.models import Preference, Proposal
from preferences.proposals.edit import Edits
from preferences.saved.save import Resolution

Owned = TypeVar("Owned", Preference, Proposal)


class ConfirmInput(UserInput):
    resolution = serializers.ChoiceField(
        [resolution.value for resolution in Resolution],
        required=False,
        help_text="Needed only where there is a conflict.",
        error_messages={"invalid_choice": "This must be replace or keep_both."},
    )


class ProposalEditInput(UserInput, Edits):
    pass


class PreferenceEditInput(ConfirmInput, Edits):
    pass


class ListQuery(UserInput):
    category = StoredText(required=False, max_length=255, help_text="A prefix, such as `travel`.")
    limit = serializers.IntegerField(default=100, min_value=1, max_value=1000)
    cursor = serializers.IntegerField(default=0, min_value=0, max_value=2**63 - 1, help_text="As given in `next`.")


class RecallInput(UserInput):
    message = AnyText(max_length=MAX_MESSAGE_LENGTH)
    recent_messages = RecentMessages(required=False, help_text="Oldest first. Read where the message says too little.")
    dry_run = serializers.BooleanField(required=False, help_text="Keep none of the vectors that are worked out.")


class ImportQuery(UserInput):
    dry_run = serializers.BooleanField(default=False, help_text="Report what would happen, and change nothing.")


@contextmanager
def locked(model: type[Owned], uuid: str, owner: UserKey) -> Iterator[Owned]:
    """Lock the user, and yield their preference or proposal with this id. Raises Unknown if there is none.

    Another user's id is as unknown as a wrong one.
    """
    with locked_user_if_known(owner) as user:
        yield owned(model, uuid, user)


def owned(model: type[Owned], uuid: str, user: ChatUser | None, *, field: str = "id") -> Owned:
    """The user's preference or proposal with this id. Raises Unknown, which names the field, if there is none."""
    rows: QuerySet[Any] = Preference.objects.holding() if model is Preference else model.objects.all()
    found: Owned | None = None
    with suppress(ValidationError):
        found = rows.filter(user=user, uuid=uuid).first() if user else None
    if not found:
        raise Unknown(field, f"This user has no {model._meta.verbose_name} with this id.")
    return found
