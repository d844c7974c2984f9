"""A PostgreSQL as hosts provide it: shared with a public API, behind a small pooler, and some way off."""

import psycopg
import pytest

from tests.support.chat_loop import check_the_python_loop
from tests.support.distance import Relay
from tests.support.load import two_servers
from tests.support.messages import TRIP
from tests.support.servers import Preloading, Server, wait_until

AS_SUPABASE_SHIPS = """
    CREATE ROLE anon; CREATE ROLE authenticated; CREATE ROLE service_role; CREATE ROLE reports;
    ALTER DEFAULT PRIVILEGES IN SCHEMA public GRANT ALL ON TABLES TO anon, authenticated, service_role;
    ALTER DEFAULT PRIVILEGES IN SCHEMA public GRANT ALL ON SEQUENCES TO anon, authenticated, service_role;
    CREATE TABLE the_teams_own (id serial)
"""
OPEN_TO = """
    SELECT DISTINCT relname FROM pg_class, aclexplode(relacl)
    WHERE relnamespace = 'public'::regnamespace AND grantee::regrole::text IN ('anon', 'authenticated') ORDER BY 1
"""


def test_supabases_public_roles_reach_none_of_our_tables_and_an_operators_role_keeps_its_own(tmp_path, empty_postgres):
    theirs, server = [("the_teams_own",), ("the_teams_own_id_seq",)], Server(tmp_path, empty_postgres.url)
    empty_postgres.execute(AS_SUPABASE_SHIPS)
    server.manage("migrate").check_returncode()
    assert empty_postgres.execute(OPEN_TO) == theirs
    with pytest.raises(psycopg.errors.InsufficientPrivilege):
        empty_postgres.execute("SET ROLE anon; SELECT password FROM auth_user")

    empty_postgres.execute("GRANT ALL ON ALL TABLES IN SCHEMA public TO anon, reports")  # As after a restore.
    with server:
        assert empty_postgres.execute(OPEN_TO) == theirs
        as_reports = f"{empty_postgres.url}?options=-crole%3Dreports"
        assert empty_postgres.execute("SELECT count(*) FROM capabilities_hint", url=as_reports) == [(5,)]


def test_a_role_that_cannot_close_the_tables_says_that_they_are_open(tmp_path, empty_postgres):
    assert Server(tmp_path, empty_postgres.url).manage("migrate").stderr == ""
    empty_postgres.execute(
        "CREATE ROLE anon; CREATE ROLE app LOGIN; GRANT ALL ON ALL TABLES IN SCHEMA public TO anon, app"
    )
    migrated = Server(tmp_path, empty_postgres.url.replace("postgres@", "app@")).manage("migrate")
    assert (migrated.returncode, "still open to anon" in migrated.stderr, migrated.stderr.count("\n")) == (0, True, 1)


def test_options_written_for_other_drivers_do_what_they_say(tmp_path, empty_postgres):
    empty_postgres.execute('''CREATE ROLE "the owner"; GRANT CREATE ON SCHEMA public TO "the owner"''')
    empty_postgres.execute('''CREATE ROLE app LOGIN NOINHERIT IN ROLE "the owner"''')
    url = empty_postgres.url.replace("postgres@", "app@") + "?schema=public&assume_role=the%20owner"
    assert "SSL was required" in Server(tmp_path, f"{url}&ssl=true").manage("migrate").stderr
    with Server(tmp_path, f"{url}&ssl=false") as server:
        assert server.post("hints/check", user_id="u1", message=TRIP).json()["reason"] == "shown"
    assert empty_postgres.execute("SELECT DISTINCT tableowner FROM pg_tables WHERE schemaname = 'public'") == [
        ("the owner",)
    ]


def test_a_pooler_that_cannot_assume_a_role_says_so(tmp_path, postgres):
    with postgres.behind_pgbouncer() as url:
        refused = Server(tmp_path, f"{url}?assume_role=postgres").manage("migrate").stderr
    assert "assume_role" in refused, refused


def test_a_table_of_the_same_name_is_named_and_nothing_is_left_half_made(tmp_path, empty_postgres):
    empty_postgres.execute("CREATE TABLE capability_hint_cooldowns (user_id text)")
    refused = Server(tmp_path, empty_postgres.url).manage("migrate").stderr
    assert ("capability_hint_cooldowns" in refused, "Rename" in refused, refused.count("\n")) == (True, True, 1)
    assert empty_postgres.execute("SELECT count(*) FROM pg_tables WHERE schemaname = 'public'") == [(1,)]


def test_a_role_that_may_create_nothing_is_told_so(tmp_path, empty_postgres):
    empty_postgres.execute("CREATE ROLE guest LOGIN; REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    refused = Server(tmp_path, empty_postgres.url.replace("postgres@", "guest@")).manage("create_api_key", "a").stderr
    assert ("The role in DATABASE_URL" in refused, refused.count("\n")) == (True, 1)


def test_two_servers_migrate_through_a_pooler_with_one_connection(tmp_path, empty_postgres):
    with (
        empty_postgres.behind_pgbouncer(size=1) as url,
        two_servers(tmp_path, f"{url}?pgbouncer=true&supa=x") as servers,
    ):
        reasons = [server.post("turns", user_id="u1", message=TRIP).json()["reason"] for server in servers]
        assert reasons == ["shown", "cooldown"]
        assert not any("SECRET_KEY" in server.output for server in servers)


def test_a_database_that_is_slow_to_connect(tmp_path, empty_postgres):
    with Relay(empty_postgres.url, connecting=1.2) as relay, Server(tmp_path, relay.url) as server:
        assert server.post("turns", user_id="u1", message=TRIP).json()["reason"] == "shown"


def test_an_idle_worker_asks_only_whether_the_configuration_changed(tmp_path, postgres):
    def only_asks():
        relay.sent.clear()
        wait_until(lambda: len(relay.sent) >= 3)
        return all(b"xmin" in piece for piece in relay.sent.copy())

    with Relay(postgres.url) as relay, Server(tmp_path, relay.url) as server:
        wait_until(only_asks)
        postgres.execute("UPDATE core_rules SET paused = true")
        wait_until(lambda: server.post("hints/check", user_id="u1", message=TRIP).json()["reason"] == "paused")


@pytest.mark.parametrize("kind", [Server, Preloading])
def test_the_manuals_chat_loop_works_through_pgbouncer_from_afar(tmp_path, postgres, kind):
    with postgres.behind_pgbouncer() as url, Relay(url) as relay, kind(tmp_path, relay.url, workers=2) as server:
        relay.round_trip = 0.04
        check_the_python_loop(server)
