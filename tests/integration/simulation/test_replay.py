import json
from io import StringIO
from pathlib import Path

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command

from capabilities.models import Hint, HintEvent
from hintsite.simulation.replay import player
from preferences.models import Preference

pytestmark = pytest.mark.django_db

LOG = Path(__file__).with_name("known_log.jsonl")
TRIP = {"at": "2026-01-01T09:00:00Z", "user_id": "u1", "message": "planning a vacation to italy"}
SAVES = [TRIP | {"message": "I always book aisle seats"}, TRIP | {"message": "yes"}]
FIGURES = ["relevant_messages", "hints_shown", "shown_rate", "adoption_rate", "repeat_rate", "annoyance_rate"]


def replay(*arguments):
    call_command("replay", *arguments, stdout=(output := StringIO()))
    return json.loads(output.getvalue()) if "--json" in arguments else output.getvalue()


def figures(block):
    return [block[name] for name in FIGURES]


def every_row():
    return {model: list(model._default_manager.order_by("pk").values()) for model in apps.get_models()}


@pytest.fixture
def log(tmp_path):
    def write(*lines):
        path = tmp_path / "log"
        path.write_text("".join(f"{line if isinstance(line, str) else json.dumps(line)}\n" for line in lines))
        return path

    return write


@pytest.mark.parametrize("path", [LOG, LOG.with_suffix(".csv")])
def test_a_log_with_known_answers_gives_exactly_those(path):
    report = replay(path, "--json")
    assert (report["from"], report["to"]) == ("2026-01-01", "2026-01-14")
    assert figures(report["total"]) == [7, 3, 3 / 7, 1 / 2, 0, 1 / 3]
    assert figures(report["capabilities"]["trip_planner"]) == [4, 2, 2 / 4, 1 / 2, 0, 1 / 2]
    assert figures(report["capabilities"]["calendar_connect"]) == [3, 1, 1 / 3, None, 0, 0]
    assert report["total"]["held_back"] == {"cooldown": 1, "group_chat": 1, "service_connected": 1, "sensitive": 1}


def test_the_summary_gives_the_counts_and_what_cannot_be_known_yet():
    text = " ".join(replay(LOG).split())
    assert "Messages: 10. Events: 2. Nothing was recorded." in text
    assert "Total 7 3 42.9% (3/7) 50.0% (1/2) 0.0% (0/3) 33.3% (1/3)" in text
    assert "windows still open: 1" in text
    assert "no 'used' event for: calendar_connect" in text


def test_as_of_closes_the_windows_that_the_log_leaves_open():
    total = replay(LOG, "--json", "--as-of", "2026-02-01")["total"]
    assert (total["open_windows"], total["unmeasured_windows"], total["adoption_rate"]) == (0, 1, 1 / 2)
    with pytest.raises(CommandError, match="before the time on line 12"):
        replay(LOG, "--as-of", "2026-01-05")


def test_lines_are_played_in_order_of_time(log):
    assert replay(log(*reversed(LOG.read_text().splitlines())), "--json") == replay(LOG, "--json")


def test_it_uses_the_hints_and_rules_of_today_but_none_of_the_users(chat, log, set_rules):
    Hint.objects.create(slug="recipes", triggers="lasagne", text="i know recipes", cooldown_days=0)
    Hint.objects.filter(slug="trip_planner").delete()
    set_rules(lifetime_cap=2)
    chat.report("opted_out")
    report = replay(log(TRIP, *[TRIP | {"message": "lasagne"}] * 3), "--json")
    assert (report["total"]["hints_shown"], report["total"]["held_back"]) == (2, {"lifetime_cap": 1})


def test_without_record_no_row_and_no_file_changes(chat, log, settings, tmp_path):
    settings.HINTSITE_PREFERENCES_DIR = tmp_path / "mirror"
    chat.say(TRIP["message"])
    before = every_row()
    assert replay(log(TRIP, *SAVES), "--json")["preferences"]["by_cue"]["always"]["accepted"] == 1
    assert every_row() == before
    assert not settings.HINTSITE_PREFERENCES_DIR.exists()


def test_it_leaves_nothing_in_the_working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    replay(LOG)
    assert list(tmp_path.iterdir()) == []


def test_record_keeps_the_result_and_only_once(api):
    reported = replay(LOG, "--record", "--json", "--as-of", "2026-02-01")
    assert api.get("/api/v1/metrics?from=2026-01-01&to=2026-01-14").json()["total"] == reported["total"]
    before = every_row()
    with pytest.raises(CommandError, match="already has hint events"):
        replay(LOG, "--record")
    assert every_row() == before


def test_an_interrupted_recording_leaves_nothing(monkeypatch):
    def interrupt(*_):
        assert HintEvent.objects.exists()
        raise KeyboardInterrupt

    before = every_row()
    monkeypatch.setattr(player, "take_event", interrupt)
    with pytest.raises(KeyboardInterrupt):
        replay(LOG, "--record")
    assert every_row() == before


def test_hints_only_asks_no_questions(log):
    replay(log(*SAVES, TRIP), "--record", "--hints-only")
    assert (Preference.objects.count(), HintEvent.objects.count()) == (0, 1)


def test_a_table_may_spread_services_over_columns_and_hold_an_empty_message(log):
    header, row = "At;User ID;Message;connected_services.calendar", "2026-01-01 09:00;u1;{};{}"
    path = log(header, row.format("am i free on friday", "Yes"), row.format("", ""))
    assert replay(path, "--json")["total"]["held_back"] == {"service_connected": 1}


def test_a_time_with_no_zone_is_in_the_time_zone_of_the_site(log, settings):
    settings.TIME_ZONE = "Asia/Tokyo"
    assert replay(log(TRIP | {"at": "2026-01-01 23:30"}), "--json")["to"] == "2026-01-01"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{oops", "not valid JSON"),
        (TRIP | {"at": "01/02/2026"}, "at: '01/02/2026'"),
        (TRIP | {"at": None}, "at: Each line needs a time"),
        (TRIP | {"at": "2999-01-01"}, "in the future"),
        (TRIP | {"user_id": ""}, "user_id: "),
        (TRIP | {"message": None}, "message: This field is required"),
        (TRIP | {"message": "x" * 20_001}, "message: "),
        (TRIP | {"is_group": "perhaps"}, "is_group: 'perhaps' is neither"),
        (TRIP | {"connected_services": "calendar"}, "connected_services: This must be JSON"),
        (TRIP | {"type": "liked"}, "type: This must be one of"),
        (TRIP | {"message": None, "capability": "trip_planner"}, "type: An event needs a type"),
        (TRIP | {"type": "used", "capability": "teleport"}, "capability: No hint has the slug 'teleport'"),
        (TRIP | {"type": "dismissed", "hint_id": "1"}, "hint_id: A replayed hint gets a new id"),
    ],
)
def test_a_bad_line_is_named_with_its_cause_and_nothing_is_recorded(log, line, cause):
    with pytest.raises(CommandError, match=r"^line 2: ") as error:
        replay(log(TRIP, line), "--record")
    assert cause in str(error.value)
    assert not HintEvent.objects.exists()


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([], "the file is empty"),
        (["at,user_id,message"], "no messages or events"),
        (["at,user_id,text", "2026-01-01,u1,hello"], "line 2: message: This field is required"),
    ],
)
def test_a_file_with_no_messages_is_refused(log, lines, cause):
    with pytest.raises(CommandError, match=cause):
        replay(log(*lines))


@pytest.mark.parametrize(
    "lines",
    [
        [
            TRIP | {"attributes": {"appVersion": 3, "beta": True}, "locale": "en-GB"},
            TRIP | {"user_id": "u2", "attributes": {"appVersion": 3}, "locale": "en-GB"},
        ],
        [
            "at,user_id,message,locale,attributes.appVersion,Attributes Beta",
            f"2026-01-01,u1,{TRIP['message']},en_GB,3.0,TRUE",
            f"2026-01-01,u2,{TRIP['message']},en_GB,3.0,",
        ],
        [
            "at;user_id;message;locale;attributes",
            f'2026-01-01;u1;{TRIP["message"]};en;{{"appVersion": "3", "beta": true}}',
            f'2026-01-01;u2;{TRIP["message"]};de;{{"appVersion": "3", "beta": true}}',
        ],
    ],
)
def test_attributes_and_locale_are_read(log, lines):
    Hint.objects.update(audience={"appVersion": ["3"], "beta": ["true"], "locale": ["en"]})
    replay(log(*lines), "--record")
    assert dict(HintEvent.objects.values_list("user__external_id", "reason")) == {
        "u1": "shown",
        "u2": "not_in_audience",
    }


def test_append_adds_new_users_beside_live_traffic_and_touches_no_other(chat, log):
    chat.as_user("live").say(TRIP["message"])
    with pytest.raises(CommandError, match="use --append"):
        replay(log(TRIP), "--record")
    assert "Recorded." in replay(log(TRIP), "--append")
    assert HintEvent.objects.filter(kind="shown").count() == 2
    before = every_row()
    for known in ("live", "u1"):
        with pytest.raises(CommandError, match=f"line 2: user_id: '{known}' is already a user"):
            replay(log(TRIP | {"user_id": "new"}, TRIP | {"user_id": known}), "--append")
    assert every_row() == before
