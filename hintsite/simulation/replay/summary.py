"""A report as text for a terminal."""

from collections.abc import Iterator, Sequence

from metrics.measures.capability import Capability
from metrics.measures.rates import MEASURES, NO_DATA, Rate, Tally, interval, percent, points
from metrics.measures.report import Report
from metrics.measures.wordings import WordingTest


def summarise(report: Report) -> str:
    """The report as a text table, with notes under it."""
    header = ["", "Relevant", "Shown", *(measure.title for measure in MEASURES)]
    rows = [_row(each.slug, each.tally) for each in report.capabilities]
    return "\n".join([*_aligned([header, *rows, _row("Total", report.total)]), "", *_notes(report)]).rstrip()


def _row(name: str, tally: Tally) -> list[str]:
    return [
        name,
        f"{tally.relevant_messages:,}",
        f"{tally.hints_shown:,}",
        *(_format_rate(m.of(tally)) for m in MEASURES),
    ]


def _format_rate(rate: Rate) -> str:
    return f"{percent(rate)} ({rate.part:,}/{rate.whole:,})" if rate.whole else NO_DATA


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """The rows as lines of text, in aligned columns."""
    first, *others = (max(map(len, column)) for column in zip(*rows, strict=True))
    for name, *cells in rows:
        yield "  ".join([name.ljust(first), *(cell.rjust(width) for cell, width in zip(cells, others, strict=True))])


def _notes(report: Report) -> Iterator[str]:
    """The lines under the table: what was held back, what is not measured, lift and wording tests."""
    if held_back := report.total.held_back:
        reasons = sorted(held_back, key=lambda reason: (-held_back[reason], reason))
        yield f"Held back: {', '.join(f'{reason} {held_back[reason]:,}' for reason in reasons)}."
    if report.total.open_windows:
        yield f"Adoption windows still open: {report.total.open_windows:,}. A later --as-of closes them."
    if report.total.unmeasured_windows:
        yield f"Adoption windows that closed before any 'used' event, left out: {report.total.unmeasured_windows:,}."
    if unmeasured := [each.slug for each in report.capabilities if each.awaits_used]:
        yield f"The log has no 'used' event for: {', '.join(unmeasured)}."
    yield from (_lift_line(each) for each in report.capabilities if each.lift)
    yield from (_wordings_line(each.slug, each.test) for each in report.capabilities if each.test)


def _lift_line(capability: Capability) -> str:
    figure = "not enough data"
    if (lift := capability.lift) and lift.estimate and lift.anytime:
        intervals = f"95%: {interval(lift.estimate)}; always valid: {interval(lift.anytime)}"
        figure = f"{points(lift.estimate.value)} points ({intervals})"
    return f"Lift of {capability.slug}: {figure}."


def _wordings_line(slug: str, test: WordingTest) -> str:
    rates = ", ".join(f"{each.name} {_format_rate(each.adoption)}" for each in test.wordings)
    return f"Adoption by wording of {slug}: {rates}. {f'{test.winner.name} has won' if test.winner else 'No winner'}."
