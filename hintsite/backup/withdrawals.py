"""What a restore must not undo: erasing a user, turning hints or questions off, and revoking a key."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from hintsite.backup.tables import batches
from hintsite.core.install.secret import mark_of
from hintsite.core.models import ApiKey, ChatUser, Erasure, MergedId, Receipt, UserKey
from hintsite.privacy.erasure import erase

_NOTE_OPT_OUTS = """
    CREATE TEMPORARY TABLE opt_outs AS SELECT external_id, playground, opted_out, questions_off
    FROM core_chatuser LEFT JOIN preferences_conversation ON user_id = id WHERE opted_out OR questions_off
"""
# It also adds the users whom the backup lacks. Without a WHERE, SQLite would read the ON as a join's.
_TURN_HINTS_OFF = """
    INSERT INTO core_chatuser (external_id, playground, opted_out)
    SELECT external_id, playground, opted_out FROM opt_outs WHERE true
    ON CONFLICT (external_id, playground) DO UPDATE SET opted_out = true WHERE excluded.opted_out
"""
_TURN_QUESTIONS_OFF = """
    INSERT INTO preferences_conversation (user_id, recent_starts, questions_off)
    SELECT id, '[]', true FROM opt_outs JOIN core_chatuser USING (external_id, playground) WHERE questions_off
    ON CONFLICT (user_id) DO UPDATE SET questions_off = true, waiting_need_ids = NULL
"""


@contextmanager
def keeping_erasures(report: dict[str, Any], *, lost_secret: bool) -> Iterator[None]:
    """After the block has loaded a backup, erase again the users who were erased since it was made."""
    with connection.cursor() as cursor:
        cursor.execute("CREATE TEMPORARY TABLE erased_since AS SELECT * FROM core_erasure")
        yield
        cursor.execute("DELETE FROM erased_since WHERE EXISTS (SELECT 1 FROM core_erasure WHERE id = erased_since.id)")
        cursor.execute("INSERT INTO core_erasure SELECT * FROM erased_since")
        cursor.execute("SELECT digest, secret_mark FROM erased_since")
        marks = dict(erasures := cursor.fetchall())
        cursor.execute("DROP TABLE erased_since")
    secrets = {mark_of(secret): secret for secret in (settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS)}
    if (unreadable := sum(mark not in secrets for mark in marks.values())) and not lost_secret:
        raise CommandError(
            f"Users who were erased under another SECRET_KEY could come back ({unreadable}), so nothing was changed. "
            "Add that secret to SECRET_KEY_FALLBACKS. If it is lost, pass --lost-secret and erase them again."
        )
    suspects = {
        user_id: digest
        for mark in secrets.keys() & marks.values()
        for user_id in _user_ids()
        if (digest := Erasure.digest_of(user_id, secrets[mark])) in marks
    }
    # A guest who was merged before the backup is erased with their user. Whoever has that id in it came later.
    guests = MergedId.objects.values_list("user__external_id", "digest").iterator()
    left = Counter(digest for digest, _ in erasures) - Counter(digest for owner, digest in guests if owner in suspects)
    to_erase = [user_id for user_id, digest in suspects.items() if digest in left]
    report["Users erased again"] = sum(erase(UserKey(user_id), record=False) for user_id in to_erase)


def _user_ids() -> Iterator[str]:
    for model in (ChatUser, Receipt):  # A receipt may be all that is held about someone.
        yield from (user_id for batch in batches(model, "external_id") for _, user_id in batch)


@contextmanager
def keeping_opt_outs() -> Iterator[None]:
    """After the block has loaded a backup, turn hints and questions off again for those who had them off before it."""
    with connection.cursor() as cursor:
        cursor.execute(_NOTE_OPT_OUTS)
        yield
        for statement in (_TURN_HINTS_OFF, _TURN_QUESTIONS_OFF, "DROP TABLE opt_outs"):
            cursor.execute(statement)


@contextmanager
def keeping_revocations() -> Iterator[None]:
    """After the block has loaded a backup, revoke again the keys that were revoked before it.

    One that the backup lacks is added, so that it also stays revoked if a later backup is restored.
    """
    revoked = list(ApiKey.objects.exclude(revoked_at=None))
    yield
    for key in revoked:
        if not ApiKey.objects.filter(digest=key.digest).update(revoked_at=key.revoked_at):
            key.pk = None
            key.save_base(raw=True)  # As for a fixture, which keeps `created_at`.
