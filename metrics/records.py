"""Keeping each wording test on record: its start, its texts, its end and its result."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Any, Self

from django.utils import timezone

from capabilities.models import Hint
from capabilities.models.wordings import MAIN_VARIANT, wording_digest
from metrics.counting.counts import Counts
from metrics.counting.lifetime import lifetime_counts
from metrics.counting.windows import Windows
from metrics.measures.wordings import Wording, WordingTest, cohorts_in
from metrics.models import WordingTestRecord


@dataclass(frozen=True)
class FinishedTest:
    """A test as it stood when it ended."""

    started_at: datetime
    ended_at: datetime
    winner: str | None
    adopted: str | None
    wordings: list[Wording]

    @classmethod
    def of(cls, record: WordingTestRecord) -> Self:
        assert record.ended_at
        counts = Counts({(record.capability, what, cohort): amount for what, cohort, amount in record.counts})
        wordings = list(_test_of(record, counts).wordings)
        for number, (name, text) in enumerate(record.removed, 1):
            [removed] = WordingTest.among({name: text}, "", counts, _stopped(record)).wordings
            wordings.append(replace(removed, name=f"{name} (removed {number})"))
        return cls(record.started_at, record.ended_at, record.winner or None, record.adopted or None, wordings)


def note_tests(hints: Iterable[Hint]) -> dict[str, WordingTestRecord]:
    """Bring the records up to date with all of these hints, and return those of running tests by slug.

    A save is noted at once. This catches what comes by an import or in SQL, and the tests from before an upgrade.
    """
    by_slug = {hint.slug: hint for hint in hints}
    running = {record.capability: record for record in WordingTestRecord.objects.filter(ended_at=None)}
    slugs = running.keys() | {slug for slug, hint in by_slug.items() if hint.is_testing}
    return {slug: record for slug in slugs if (record := _note(slug, by_slug.get(slug), running.get(slug)))}


def note_change(instance: Hint, **signal: Any) -> None:
    """Note a hint that was just saved or deleted."""
    running = WordingTestRecord.objects.filter(capability=instance.slug, ended_at=None).first()
    if running or instance.variants:
        _note(instance.slug, Hint.objects.filter(slug=instance.slug).first(), running)


def reruns_among(records: Iterable[WordingTestRecord]) -> dict[str, date]:
    """For each test that repeats an earlier one, the day after which its users count."""
    return {record.capability: record.counts_after for record in records if record.counts_after}


def _note(slug: str, hint: Hint | None, record: WordingTestRecord | None) -> WordingTestRecord | None:
    """End, start or update the hint's record."""
    if hint and hint.variants and not hint.is_testing:  # Broken in SQL. Its test goes on once it is repaired.
        return record
    testing = hint if hint and hint.is_testing else None
    has_ended = record and not (testing and testing.wordings == record.wordings) and _finish_if_over(record, hint)
    if not testing:
        return None
    if has_ended or not record:
        start = _start_of(testing, follows=record)
        record, _ = WordingTestRecord.objects.get_or_create(capability=slug, ended_at=None, defaults=start)
    _update(record, testing)
    return record


def _update(record: WordingTestRecord, hint: Hint) -> None:
    gone = [
        [name, text] for name, text in [*record.removed, *record.wordings.items()] if hint.wordings.get(name) != text
    ]
    changes = {
        "wordings": hint.wordings,
        "removed": gone,
        "stopped": {digest: at.isoformat() for digest, at in hint.stopped.items()},
        "lineups": [*(one for one in record.lineups if one != hint.lineup), hint.lineup],
    }
    if any(getattr(record, name) != value for name, value in changes.items()):
        vars(record).update(changes)
        WordingTestRecord.objects.filter(pk=record.pk, ended_at=None).update(**changes)


def _finish_if_over(record: WordingTestRecord, hint: Hint | None) -> bool:
    """After an edit: store the test's result, unless two wordings go on and none has won. The first server's stands."""
    slug, ended_at = record.capability, _changed_at(record.capability, hint)
    counts = cohorts_in(lifetime_counts([], Windows.at(ended_at), reruns_among([record]))[slug], record.lineups)
    winner = _test_of(record, counts).winner
    if hint and hint.is_testing and _share_two(record.wordings, hint.wordings) and not winner:
        return False
    kept = hint.text if hint and not (hint.variants and hint.text == record.wordings[MAIN_VARIANT]) else None
    WordingTestRecord.objects.filter(pk=record.pk, ended_at=None).update(
        ended_at=ended_at,
        counts=[[what, cohort, amount] for (_, what, cohort), amount in counts.items()],
        winner=winner.name if winner else "",
        adopted=next((name for name, text in record.wordings.items() if text == kept), ""),
    )
    return True


def _start_of(hint: Hint, *, follows: WordingTestRecord | None) -> dict[str, Any]:
    """The fields of a new record. A wording that carries over from the test that it follows keeps its users."""
    if follows:
        started_at, lineups, after = _changed_at(hint.slug, hint), follows.lineups, follows.counts_after
    else:
        started_at, lineups = _run_so_far(hint)
        earlier = WordingTestRecord.objects.filter(capability=hint.slug).exclude(ended_at=None)
        after = max((timezone.localdate(one.ended_at) for one in earlier if _may_rerun(one, hint)), default=None)
    return {"started_at": started_at, "wordings": hint.wordings, "lineups": lineups, "counts_after": after}


def _may_rerun(earlier: WordingTestRecord, hint: Hint) -> bool:
    """Whether the hint has a lineup of the earlier test, or will have once the guard stops a wording."""
    running = {name: text for name, text in earlier.wordings.items() if wording_digest(text) not in earlier.stopped}
    return hint.lineup in earlier.lineups or running.items() <= hint.wordings.items()


def _changed_at(slug: str, hint: Hint | None) -> datetime:
    """When the hint became as it is, by its history. A change in SQL leaves none, and is dated now."""
    version = Hint.history.filter(slug=slug).order_by("history_id").last()
    is_latest = version and (
        (version.text, version.variants) == (hint.text, hint.variants) if hint else version.history_type == "-"
    )
    return version.history_date if is_latest else timezone.now()


def _run_so_far(hint: Hint) -> tuple[datetime, list[str]]:
    """When two of the hint's present wordings began to run side by side, by its history, and the lineups since."""
    started_at, lineups = timezone.now(), []
    for version in Hint.history.filter(id=hint.pk).order_by("-history_id").values("text", "variants", "history_date"):
        then = Hint(text=version["text"], variants=version["variants"])
        if not (then.is_testing and _share_two(then.wordings, hint.wordings)):
            break
        started_at = version["history_date"]
        lineups.append(then.lineup)
    return started_at, list(dict.fromkeys(reversed(lineups)))


def _share_two(wordings: dict[str, str], others: dict[str, str]) -> bool:
    return len(wordings.items() & others.items()) >= 2


def _test_of(record: WordingTestRecord, counts: Counts) -> WordingTest:
    return WordingTest.among(dict(sorted(record.wordings.items())), record.lineups[-1], counts, _stopped(record))


def _stopped(record: WordingTestRecord) -> dict[str, datetime]:
    return {digest: datetime.fromisoformat(at) for digest, at in record.stopped.items()}
