"""Where one server's workers keep their counts, for prometheus-client's multiprocess mode."""

import hashlib
import os
import shutil
import socket
import sys
import tempfile
from itertools import count
from pathlib import Path

from django.core.files import locks

FOLDER_SETTING = "PROMETHEUS_MULTIPROC_DIR"
MIN_FREE_BYTES = 1024 * 1024


class Slot:
    """A numbered set of counter files, which one worker locks for itself.

    The next worker counts on in them, where files named by pid would pile up.
    """

    def __init__(self) -> None:
        self.folder = Path(os.environ.get(FOLDER_SETTING) or _folder_of_this_server())
        self.folder.mkdir(parents=True, exist_ok=True)
        if shutil.disk_usage(self.folder).free < MIN_FREE_BYTES:  # Writing to a mapped file would kill the worker.
            raise OSError(f"{self.folder} is full")
        for number in count():
            self.name = f"hintsite{number}"
            self._file = (self.folder / f"counter_{self.name}.db").open("ab")
            if locks.lock(self._file, locks.LOCK_EX | locks.LOCK_NB):
                break
            self._file.close()

    @property
    def was_deleted(self) -> bool:
        """Whether the files were deleted, as by a cleaner of temporary files."""
        return os.fstat(self._file.fileno()).st_nlink == 0


def _folder_of_this_server() -> Path:
    """The temporary folder that this server's workers share. Those of ended servers are deleted.

    A server's workers have one parent and one command line, however they were started.
    """
    if os.name != "posix":
        raise OSError("this system cannot tell which workers belong together")
    servers = _private_folder(Path(tempfile.gettempdir()) / f"hintsite-counts-{os.getuid()}")
    for folder in servers.iterdir():
        parent = folder.name.partition("-")[0]
        if parent.isdecimal() and not _is_running(int(parent)):
            shutil.rmtree(folder, ignore_errors=True)
    command = hashlib.sha256(ascii([socket.gethostname(), sys.argv]).encode()).hexdigest()
    return servers / f"{os.getppid()}-{command[:12]}"


def _private_folder(folder: Path) -> Path:
    """Create the folder for this user alone, and refuse one that belongs to another."""
    folder.mkdir(mode=0o700, exist_ok=True)
    if folder.lstat().st_uid != os.getuid():
        raise PermissionError(f"{folder} belongs to another user")
    return folder


def _is_running(pid: int) -> bool:
    try:
        os.getpgid(pid)
    except ProcessLookupError:
        return False
    except PermissionError:
        pass
    return True
