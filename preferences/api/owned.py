"""Looking up an object for its owner. Another user's id is as unknown as a wrong one."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from django.core.exceptions import ValidationError

from hintsite.core.db.locking import locked_user_if_known
from hintsite.core.models import UserKey
from hintsite.core.refusals import Unknown
from preferences.models import Preference, Proposal

Owned = TypeVar("Owned", Preference, Proposal)


@contextmanager
def locked(model: type[Owned], uuid: str, owner: UserKey) -> Iterator[Owned]:
    with locked_user_if_known(owner) as user:
        found = None
        with suppress(ValidationError):
            found = user and model.objects.filter(user=user, uuid=uuid).first()
        if not found:
            raise Unknown("id", f"This user has no {model._meta.verbose_name} with this id.")
        yield found
