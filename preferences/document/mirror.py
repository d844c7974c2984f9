"""A one-way copy of each user's preferences.json under HINTSITE_PREFERENCES_DIR."""

import hashlib
import logging
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from django.conf import settings
from django.db import DatabaseError, InterfaceError, transaction
from django.db.models import Q
from django.utils import timezone

from hintsite.core.install.migrate import file_lock
from hintsite.core.models import ChatUser
from hintsite.core.refusals import Refusal
from preferences.document.holdings import Holdings
from preferences.document.writer import as_file, export_document

logger = logging.getLogger(__name__)

FILE_NAME = "preferences.json"
_WRITTEN = ".written"


class FolderNotDeleted(Refusal):
    status = 503
    code = "unavailable"


def folder_name(user_id: str) -> str:
    """The name of a user's folder.

    Recognisable, yet free of separators and distinct even where the file system ignores case.
    """
    readable = re.sub(r"[^A-Za-z0-9]+", "_", user_id)[:40]
    return f"{readable}-{_digest(user_id.encode())[:20]}"


def update_after_commit(user: ChatUser) -> None:
    """Rewrite the user's file once the transaction commits, if mirroring is on."""
    if settings.HINTSITE_PREFERENCES_DIR and not user.playground:
        transaction.on_commit(lambda: _rewrite_file(user))


def remove(user_id: str) -> None:
    """Delete the user's folder, with any files that were set aside."""
    if not settings.HINTSITE_PREFERENCES_DIR:
        return
    try:
        with _locked_folder(user_id) as folder:
            if folder.exists():
                shutil.rmtree(folder)
    except OSError as error:
        cause = error.strerror or "it is a link"
        raise FolderNotDeleted(
            None, f"The user's folder in HINTSITE_PREFERENCES_DIR was not deleted: {cause}. Erase the user again."
        ) from None


def rewrite_all() -> None:
    """Bring every file up to date, after the whole database was replaced."""
    if not settings.HINTSITE_PREFERENCES_DIR:
        return
    for written in settings.HINTSITE_PREFERENCES_DIR.glob(f"*/{_WRITTEN}"):
        with suppress(OSError):  # The file may be gone already.
            if _digest((file := written.with_name(FILE_NAME)).read_bytes()).encode() == written.read_bytes():
                file.unlink()
    holders = ChatUser.objects.filter(Q(preferences__isnull=False) | Q(keptfields__isnull=False), playground=False)
    for user in holders.distinct().iterator():
        _rewrite_file(user)


def _rewrite_file(user: ChatUser) -> None:
    """Write the user's file from the database. A failure is logged, not raised."""
    try:
        # Reading inside the lock means that the last writer writes the latest state.
        with _locked_folder(user.external_id) as folder:
            if (held := Holdings.of(user.key)).user == user:
                _write(folder, as_file(export_document(held)))
    except (OSError, DatabaseError, InterfaceError) as error:
        # The change is committed, so the request succeeded; the next change writes the whole file again.
        cause = error.strerror if isinstance(error, OSError) else "the database is away"
        logger.error("Could not write the preferences file of %s: %s", user, cause)


@contextmanager
def _locked_folder(user_id: str) -> Iterator[Path]:
    """Take the file lock for a user's folder, and yield its path.

    Users share 256 locks. With one, all would wait for a large user, and one each would outlive erasure.
    """
    root = settings.HINTSITE_PREFERENCES_DIR
    assert root is not None
    root.mkdir(mode=0o700, parents=True, exist_ok=True)
    with file_lock(root / f".lock-{_digest(user_id.encode())[:2]}"):
        yield root / folder_name(user_id)


def _write(folder: Path, content: bytes) -> None:
    """Write preferences.json, first setting aside a copy if someone else has edited it."""
    folder.mkdir(exist_ok=True)
    target, written = folder / FILE_NAME, folder / _WRITTEN
    last_digest = written.read_bytes() if written.exists() else b""
    if target.exists() and _digest(target.read_bytes()).encode() != last_digest:
        shutil.copy2(target, folder / f"preferences.changed-{timezone.now():%Y%m%dT%H%M%S}-{uuid4().hex[:8]}.json")
    _write_atomically(target, content)
    _write_atomically(written, _digest(content).encode())


def _write_atomically(path: Path, content: bytes) -> None:
    draft = path.with_name(".draft")
    with draft.open("wb") as handle:
        handle.write(content)
        handle.flush()
        os.fsync(handle.fileno())
    draft.replace(path)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
