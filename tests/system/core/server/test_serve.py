"""The `serve` command, as a new user meets it."""

import json
import re
import subprocess
import time

import pytest

from tests.support.messages import TRIP
from tests.support.servers import Server, required_tool, wait_until


def test_the_first_runs_curl_line_returns_a_hint_and_then_the_cooldown(tmp_path, empty_database_url):
    required_tool("curl")
    with Server(tmp_path, empty_database_url, from_scratch=True) as server:
        line = re.search("^curl .*", server.output, re.MULTILINE)[0]
        answers = [json.loads(subprocess.check_output(line, shell=True)) for _ in range(2)]
    assert [answer["reason"] for answer in answers] == ["shown", "cooldown"]


def test_a_second_run_keeps_the_data_and_prints_no_credentials(server):
    server.post("hints/check", user_id="u1", message=TRIP)
    assert server.stop() == 0
    server.launch().wait_until_ready()
    assert server.output.count("Password:") == 1
    assert server.post("hints/check", user_id="u1", message=TRIP).json()["reason"] == "cooldown"


def test_a_taken_port_is_an_error(live):
    result = live.manage("serve", "--port", live.port)
    assert result.returncode == 1
    assert f"Cannot listen on 127.0.0.1:{live.port}" in result.stderr


def test_an_edit_and_a_revocation_reach_every_worker(tmp_path, database_url):
    with Server(tmp_path, database_url, workers=2) as server:

        def answers():
            body = {"user_id": "u1", "message": TRIP, "dry_run": True}
            headers = {"Authorization": f"Bearer {server.key}", "Connection": "close"}
            return [server.http.post("/api/v1/hints/check", json=body, headers=headers) for _ in range(20)]

        (tmp_path / "hints.json").write_text('{"trip_planner": {"hint": "new words"}}')
        server.manage("import_hints", tmp_path / "hints.json").check_returncode()
        assert wait_until(lambda: {answer.json()["hint"]["text"] for answer in answers()} == {"new words"})
        server.manage("shell", "-c", "ApiKey.objects.update(revoked_at='2026-01-01T00:00Z')").check_returncode()
        assert wait_until(lambda: {answer.status_code for answer in answers()} == {401})


def test_a_chunked_body_is_read_and_one_over_the_limit_is_refused(live, user_id):
    body = json.dumps({"user_id": user_id, "message": TRIP}).encode()
    assert live.call("POST", "hints/check", content=iter([body[:9], body[9:]])).json()["reason"] == "shown"
    for content in (iter([body, *[b" " * 2**20] * 22]), body + b" " * 2**21):
        assert live.call("POST", "hints/check", content=content).json()["error"]["code"] == "too_large"


def test_a_large_export_reaches_its_route_whole(live):
    export = {"version": "1.0", "last_updated": None, "preferences": {}, "notes": "last of all"}
    body = json.dumps(export, indent=3 * 2**20)  # 12 MiB
    answer = live.call("POST", "preferences/import?user_id=u1&dry_run=true", content=body)
    assert answer.json()["not_read"] == ["notes"]


@pytest.mark.parametrize("chunked", [True, False])
def test_a_body_that_arrives_slowly_is_read_whole(live, user_id, chunked):
    body = json.dumps({"user_id": user_id, "message": TRIP}).encode()

    def pieces():
        yield body[:9]
        time.sleep(0.2)
        yield body[9:]

    headers = {"Authorization": f"Bearer {live.key}"} | ({} if chunked else {"Content-Length": str(len(body))})
    assert live.http.post("/api/v1/hints/check", content=pieces(), headers=headers).json()["reason"] == "shown"


def test_a_message_reaches_neither_the_log_nor_the_disk(tmp_path):
    with Server(tmp_path) as server:
        for message in (f"{TRIP} with zanzibarbara", "zanzibarbara died today", "zanzibarbara" * 2000):
            server.post("turns", user_id="u1", message=message, message_id=len(message))
        server.stop()
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert len(files) >= 3
    assert [path for path in files if b"zanzibarbara" in path.read_bytes()] == []


def test_probes_answer_under_any_host_name_and_the_api_does_not(live):
    statuses = [live.http.get(path, headers={"Host": "10.0.0.7"}).status_code for path in ("/healthz", "/readyz")]
    assert statuses == [200, 200]
    assert live.http.post("/api/v1/turns", headers={"Host": "10.0.0.7"}).json()["error"]["field"] == "Host"


def test_the_production_settings_pass_djangos_deployment_check(tmp_path):
    server = Server(tmp_path, HINTSITE_BEHIND_TLS_PROXY="true", ALLOWED_HOSTS="hints.example.com")
    assert "no issues" in server.manage("check", "--deploy").stdout


def test_a_command_prints_utf_8_whatever_the_locale(tmp_path):
    server = Server(tmp_path, LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    (hints := tmp_path / "hints.json").write_text(json.dumps({"trip_planner": {"hint": "olé ✈"}}))
    for command in (["migrate"], ["import_hints", hints]):
        server.manage(*command).check_returncode()
    exported = subprocess.run([*server.program, "export_hints"], env=server.env, capture_output=True, check=True)
    assert "olé ✈".encode() in exported.stdout
