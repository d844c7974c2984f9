"""Users' rows follow a renamed category or key, one user's lock at a time. What is interrupted is taken up again."""

import threading
from collections.abc import Callable
from datetime import timedelta
from time import monotonic, sleep
from typing import Any

from django.db.models import Q, QuerySet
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
    """Move users' rows to renamed categories and keys, for up to `seconds`. Returns whether all were moved.

    Moves go in order, since one may take the name that another left.
    """
    deadline = monotonic() + seconds
    moves = list(Move.objects.all())
    if moves:
        live_reader.refresh()  # The mirror's layout depends on which keys take one value.
    for move in moves:
        is_last_pass = move != moves[-1] or timezone.now() - move.created_at > SETTLING or _is_name_reused(move)
        if not move.has_started:
            if not _for_each_user(_owners_of(_already_there(move)), _mark_own_names, move, deadline):
                return False
            Move.objects.filter(pk=move.pk).update(has_started=True)
            move.has_started = True
        if not _for_each_user(_users_to_move(move), _move_rows, move, deadline):
            return False
        if is_last_pass:
            move.delete()
    return True


def _for_each_user(owners: set[UserKey], step: Callable[[ChatUser, Move], None], move: Move, deadline: float) -> bool:
    """Take one step of a move for each user, under their lock. Returns False if the time ran out."""
    for owner in owners:
        if monotonic() > deadline:
            unfinished.set()
            return False
        with locked_user_if_known(owner) as user:
            if not Move.objects.filter(pk=move.pk, has_started=move.has_started).exists():
                break  # Another worker finished this step.
            if user:
                step(user, move)
        sleep(BREATH_SECONDS)
    return True


def _already_there(move: Move) -> QuerySet[Preference]:
    """The preferences that users had filed under the new name before staff took it."""
    return _preferences_that_follow(move).filter(**move.destination, created_at__lte=move.created_at)


def _mark_own_names(user: ChatUser, move: Move) -> None:
    """Mark what the user already had under the new name, so that a later rename leaves it there."""
    own_name = Preference.OwnName.KEY if move.key else Preference.OwnName.CATEGORY
    _already_there(move).filter(user=user).update(own_name=own_name)


def _marks_that_follow(move: Move) -> list[str]:
    """The values of `own_name` that this kind of move takes along. A key of the user's own follows its category."""
    return [""] if move.key else ["", Preference.OwnName.KEY]


def _preferences_that_follow(move: Move) -> QuerySet[Preference]:
    """The preferences that this kind of move may take along, whatever their category."""
    return Preference.objects.filter(own_name__in=_marks_that_follow(move))


def _history_to_move(move: Move) -> QuerySet[PreferenceChange]:
    """The history rows that still have the old name and should get the new one."""
    follows = Q(preference__own_name__in=_marks_that_follow(move)) | ~Q(preference__category=move.category)
    return PreferenceChange.objects.filter(follows, **move.origin)


def _is_name_reused(move: Move) -> bool:
    """Whether staff have given the old name to another category or key."""
    if move.key:
        return CategoryKey.objects.filter(category__slug=move.category, name=move.key).exists()
    return Category.objects.filter(slug=move.category).exists()


def _users_to_move(move: Move) -> set[UserKey]:
    """The users who have a preference, a proposal or history under the old name."""
    proposals = Q(**move.origin) if move.key else Q(**move.origin) | Q(reported_category=move.category)
    return (
        _owners_of(_preferences_that_follow(move).filter(**move.origin))
        | _owners_of(Proposal.objects.filter(proposals))
        | _owners_of(_history_to_move(move), user="preference__user")
    )


def _owners_of(rows: QuerySet[Any], user: str = "user") -> set[UserKey]:
    return {UserKey(*owner) for owner in rows.order_by().values_list(f"{user}__external_id", f"{user}__playground")}


def _move_rows(user: ChatUser, move: Move) -> None:
    """Give one user's rows the new name, merging any preferences that become the same."""
    now = timezone.now()
    save.forget_ended(user, now)
    leaving = _preferences_that_follow(move).filter(user=user, **move.origin)
    for preference in leaving:
        arriving = {name: getattr(preference, name) for name in EDITABLE_FIELDS} | move.destination
        if twin := user.preferences.filter(**arriving).first():
            weaker, stronger = sorted([preference, twin], key=_rank_to_keep)
            save.replace([weaker], stronger, now)
    leaving.update(**move.destination, vector=None)  # It was made from the names too.
    _history_to_move(move).filter(preference__user=user).update(**move.destination)
    counted = user.proposals.filter(reported_category=move.category, **({"key": move.key} if move.key else {}))
    counted.update(reported_category=move.new_category)
    user.proposals.filter(**move.origin).update(**move.destination)
    mirror.update_after_commit(user)


def _rank_to_keep(preference: Preference) -> tuple[object, ...]:
    """Which of two that become the same is kept: an allergy, a need, a style, one that holds for good, the newer."""
    is_need = preference.kind == Kind.NEED
    kind = is_need and preference.is_allergy, is_need, preference.kind == Kind.STYLE
    return *kind, preference.ends_at is None, preference.updated_at
