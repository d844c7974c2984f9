"""Looking at every table, whichever app it belongs to."""

import re

from django.db import connection

# The shipped vocabulary names tea and Hyatt whatever a user says.
_STAFF_VOCABULARY = ("category", "categorykey", "cue", "hint", "rules", "shippedrow")


def everything_stored():
    with connection.cursor() as cursor:
        return {table: _rows(cursor, table) for table in connection.introspection.table_names()}


def _rows(cursor, table):
    cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
    return sorted(map(repr, cursor.fetchall()))


def tables_holding(words, *, skip=_STAFF_VOCABULARY):
    assert not re.fullmatch(r"[\da-f.:-]+", words, re.I), "a random id, hash or time could hold this by chance"
    holding = [table for table, rows in everything_stored().items() if words.lower() in " ".join(rows).lower()]
    return [table for table in holding if not table.endswith(skip)]
