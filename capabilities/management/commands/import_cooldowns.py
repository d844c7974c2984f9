from typing import Any

from django.core.management.base import CommandParser
from django.utils import timezone

from capabilities.models import Hint
from capabilities.transfer.cooldown_staging import import_cooldowns
from capabilities.transfer.cooldowns import read_cooldowns
from hintsite.core.management.base import HintsiteCommand


class Command(HintsiteCommand):
    help = "Import a capability_hint_cooldowns table, so that moving here re-hints nobody."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="CSV with the columns user_id, capability and last_shown_at")
        parser.add_argument("--exact-ids", action="store_true", help="Accept ids that look altered, such as 1001.0")

    def handle(self, *args: Any, file: str, exact_ids: bool, **options: Any) -> None:
        last_shown = read_cooldowns(self.read_table(file), timezone.now(), exact_ids=exact_ids)
        changed = import_cooldowns(last_shown)
        total = sum(map(len, last_shown.values()))
        self.stdout.write(f"Cooldowns imported: {changed}. Already up to date: {total - changed}.")
        capabilities = {capability for seen in last_shown.values() for capability in seen}
        for capability in sorted(capabilities - set(Hint.objects.values_list("slug", flat=True))):
            self.stderr.write(f"No hint has the slug {capability!r} yet. Its cooldowns apply once one does.")
