"""Supabase grants every new table to the roles behind its public API, whose key ships in browsers and apps."""

from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

PUBLIC_ROLES = ["anon", "authenticated"]

_GRANTS = """
    WITH tables AS (SELECT to_regclass(quote_ident(name))::oid AS id FROM unnest(%s::text[]) AS name),
    sequences AS (SELECT objid FROM pg_depend JOIN tables ON refobjid = id WHERE classid = 'pg_class'::regclass)
    SELECT DISTINCT pg_class.oid::regclass::text, rolname
    FROM pg_class, aclexplode(relacl) JOIN pg_roles ON pg_roles.oid = grantee
    WHERE pg_class.oid IN (TABLE tables UNION TABLE sequences) AND rolname = ANY(%s::name[])
"""


def close_to_public_roles() -> None:
    """Only our own tables, and only those roles. Row-level security would also lock out an operator's."""
    tables = [*connection.introspection.django_table_names(), MigrationRecorder.Migration._meta.db_table]
    with connection.cursor() as cursor:
        cursor.execute(_GRANTS, [tables, PUBLIC_ROLES])
        if grants := cursor.fetchall():
            cursor.execute(";".join(f"REVOKE ALL ON {table} FROM {role} CASCADE" for table, role in grants))
