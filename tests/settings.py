"""The product's settings, kept away from a developer's own data."""

import atexit
import os
import shutil
import sys
import tempfile

_folder = tempfile.mkdtemp(prefix="hintsite-test-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)

# Set before .env is read, so that only the environment itself can point the tests at a database.
ISOLATED = {
    "HINTSITE_PREFERENCES_DIR": "",
    "HINTSITE_RETENTION_DAYS": "",
    "HINTSITE_BEHIND_TLS_PROXY": "false",
    "TIME_ZONE": "",
    "DEBUG": "false",
}
os.environ.update(ISOLATED, HINTSITE_DATA_DIR=_folder)
os.environ.setdefault("DATABASE_URL", "")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As in the product. Idle BLAS threads spin on the other cores.

# Container images often turn this off, and then each of the hundreds of processes here compiles the project again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

from hintsite.settings import *  # noqa: E402, F403
from hintsite.settings import DATABASES  # noqa: E402

if not os.environ["DATABASE_URL"]:
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
