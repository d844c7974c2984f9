"""The demo's whole crowd."""

import pytest
from django.db import connection
from django.utils import timezone

from capabilities.models import HintEvent
from hintsite.core.db.snapshot import Snapshot
from hintsite.simulation.demo.crowd import USERS
from hintsite.simulation.demo.database import simulate
from metrics.counting.periods import Period
from metrics.measures.report import Report


@pytest.fixture(autouse=True)
def edits_apply_at_once():
    """Not here: as in the real command, the demo must see to its own edits."""
    Snapshot.expire_all()


@pytest.mark.skipif(connection.vendor != "sqlite", reason="the demo always runs on SQLite")
def test_the_traffic_fills_ninety_days_and_ends_on_a_rollout_a_winning_wording_and_each_kind_of_verdict(db, clock):
    simulate(USERS, now := timezone.now())
    report = Report(Period.ending(now.date(), days=90), now, sliced=True)
    assert all(tally.hints_shown for tally in report.totals_over_time.values())
    assert not HintEvent.objects.exclude(at__range=(report.period.start, now)).exists()
    assert report.total.repeats == 0 < min(report.total.adopted_pairs, report.total.annoyances)
    assert report.capabilities[0].lift.held_out.whole

    hints = {each.slug: each for each in Report(Period.ending(now.date(), days=30), now).capabilities}
    assert hints["trip_planner"].test.winner.name == "b"
    assert hints["bill_split"].tally.held_back["not_rolled_out"]
    assert {each.verdict.label for each in hints.values()} >= {"Works", "No clear effect", "Annoys"}
    assert not any(each.lopsided for each in hints.values())
    assert [test.adopted for test in hints["calendar_connect"].finished_tests] == ["b"]
    assert [bool(wording.stopped_at) for wording in hints["bill_split"].wordings] == [False, True]
