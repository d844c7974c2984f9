"""A PostgreSQL server and a PgBouncer of a test's own, which it may stop, freeze or restart."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg

from tests.support.servers import free_port, required_tool, wait_until

_FOLDERS = [
    *sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True),
    "/usr/sbin",
    *os.get_exec_path(),
]
_OWNER = "postgres" if os.geteuid() == 0 else None  # Neither program runs as root.


def _tool(name):
    return required_tool(name, path=os.pathsep.join(_FOLDERS))


def _answers(url):
    with suppress(psycopg.OperationalError), psycopg.connect(url, connect_timeout=2):
        return True


class Postgres:
    """It is empty, or a `copy_of` another that is stopped. Only a loss of power would show that it does not `fsync`."""

    def __init__(self, *, inside=None, copy_of=None, fsync=True):
        self._inside, self._original, self._fsync = inside, copy_of, fsync

    def __enter__(self):
        initdb, self.port = _tool("initdb"), free_port()
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"
        self.folder = Path(tempfile.mkdtemp(prefix="hintsite-postgres-", dir=self._inside))
        if _OWNER:
            shutil.chown(self.folder, _OWNER)
        if self._original:
            create = ["cp", "-Rp", self._original.folder / "data"]
        else:
            create = [initdb, "--auth=trust", "--username=postgres", "--encoding=UTF8", "--no-locale", "--no-sync"]
        assert self._launch(*create, "data").wait() == 0, (self.folder / "log").read_text()
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def _launch(self, *command):
        with (self.folder / "log").open("a") as log:
            return subprocess.Popen(command, cwd=self.folder, user=_OWNER, stdout=log, stderr=log)

    def start(self):
        address = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        self.process = self._launch(_tool("postgres"), "-D", "data", *address, f"--fsync={self._fsync}")
        wait_until(lambda: _answers(self.url))

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        self.process.wait()

    def execute(self, script, *, url=None):
        """Returns the rows of a query."""
        with psycopg.connect(url or self.url, autocommit=True) as connection:
            cursor = connection.execute(script)
            return cursor.fetchall() if cursor.description else None

    @contextmanager
    def stopped(self):
        self.stop()
        try:
            yield
        finally:
            self.start()

    @contextmanager
    def frozen(self):
        """Connections stay open and nothing answers, as when the machine hangs."""
        self.process.send_signal(signal.SIGSTOP)  # First, so that it starts no backend that the list would miss.
        os.waitpid(self.process.pid, os.WUNTRACED)
        pids = [self.process.pid, *map(int, subprocess.check_output(["pgrep", "-P", str(self.process.pid)]).split())]
        _signal(pids, signal.SIGSTOP)
        try:
            yield
        finally:
            _signal(pids, signal.SIGCONT)

    @contextmanager
    def behind_pgbouncer(self, *, size=4):
        """The URL of a PgBouncer in transaction mode."""
        port = free_port()
        url = f"postgres://postgres@127.0.0.1:{port}/postgres"
        (self.folder / "users.txt").write_text('"postgres" ""\n')
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\npostgres = host=127.0.0.1 port={self.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = trust\nauth_file = users.txt\n"
            f"pool_mode = transaction\ndefault_pool_size = {size}\nserver_round_robin = 1\nserver_login_retry = 1\n"
        )
        process = self._launch(_tool("pgbouncer"), "pgbouncer.ini")
        try:
            wait_until(lambda: _answers(url))
            yield url
        finally:
            process.kill()
            process.wait()


def _signal(pids, number):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, number)


if __name__ == "__main__":  # Run a command with DATABASE_URL set to a throwaway server.
    with Postgres(fsync=False) as postgres:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": postgres.url}))
