import json
from collections.abc import Iterator
from typing import Any

from django.core.management.base import CommandError, CommandParser
from tqdm import tqdm

from capabilities.engine.evaluate import judge, read_labelled, scores_json
from capabilities.models import Hint
from hintsite.core.management.base import HintsiteCommand

RATES = ("precision", "recall")


class Command(HintsiteCommand):
    help = "Score today's hints on labelled messages, and list the misses. It stores no user, event or cooldown."
    judges_messages = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="CSV or JSON Lines, with `message`, and `expect`: a hint's slug, or nothing")
        parser.add_argument("--json", action="store_true", help="print JSON instead of a table")
        for rate in RATES:
            parser.add_argument(f"--min-{rate}", type=float, metavar="SHARE", help=f"fail if the total {rate} is lower")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        minimums = {rate: least for rate in RATES if (least := options[f"min_{rate}"]) is not None}
        for rate, least in minimums.items():
            if not 0 <= least <= 1:
                raise CommandError(f"--min-{rate} must be from 0 to 1, such as 0.9.")
        labelled = read_labelled(self.read_table(file), set(Hint.objects.values_list("slug", flat=True)))
        scores = scores_json(judge(tqdm(labelled, "Judging", unit=" messages", disable=None, leave=False)))
        self.stdout.write(json.dumps(scores, indent=2) if options["json"] else "\n".join(_report_lines(scores)))
        total = scores["total"]
        if minimums and total["wanted"] and not total["shown"]:
            raise CommandError("No message got a hint, so there is no precision and no recall.")
        short = {rate: least for rate, least in minimums.items() if total[rate] is not None and total[rate] < least}
        if short:
            raise CommandError(" ".join(f"The {rate} is {total[rate]:.3f}, under {short[rate]}." for rate in short))


def _report_lines(scores: dict[str, Any]) -> Iterator[str]:
    rows = [*scores["hints"].items(), ("Total", scores["total"])]
    width = max(len(name) for name, _ in rows)
    yield " " * width + "".join(f"{title.capitalize():>11}" for title in scores["total"])
    for name, figures in rows:
        yield name.ljust(width) + "".join(f"{_format_figure(value):>11}" for value in figures.values())
    for slug, reach in scores["limited_to"].items():
        yield f"{slug} was judged as if for everyone. It goes to {reach}."
    yield f"\nMisses: {len(scores['misses']):,} of {scores['messages']:,} messages"
    for miss in scores["misses"]:
        why = f" ({miss['reason']})" if miss["expect"] else ""
        outcome = f"expected {miss['expect'] or 'no hint'}, got {miss['got'] or 'no hint'}{why}"
        yield f"line {miss['line']}: {outcome}: {miss['message'][:200]!r}"


def _format_figure(value: float | None) -> str:
    return "no data" if value is None else f"{value:.3f}" if isinstance(value, float) else f"{value:,}"
