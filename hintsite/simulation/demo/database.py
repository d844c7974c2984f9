"""Filling the demo's database, and its login."""

import secrets
from datetime import datetime, timedelta

from axes.utils import reset as lift_lockouts
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import transaction
from django.utils import timezone
from tqdm import trange

from capabilities.models import Hint
from hintsite.core.db.snapshot import Snapshot
from hintsite.core.install.defaults import first_time
from hintsite.core.models import ApiKey
from hintsite.simulation.demo.crowd import DAYS, Crowd
from metrics.dashboard.notes import mark_as_simulated, simulated_on
from metrics.guard import stop_annoying_texts
from preferences.proposals.wipe import wipe_expired


def start_afresh_if_stale() -> bool:
    """Empty the database if it was simulated on another day. Returns whether traffic must be simulated.

    An earlier day's would leave the newest part of every chart empty.
    """
    day = simulated_on()
    if day and day != timezone.localdate():
        call_command("flush", interactive=False, verbosity=0)
    return day != timezone.localdate()


@transaction.atomic
def simulate(users: int, now: datetime) -> None:
    """Fill the database with `DAYS` days of traffic from this many made-up users."""
    # The shipped hints must be older than the story's edits to them.
    Hint.history.update(history_date=now - timedelta(days=2 * DAYS))
    crowd = Crowd(users, end=now)
    for day in trange(DAYS, desc="Simulating", unit=" days", disable=None, leave=False):
        crowd.live_through(day)
        if day % 3 == 2 and stop_annoying_texts(crowd.now):
            Snapshot.expire_all()
    wipe_expired(now)
    mark_as_simulated(timezone.localdate(now))


@transaction.atomic
def new_credentials() -> tuple[str, str]:
    """Set and return a new password for `admin`, and a new API key. Only hashes are kept, so each run needs them."""
    first_time("first run")  # Or `serve` would print credentials of its own.
    admin, _ = User.objects.update_or_create(
        username="admin", defaults={"is_active": True, "is_staff": True, "is_superuser": True}
    )
    admin.set_password(password := secrets.token_hex(12))
    admin.save()
    lift_lockouts()
    ApiKey.objects.filter(name="demo").delete()
    return password, ApiKey(name="demo").issue()
