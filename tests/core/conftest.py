import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.postgres import Postgres


@pytest.fixture
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture
def small_disk():
    with tempfile.TemporaryDirectory() as folder:
        if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=128m", "none", folder], capture_output=True).returncode:
            pytest.skip("this user may not mount a disk")
        yield Path(folder)
        subprocess.run(["umount", "--lazy", folder], check=True)
