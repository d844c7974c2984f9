"""Running Node and npm."""

import subprocess

from tests.support.servers import ROOT

PACKAGE = ROOT / "client/typescript"
PIPED = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}


def run(*command, cwd, check=True):
    """The time limit only keeps a process that never ends from hanging the run."""
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", timeout=120)
    assert not (check and done.returncode), done.stdout + done.stderr
    return done
