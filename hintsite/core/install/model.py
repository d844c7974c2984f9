"""Getting the sentence model while the server runs, if the start had to go without it."""

import logging
from time import sleep

from hintsite.core.db.snapshot import Snapshot
from hintsite.language import encoder

logger = logging.getLogger(__name__)

FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 5, 600


def fetch_missing_model() -> None:
    """Keep trying until the model is loaded, and then have hints and the distress check fitted with it."""
    pause = FIRST_PAUSE_SECONDS
    while encoder.current() is None:
        sleep(pause)
        pause = min(2 * pause, LONGEST_PAUSE_SECONDS)
        if encoder.try_again():
            Snapshot.rebuild_all()
            logger.warning("The sentence model is now loaded.")
