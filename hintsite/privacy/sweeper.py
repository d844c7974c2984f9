"""The chores that the server does by itself."""

import logging
from collections.abc import Callable
from datetime import datetime

from django.db import InterfaceError, OperationalError, connection
from django.utils import timezone

from hintsite.core.install.defaults import first_time
from hintsite.core.install.secret import compare_secrets
from hintsite.core.models import Milestone
from hintsite.privacy.retention import sweep
from metrics.api.query import DEFAULT_DAYS
from metrics.counting import rollups
from metrics.counting.periods import Period
from preferences.saved import moves

logger = logging.getLogger(__name__)
SWEEP_SECONDS = 60

_ROLLED_UP = "rolled up:"


def sweep_for_ever() -> None:
    """Wipe what has expired from inside the server, since that promise cannot depend on someone's cron job."""
    while True:
        do_chores()
        connection.close()
        moves.unfinished.wait(SWEEP_SECONDS)
        moves.unfinished.clear()


def do_chores() -> None:
    """One that fails stops neither the others nor its own next try."""
    chores: list[Callable[[], object]] = [
        compare_secrets,
        lambda: sweep(timezone.now()),
        lambda: moves.carry_out(seconds=SWEEP_SECONDS),
        lambda: prepare_dashboard(timezone.now()),
    ]
    for chore in chores:
        try:
            chore()
        except (OperationalError, InterfaceError) as error:
            logger.warning("Housekeeping waits for the next sweep: %s", type(error).__name__)
            return
        except Exception:
            logger.exception("A chore failed, and is tried again at the next sweep.")


def prepare_dashboard(now: datetime) -> None:
    """Its default range, and the one before that it compares with.

    One worker of all servers does it each day. If that one dies, the dashboard's first visitor waits instead.
    """
    period = Period.ending(timezone.localdate(now), days=2 * DEFAULT_DAYS)
    today = f"{_ROLLED_UP}{timezone.localdate(now - rollups.IN_FLIGHT)}"
    if rollups.is_busy(period) and first_time(today):
        Milestone.objects.filter(name__startswith=_ROLLED_UP, name__lt=today).delete()
        try:
            rollups.count_ahead(period, now)
        except Exception:
            Milestone.objects.filter(name=today).delete()
            raise
