import json
from typing import Any

from django.core.management.base import CommandParser

from hintsite.core.management.base import HintsiteCommand
from hintsite.core.management.pipes import quiet_if_cut_off
from hintsite.core.refusals import Refusal
from metrics.api.query import EARLIEST, LATEST, MetricsQuery
from metrics.warehouse import event_records


class Command(HintsiteCommand):
    help = "Print hint events as JSON Lines, oldest first. They hold no words of a user's."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--from", metavar="DAY", help="the first day in TIME_ZONE, such as 2026-01-01")
        parser.add_argument("--to", metavar="DAY", help="the last day, which is included")

    @quiet_if_cut_off()
    def handle(self, *args: Any, **options: Any) -> None:
        days = MetricsQuery.parse({name: options[name] for name in ("from", "to")})
        first, last = days.get("from", EARLIEST), days.get("to", LATEST)
        if first > last:
            raise Refusal("from", f"The range starts on {first}, after its last day, {last}.")
        for record in event_records(first, last):
            self.stdout.write(json.dumps(record))
