"""The chores that the server does by itself."""

import logging
import threading
from datetime import datetime

from django.db import DatabaseError, InterfaceError, connection
from django.utils import timezone

from hintsite.privacy.retention import sweep
from metrics.api.query import DEFAULT_DAYS
from metrics.counting import rollups
from metrics.counting.periods import Period
from preferences.saved import moves

logger = logging.getLogger(__name__)
SWEEP_SECONDS = 60


def prepare_dashboard(now: datetime) -> None:
    """Its default range, and the one before that it compares with."""
    rollups.count_ahead(Period.ending(timezone.localdate(now), days=2 * DEFAULT_DAYS), now)


def start_sweeping() -> None:
    """Wipe what has expired from inside the server, since that promise cannot depend on someone's cron job."""
    threading.Thread(target=_sweep_for_ever, name="sweeper", daemon=True).start()


def _sweep_for_ever() -> None:
    prepared_on = None
    while True:
        try:
            sweep(now := timezone.now())
            moves.carry_out(seconds=SWEEP_SECONDS)
            if prepared_on != (today := timezone.localdate(now - rollups.IN_FLIGHT)):
                prepare_dashboard(now)
                prepared_on = today
        except (DatabaseError, InterfaceError) as error:
            logger.warning("Housekeeping waits for the next sweep: %s", type(error).__name__)
        finally:
            connection.close()
        moves.unfinished.wait(SWEEP_SECONDS)
        moves.unfinished.clear()
