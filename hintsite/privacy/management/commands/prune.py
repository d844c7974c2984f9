from typing import Any

from django.db import transaction
from django.utils import timezone

from hintsite.core.db import traces
from hintsite.core.management.base import HintsiteCommand
from hintsite.privacy.retention import prune


class Command(HintsiteCommand):
    help = "Delete hint events and proposals older than HINTSITE_RETENTION_DAYS. Cooldowns, mutes and opt-outs stay."

    def handle(self, *args: Any, **options: Any) -> None:
        for what, count in prune(timezone.now()).items():
            self.stdout.write(f"{what}: {count}")
        transaction.on_commit(traces.rewrite_file)  # SQLite cannot do it inside a caller's transaction.
