import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from capabilities.models import Hint
from metrics.measures.rates import Rate, percent
from tests.support.planting import TRIP, edit_hint, plant, plant_wording, start_sending_used, words

pytestmark = pytest.mark.usefixtures("clock")


@pytest.mark.parametrize("path", ["/metrics/", "/metrics/triggers.csv"])
def test_only_staff_who_may_view_metrics_get_in(client, staff, path):
    assert client.get(path).url.startswith("/admin/login/")
    assert staff("Hint editors").get(path).status_code == 403
    assert staff("Metrics viewers").get(path).status_code == 200


def test_with_no_data_no_rate_reads_as_zero(viewer):
    text = words(viewer.get("/metrics/"))
    assert "Shown rate no data" in text
    assert "0.0%" not in text
    assert "Simulated" not in text


def test_a_tiny_rate_does_not_read_as_zero():
    assert [percent(Rate(part, 1_000_000)) for part in (0, 1, 500)] == ["0.0%", "<0.1%", "0.1%"]


def test_a_tile_has_its_counts_and_the_change_on_the_period_before(chat, clock, staff):
    chat.as_user("earlier").say(TRIP)
    clock.advance(days=30)
    for _ in range(4):
        chat.say(TRIP)
    text = words(staff("Metrics viewers").get("/metrics/"))
    assert "Shown rate 25.0% 1 of 4 relevant messages −75.0 points on the 30 days before" in text
    assert "1 window is still open" in text


def test_it_says_where_used_was_never_sent(chat, viewer):
    chat.say(TRIP)
    assert "“used” was never sent for Trip Planner" in words(viewer.get("/metrics/"))
    chat.as_user("other").report("used", capability="trip_planner")
    assert "never sent" not in words(viewer.get("/metrics/"))


def test_a_range_older_than_retention_is_marked(viewer, metrics, settings):
    settings.HINTSITE_RETENTION_DAYS = 30
    assert "days that events are kept" not in words(viewer.get("/metrics/"))
    assert "beyond the 30 days that events are kept" in words(viewer.get("/metrics/?from=2025-12-10"))
    assert (metrics().past_retention, metrics("2025-12-10").past_retention) == (False, True)


def test_each_hint_links_to_an_admin_page_that_a_viewer_may_open(viewer):
    link = f"/admin/capabilities/hint/{Hint.objects.first().pk}/change/"
    assert f'href="{link}"' in viewer.get("/metrics/").text
    assert viewer.get(link).status_code == 200


def test_edits_are_marked_on_every_time_chart_but_a_save_that_changed_nothing_is_not(chat, viewer):
    chat.say(TRIP)
    edit_hint("bill_split")
    edit_hint(text="try the trip planner", cooldown_days=2)
    for trend in viewer.get("/metrics/").context["trends"]:
        marks = trend["chart"]["data"][-1]
        assert marks["x"] == [timezone.localdate()]
        assert marks["hovertext"] == ["<b>Trip Planner</b>: cooldown days from 7 to 2, text changed"]
    assert viewer.get("/metrics/?capability=bill_split").context["edits"] == []


def test_the_scorecard_tells_a_good_trigger_from_a_bad_one(viewer):
    start_sending_used()
    for n in range(10):
        plant(f"pleased-{n}", days_ago=8, trigger="vacation", adopted_at=timezone.now() if n < 4 else None)
        plant(f"annoyed-{n}", days_ago=n, trigger="", annoyed_at=timezone.now() if n < 5 else None)
    text = words(viewer.get("/metrics/"))
    assert "vacation 10 40.0% 4 of 10 0.0% 0 of 10" in text
    assert "A paraphrase 10 0.0% 0 of 3 50.0% 5 of 10" in text


@pytest.mark.parametrize(
    ("adopters", "adopters_held_out", "annoyed", "verdict"),
    [
        (20, 2, 0, "Works"),
        (20, 2, 3, "Works"),
        (20, 2, 10, "Annoys"),
        (20, 9, 0, "No clear effect"),  # One look would call it.
        (10, 9, 0, "No clear effect"),
        (2, 20, 0, "Backfires"),
        (20, None, 0, "Unproven"),
        (0, 0, 0, "Unmeasured"),
    ],
)
def test_the_verdict_follows_the_evidence(viewer, metrics, adopters, adopters_held_out, annoyed, verdict):
    def when(happened):
        return timezone.now() if happened else None

    exposure = {"days_ago": 8, "first_exposure": True, "holdout_percent": 0 if adopters_held_out is None else 50}
    for n in range(40):
        plant(f"hinted-{n}", adopted_at=when(n < adopters), annoyed_at=when(n < annoyed), **exposure)
        if adopters_held_out is not None:
            plant(f"held-{n}", kind="held_out", reason="holdout", adopted_at=when(n < adopters_held_out), **exposure)
    if adopters:
        start_sending_used()
    assert f"Show only this {verdict} " in words(viewer.get("/metrics/")).partition("Bill Split Show")[0]
    assert metrics().capabilities.trip_planner.verdict == verdict.lower().replace(" ", "_")


@pytest.mark.parametrize(
    ("complaints", "showings", "verdict"),
    [(1, 1, "too_early"), (2, 2, "too_early"), (3, 12, "too_early"), (10, 10, "annoys"), (4, 40, "unmeasured")],
)
def test_a_few_complaints_are_too_early_for_a_verdict(metrics, complaints, showings, verdict):
    for n in range(showings):
        plant(f"u{n}", annoyed_at=timezone.now() if n < complaints else None)
    assert metrics().capabilities.trip_planner.verdict == verdict


def test_a_control_group_far_from_its_share_is_a_warning_but_a_change_of_share_is_not(viewer, metrics):
    edit_hint(variants={"b": "plan it here"})
    for share, hinted, held_out in [(10, 178, 22), (50, 96, 104), (100, 0, 50)]:
        for variant in "ab":
            plant_wording(variant, hinted // 2, holdout_percent=share)
        plant_wording("a", held_out, kind="held_out", holdout_percent=share)
    assert not metrics().capabilities.trip_planner.lopsided
    plant_wording("a", 150, kind="held_out", holdout_percent=50, days_ago=0)
    assert metrics().capabilities.trip_planner.lopsided
    assert "should hold 50% of new users, and holds 72.6% (254 of 350)" in words(viewer.get("/metrics/"))


def test_more_hints_and_days_need_no_more_queries(chat, viewer, django_assert_max_num_queries):
    for days_ago in (0, 40):  # In the view, and in the days that it is compared with.
        plant("u1", days_ago=days_ago)
    with CaptureQueriesContext(connection) as with_one:
        viewer.get("/metrics/")
    Hint.objects.bulk_create(Hint(slug=f"hint-{n}", triggers=f"word{n}") for n in range(50))
    for n in range(50):
        plant("u1", capability=f"hint-{n}", days_ago=n)
    with django_assert_max_num_queries(len(with_one)):
        viewer.get("/metrics/")
