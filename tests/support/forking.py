"""Starting a `hintsite` command in a fork of a process that has already loaded the models, which saves seconds."""

import multiprocessing
import os
import subprocess
import sys

_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload(["tests.support.preloaded"])


class Fork:
    """The command, leading a new process group. It offers as much of `subprocess.Popen` as the tests use."""

    def __init__(self, arguments, *, env, log, patient=False):
        started, tell = _context.Pipe(duplex=False)
        self._process = _context.Process(target=_run, args=(arguments, dict(env), log, patient, tell))
        self._process.start()
        tell.close()
        started.recv()  # From here on, killing the group kills it.
        self.pid, self.terminate = self._process.pid, self._process.terminate

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired("hintsite", timeout)
        return self.poll()


def _run(arguments, env, log, patient, tell):
    os.setsid()
    with log.open("a") as output:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(output.fileno(), stream.fileno())
    tell.send("started")
    os.environ.clear()
    os.environ.update(env)
    sys.argv = arguments

    from hintsite.cli import main
    from hintsite.core.db import outage

    if patient:
        outage.TIMEOUT_SECONDS = 20
    main()
