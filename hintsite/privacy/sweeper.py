"""The chores that the server does by itself."""

import logging
import time
from collections.abc import Callable
from datetime import datetime

from django.db import InterfaceError, OperationalError, connection
from django.utils import timezone

from hintsite.core.db import traces
from hintsite.core.install.defaults import first_time
from hintsite.core.install.secret import compare_secrets
from hintsite.core.models import Milestone
from hintsite.privacy.retention import sweep
from metrics.api.query import DEFAULT_DAYS
from metrics.counting import recent, rollups
from metrics.counting.periods import Period
from metrics.guard import stop_annoying_texts
from metrics.measures.report import Report
from preferences.saved import moves

logger = logging.getLogger(__name__)
SWEEP_SECONDS = 60
_MOVING_SECONDS = 10  # At a time, so that the guard is not kept waiting.

_ROLLED_UP, _REWRITTEN = "rolled up:", "rewritten:"


def sweep_for_ever() -> None:
    """Do the chores every minute, inside the server, since wiping cannot depend on someone's cron job."""
    while True:
        do_chores()
        connection.close()
        moves.unfinished.wait(SWEEP_SECONDS)
        moves.unfinished.clear()


def do_chores() -> None:
    """Check the secret key, run the guard, sweep, finish renames and prepare the dashboard. A failure is logged."""
    chores: list[Callable[[], object]] = [
        compare_secrets,
        lambda: stop_annoying_texts(timezone.now()),
        lambda: sweep(timezone.now()),
        _go_on_with_renames,
        lambda: prepare_dashboard(timezone.now()),
        lambda: refresh_default_view(timezone.now()),
    ]
    for chore in chores:
        try:
            chore()
        except (OperationalError, InterfaceError) as error:
            logger.warning("Housekeeping waits for the next sweep: %s", type(error).__name__)
            return
        except Exception:
            logger.exception("A chore failed, and is tried again at the next sweep.")


def rewrite_for_ever() -> None:
    """Every hour, clear the last traces of deleted rows from a SQLite file."""
    while connection.vendor == "sqlite":
        time.sleep(3600)
        try:
            rewrite_small_file(timezone.now())
        except OperationalError as error:
            logger.warning("Rewriting the database file waits for the next hour: %s", error)


def rewrite_small_file(now: datetime) -> None:
    """Rewrite the SQLite file, unless another worker has in this hour. A large one is left to `prune`."""
    this_hour = f"{_REWRITTEN}{now:%Y-%m-%dT%H}"
    if traces.is_small_file() and first_time(this_hour):
        Milestone.objects.filter(name__startswith=_REWRITTEN, name__lt=this_hour).delete()
        traces.rewrite_file()


def _go_on_with_renames() -> None:
    if not moves.carry_out(seconds=_MOVING_SECONDS):
        moves.unfinished.set()


def prepare_dashboard(now: datetime) -> None:
    """Once a day, store the roll-ups for the dashboard's default range and for the one before.

    One worker of all servers does it. If that one dies, the dashboard's first visitor waits instead.
    """
    period = Period.until(now, days=2 * DEFAULT_DAYS)
    today = f"{_ROLLED_UP}{timezone.localdate(now - rollups.IN_FLIGHT)}"
    if rollups.is_busy(period) and first_time(today):
        Milestone.objects.filter(name__startswith=_ROLLED_UP, name__lt=today).delete()
        try:
            rollups.count_ahead(period, now)
        except Exception:
            Milestone.objects.filter(name=today).delete()
            raise


def refresh_default_view(now: datetime) -> None:
    """With very many events, count the dashboard's default view again before what is stored gets too old."""
    if recent.is_huge():
        report = Report(Period.until(now, days=DEFAULT_DAYS), now, max_age=recent.MAX_AGE / 2)
        logger.debug("Counted %s and %s showings.", report.total.hints_shown, report.previous.total.hints_shown)
