from typing import Any

from django.utils import timezone

from hintsite.core.management.base import HintsiteCommand
from hintsite.privacy.retention import prune


class Command(HintsiteCommand):
    help = "Delete hint events and proposals older than HINTSITE_RETENTION_DAYS. Cooldowns, mutes and opt-outs stay."

    def handle(self, *args: Any, **options: Any) -> None:
        for what, count in prune(timezone.now()).items():
            self.stdout.write(f"{what}: {count}")
