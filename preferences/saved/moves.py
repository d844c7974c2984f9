"""Users' rows follow a renamed category or key, one user's lock at a time. What is interrupted is taken up again."""

import threading
from datetime import timedelta
from time import monotonic, sleep

from django.utils import timezone

from hintsite.core.db.locking import locked_user_if_known
from hintsite.core.models import ChatUser, UserKey
from preferences.document import mirror
from preferences.models import Category, CategoryKey, Kind, Move, Preference, PreferenceChange, Proposal
from preferences.models.content import EDITABLE_FIELDS
from preferences.saved import save
from preferences.vocabulary import live_reader

# Other workers go on filing under the old name until they have read the new one.
SETTLING = timedelta(seconds=10)
BREATH_SECONDS = 0.002  # Lets a waiting message have SQLite's one write lock.

unfinished = threading.Event()  # Wakes the sweeper.


def carry_out(*, seconds: float) -> bool:
    """Returns whether every row has followed. Moves go in order, since one may take the name that another left."""
    deadline = monotonic() + seconds
    moves = list(Move.objects.all())
    if moves:
        live_reader.refresh()  # The mirror's layout depends on which keys take one value.
    for move in moves:
        is_last_pass = move != moves[-1] or timezone.now() - move.created_at > SETTLING or _is_name_reused(move)
        for owner in _owners(move):
            if monotonic() > deadline:
                unfinished.set()
                return False
            with locked_user_if_known(owner) as user:
                if not Move.objects.filter(pk=move.pk).exists():  # Another worker finished it.
                    break
                if user:
                    _move_rows(user, move)
            sleep(BREATH_SECONDS)
        if is_last_pass:
            move.delete()
    return True


def _is_name_reused(move: Move) -> bool:
    if move.key:
        return CategoryKey.objects.filter(category__slug=move.category, name=move.key).exists()
    return Category.objects.filter(slug=move.category).exists()


def _owners(move: Move) -> set[UserKey]:
    ids = ("user__external_id", "user__playground")
    found = [
        Preference.objects.filter(**move.origin).values_list(*ids),
        Proposal.objects.filter(**move.origin).values_list(*ids),
        PreferenceChange.objects.filter(**move.origin).values_list(*(f"preference__{name}" for name in ids)),
    ]
    if not move.key:
        found.append(Proposal.objects.filter(reported_category=move.category).values_list(*ids))
    return {UserKey(*owner) for rows in found for owner in rows.order_by()}


def _move_rows(user: ChatUser, move: Move) -> None:
    now = timezone.now()
    save.forget_ended(user, now)
    for preference in user.preferences.filter(**move.origin):
        arriving = {name: getattr(preference, name) for name in EDITABLE_FIELDS} | move.destination
        if twin := user.preferences.filter(**arriving).first():
            weaker, stronger = sorted([preference, twin], key=_weight)
            save.replace([weaker], stronger, now)
    user.preferences.filter(**move.origin).update(**move.destination, vector=None)  # It was made from the names too.
    PreferenceChange.objects.filter(preference__user=user, **move.origin).update(**move.destination)
    counted = user.proposals.filter(reported_category=move.category, **({"key": move.key} if move.key else {}))
    counted.update(reported_category=move.new_category)
    user.proposals.filter(**move.origin).update(**move.destination)
    mirror.update_after_commit(user)


def _weight(preference: Preference) -> tuple[object, ...]:
    """Of two that become the same, a need stays before a taste, then one that holds for good, then the newer."""
    return preference.kind != Kind.TASTE, preference.ends_at is None, preference.updated_at
