"""A report as text for a terminal."""

from collections.abc import Iterator, Sequence

from metrics.measures.rates import MEASURES, NO_DATA, Rate, Tally, interval, percent, points
from metrics.measures.report import Capability, Report


def summarise(report: Report) -> str:
    header = ["", "Relevant", "Shown", *(measure.title for measure in MEASURES)]
    rows = [_row(each.slug, each.tally) for each in report.capabilities]
    return "\n".join([*_aligned([header, *rows, _row("Total", report.total)]), "", *_notes(report)]).rstrip()


def _row(name: str, tally: Tally) -> list[str]:
    return [name, f"{tally.relevant_messages:,}", f"{tally.hints_shown:,}", *(_rate(m.of(tally)) for m in MEASURES)]


def _rate(rate: Rate) -> str:
    return f"{percent(rate)} ({rate.part:,}/{rate.whole:,})" if rate.whole else NO_DATA


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    first, *others = (max(map(len, column)) for column in zip(*rows, strict=True))
    for name, *cells in rows:
        yield "  ".join([name.ljust(first), *(cell.rjust(width) for cell, width in zip(cells, others, strict=True))])


def _notes(report: Report) -> Iterator[str]:
    if held_back := report.total.held_back:
        reasons = sorted(held_back, key=lambda reason: (-held_back[reason], reason))
        yield f"Held back: {', '.join(f'{reason} {held_back[reason]:,}' for reason in reasons)}."
    if report.total.open_windows:
        yield f"Adoption windows still open: {report.total.open_windows:,}. A later --as-of closes them."
    if unmeasured := [each.slug for each in report.capabilities if each.tally.hints_shown and not each.ever_used]:
        yield f"The log has no 'used' event for: {', '.join(unmeasured)}."
    yield from (_lift(each) for each in report.capabilities if each.lift)


def _lift(capability: Capability) -> str:
    estimate = capability.lift and capability.lift.estimate
    figure = f"{points(estimate.value)} points (95%: {interval(estimate)})" if estimate else "not enough data"
    return f"Lift of {capability.slug}: {figure}."
