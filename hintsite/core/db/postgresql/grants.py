"""Revoking the access to our tables that Supabase gives its public API, whose key ships in browsers and apps."""

import logging

from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

logger = logging.getLogger(__name__)

PUBLIC_ROLES = ["anon", "authenticated"]

_GRANTS = """
    WITH tables AS (SELECT to_regclass(quote_ident(name))::oid AS id FROM unnest(%s::text[]) AS name),
    sequences AS (SELECT objid FROM pg_depend JOIN tables ON refobjid = id WHERE classid = 'pg_class'::regclass)
    SELECT DISTINCT pg_class.oid::regclass::text, rolname
    FROM pg_class, aclexplode(relacl) JOIN pg_roles ON pg_roles.oid = grantee
    WHERE pg_class.oid IN (TABLE tables UNION TABLE sequences) AND rolname = ANY(%s::name[])
"""


def close_to_public_roles() -> None:
    """Revoke those roles' grants on our tables. Row-level security would also lock out an operator's own roles."""
    if grants := _public_grants():
        with connection.cursor() as cursor:
            cursor.execute(";".join(f"REVOKE ALL ON {table} FROM {role} CASCADE" for table, role in grants))
        # PostgreSQL raises no error for a grant that is not ours to revoke.
        if left := _public_grants():
            logger.warning(
                "Hintsite's tables, such as %s, are still open to %s. "
                "Revoke that as the role that granted it, or run `hintsite migrate` as the tables' owner.",
                *min(left),
            )


def _public_grants() -> list[tuple[str, str]]:
    tables = [*connection.introspection.django_table_names(), MigrationRecorder.Migration._meta.db_table]
    with connection.cursor() as cursor:
        cursor.execute(_GRANTS, [tables, PUBLIC_ROLES])
        return list(cursor.fetchall())
