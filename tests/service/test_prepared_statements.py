"""That none is prepared behind PgBouncer shows in the faults' test of two servers."""

import pytest
from django.db import connection

from tests.hints.test_check import TRIP


def test_postgresql_plans_a_hints_statements_once(chat):
    if connection.vendor != "postgresql":
        pytest.skip("needs the suite to run on PostgreSQL")
    for number in range(10):
        assert chat.say(TRIP, user_id=number).reason == "shown"
    with connection.cursor() as cursor:
        prepared = cursor.execute("SELECT statement FROM pg_prepared_statements").fetchall()
    assert "INSERT INTO capabilities_hintevent" in str(prepared)
