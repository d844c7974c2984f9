import json
from contextlib import nullcontext
from datetime import datetime
from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.utils import timezone
from tqdm import tqdm

from capabilities.models import Hint
from hintsite.core.management.base import HintsiteCommand
from hintsite.files import parse_time
from hintsite.simulation.replay.chat_log import LogLine, read_log
from hintsite.simulation.replay.player import check_recordable, play, throwaway_database
from hintsite.simulation.replay.summary import summarise
from metrics.api.serializers import MetricsSerializer
from metrics.counting.periods import Period
from metrics.measures.report import Report
from preferences.proposals.wipe import wipe_expired


class Command(HintsiteCommand):
    help = "Run a chat log through today's hints on the log's own clock, and report the metrics."
    judges_messages = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="JSON Lines or CSV: each line is a message request or an event, plus `at`")
        parser.add_argument("--record", action="store_true", help="keep the result; only before any hint event exists")
        parser.add_argument("--append", action="store_true", help="as --record, beside other events; new users only")
        parser.add_argument("--hints-only", action="store_true", help="ask no preference questions, as /hints/check")
        parser.add_argument("--as-of", metavar="TIME", help="the log is complete up to here; default: its last line")
        parser.add_argument("--json", action="store_true", help="print what GET /api/v1/metrics would return")

    def handle(self, *args: Any, file: str, record: bool, append: bool, hints_only: bool, **options: Any) -> None:
        entries = read_log(self.read_table(file), list(Hint.objects.all()))
        period = Period(timezone.localdate(entries[0].at), timezone.localdate(entries[-1].at))
        report = Report(period, _parse_as_of(options["as_of"], entries[-1]))
        if record := record or append:
            check_recordable(entries, timezone.now(), append=append)
        with nullcontext() if record else throwaway_database():
            with tqdm(entries, "Replaying", unit=" lines", disable=None, leave=False) as progress:
                play(progress, hints_only=hints_only)
            if record:
                wipe_expired(timezone.now())
            if options["json"]:
                self.stdout.write(json.dumps(MetricsSerializer(report).data, indent=2))
            else:
                self.stdout.write(f"{_heading(entries, period, recorded=record)}\n\n{summarise(report)}")


def _parse_as_of(typed: str | None, last: LogLine) -> datetime:
    """The time up to which the log is complete: --as-of, or else its last line's."""
    try:
        moment = parse_time(typed, zone=timezone.get_default_timezone()) if typed else last.at
    except ValueError as cause:
        raise CommandError(f"--as-of: {cause}") from None
    if moment < last.at:
        raise CommandError(f"--as-of: this is before the time on line {last.line}.")
    return moment


def _heading(entries: list[LogLine], period: Period, *, recorded: bool) -> str:
    events = sum(entry.is_event for entry in entries)
    outcome = "Recorded." if recorded else "Nothing was recorded."
    return f"{period}. Messages: {len(entries) - events:,}. Events: {events:,}. {outcome}"
