"""Times the 30-day dashboard on PostgreSQL: `DATABASE_URL=postgres://... python -m benchmarks.dashboard`.

It creates a database of its own on that server, and drops it afterwards. Ten million events need 4 GB of disk.
"""

import argparse
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median
from time import perf_counter
from typing import Any

import django
from django.apps import apps
from django.contrib.auth import get_user_model
from django.db import connection
from django.test import Client

SAMPLES = 5
TARGET_SECONDS = 1.0

USERS = """
    INSERT INTO core_chatuser (id, external_id, playground, opted_out)
    SELECT n, 'user-' || n, false, false FROM generate_series(0, %(users)s - 1) AS n
"""
# Each user meets each of four hints three times, a third of the span apart, so no showing is a repeat.
# Every hint is testing four wordings, and every showing is part of that test.
EVENTS = """
    INSERT INTO capabilities_hintevent (
        user_id, playground, at, kind, capability, message_id, event_id, reason, trigger, relevant, counts_message,
        text, cooldown_days, holdout_percent, first_exposure, undelivered, adopted_at, annoyed_at,
        variant, wording, lineup
    )
    SELECT
        person, false, at, kind,
        (ARRAY['trip_planner', 'bill_split', 'calendar_connect', 'gmail_connect'])[1 + n %% 4], 'message-' || n, '',
        CASE kind WHEN 'shown' THEN 'shown' WHEN 'held_out' THEN 'holdout' WHEN 'used' THEN ''
            ELSE (ARRAY['off_topic', 'group_chat', 'cooldown', 'already_used', 'muted'])[1 + floor(luck * 5)] END,
        CASE WHEN kind = 'used' THEN '' ELSE '\\btrigger number ' || floor(random() * 8) || '\\b' END,
        relevant, relevant,
        CASE WHEN kind = 'shown' THEN 'btw i can help plan trips if u want - just say plan a trip' ELSE '' END,
        CASE WHEN exposed THEN 7 END, CASE WHEN exposed THEN 10 END, exposed AND random() < 0.7,
        kind = 'shown' AND luck > 0.99,
        CASE WHEN exposed AND luck < 0.2 THEN at END, CASE WHEN kind = 'shown' AND luck > 0.96 THEN at END,
        CASE WHEN exposed THEN (%(variants)s::text[])[1 + person %% 4] ELSE '' END,
        CASE WHEN exposed THEN (%(wordings)s::text[])[1 + person %% 4] ELSE '' END,
        CASE WHEN exposed THEN %(lineup)s ELSE '' END
    FROM (
        SELECT n, now() - %(days)s * interval '1 day' * (1 - n::float / %(events)s) AS at,
            n / 4 * 7919 %% %(users)s AS person, random() AS luck, random() AS lot
        FROM generate_series(0, %(events)s::bigint - 1) AS n
    ) AS draws,
    LATERAL (
        SELECT CASE WHEN lot < 0.25 THEN 'shown' WHEN lot < 0.28 THEN 'held_out' WHEN lot < 0.92 THEN 'held_back'
            ELSE 'used' END AS kind, lot < 0.28 AS exposed
    ) AS kinds,
    LATERAL (SELECT kind = 'shown' OR (kind = 'held_back' AND luck >= 0.4) AS relevant) AS relevance
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, nargs="+", default=[1_000_000, 10_000_000], help="sizes to compare")
    parser.add_argument("--days", type=int, default=90, help="the span that the events cover; default: 90")
    options = parser.parse_args()
    with scratch_database():
        staff = Client(headers={"Host": "localhost"})
        staff.force_login(get_user_model().objects.create_superuser("benchmark"))
        staff.get("/metrics/")  # Loads Plotly and the templates.
        seconds = {}
        for events in sorted(options.events):
            fill(events, options.days)
            first, *later = (time_page(staff) for _ in range(1 + SAMPLES))
            seconds[events] = median(later)
            with_none = f"with only roll-ups: {time_recount(staff):.2f} s; with nothing counted ahead: {first:.2f} s"
            print(f"{events:>12,} events: {seconds[events]:.2f} s; {with_none}", flush=True)
    sys.exit(0 if report(seconds) else "A target was missed.")


@contextmanager
def scratch_database() -> Iterator[None]:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(DJANGO_SETTINGS_MODULE="hintsite.settings", HINTSITE_DATA_DIR=folder)
        django.setup()
        if connection.vendor != "postgresql":
            sys.exit("Set DATABASE_URL to a PostgreSQL server on which you may create a database.")
        name = connection.settings_dict["NAME"]
        connection.settings_dict["TEST"]["NAME"] = f"{name}_dashboard_{os.getpid()}"
        connection.creation.create_test_db(verbosity=0, serialize=False)
        try:
            yield
        finally:
            connection.creation.destroy_test_db(name, verbosity=0)


def fill(events: int, days: int) -> None:
    sizes = {"events": events, "users": max(events // 12, 1), "days": days} | start_wording_tests()
    with connection.cursor() as cursor:
        cursor.execute("TRUNCATE core_chatuser, capabilities_hintevent, metrics_rollup, metrics_recentcount CASCADE")
        cursor.execute(USERS, sizes)
        with indexes_built_last():
            cursor.execute(EVENTS, sizes)
        cursor.execute("VACUUM ANALYZE")


def start_wording_tests() -> dict[str, Any]:
    from capabilities.models import Hint, wording_digest

    tested = Hint.objects.exclude(text="")
    tested.update(text="wording a", variants={name: f"wording {name}" for name in "bcd"})
    hint = tested[0]
    digests = [wording_digest(text) for text in hint.wordings.values()]
    return {"variants": list(hint.wordings), "wordings": digests, "lineup": hint.lineup}


@contextmanager
def indexes_built_last() -> Iterator[None]:
    """Several times quicker than keeping them up, and checking the foreign key, for each row."""
    model = apps.get_model("capabilities.HintEvent")
    table, indexes = model._meta.db_table, [*model._meta.indexes, *model._meta.constraints]
    with connection.schema_editor() as editor, connection.cursor() as cursor:
        for name, constraint in connection.introspection.get_constraints(cursor, table).items():
            if constraint["foreign_key"]:
                editor.execute(f"ALTER TABLE {table} DROP CONSTRAINT {name}")
        for index in indexes:
            editor.execute(index.remove_sql(model, editor))
        yield
        for index in indexes:
            editor.execute(index.create_sql(model, editor), None)


def time_page(staff: Client) -> float:
    started = perf_counter()
    page = staff.get("/metrics/")
    if page.status_code != 200 or not all(part in page.text for part in ("By trigger", "wording d")):
        sys.exit(f"The page is not the full dashboard (status {page.status_code}).")
    return perf_counter() - started


def time_recount(staff: Client) -> float:
    """What the server's own counting ahead costs, and a view that it has not prepared."""
    apps.get_model("metrics.RecentCount").objects.all().delete()
    return time_page(staff)


def report(seconds: dict[int, float]) -> bool:
    (smallest, base), *larger = seconds.items()
    met = max(seconds.values()) < TARGET_SECONDS
    print(f"Target: under {TARGET_SECONDS:g} s at each size. Load average: {os.getloadavg()[0]:.1f}")
    for events, taken in larger:
        print(
            f"{events / smallest:g} times the events took {taken / base:.1f} times as long. Target: no more than that."
        )
        met &= taken / base <= events / smallest
    return met


if __name__ == "__main__":
    main()
