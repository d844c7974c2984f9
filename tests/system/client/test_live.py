"""Python's own arguments and results, against a real server. scenarios.yaml has what both languages share."""

import io
import json
from datetime import UTC, date, datetime, timedelta
from uuid import uuid4

import pytest

from hintsite_client import Invalid, NotFound, TooLarge
from tests.support.stub import PATIENT

TRIP, AISLE = "planning a vacation to italy", "I always book aisle seats"
TRIP_HINT = "btw i can help plan trips if u want - just say 'plan a trip'"


@pytest.fixture
def client(connect, live):
    with connect(live.url, live.key, **PATIENT) as client:
        yield client


@pytest.fixture
def user():
    return f"users/+1 é&#{uuid4()}"


def save(client, statement, user):
    [proposal] = client.detect_preferences(statement, user)
    return client.confirm(proposal.id, user).preference


def values(preferences):
    return [preference.value for preference in preferences]


def test_check_for_hint_gives_the_text_once(client, user):
    assert client.check_for_hint(TRIP, user, {}, "trip_planner", {"intent": "chitchat"}) is None
    assert client.check_for_hint("I have a meeting tomorrow at 3pm", user, {"calendar": True}) is None
    assert client.check_for_hint(TRIP, f"{user}2", {}, None, {"intent": "urgent"}) is None
    assert [client.check_for_hint(TRIP, user), client.check_for_hint(TRIP, user)] == [TRIP_HINT, None]


def test_saved_preferences_are_paged_edited_and_deleted(client, user):
    seat, tea, _ = (save(client, said, user) for said in (AISLE, "I love green tea", "I hate cilantro"))
    assert values(client.list_preferences(user, page_size=1)) == ["aisle seats", "green tea", "cilantro"]
    assert client.list_preferences(user, category="travel") == [seat]
    assert client.edit_preference(tea.id, user, value="black tea").updated_at >= tea.created_at
    client.delete_preference(seat.id, user)
    assert values(client.list_preferences(user)) == ["black tea", "cilantro"]


def test_a_file_moves_to_another_user_parsed_or_as_saved(client, user):
    save(client, AISLE, user)
    file, other = client.export_preferences(user), f"{user}2"
    assert client.import_preferences(file, other, dry_run=True).imported == 1
    assert client.import_preferences(json.dumps(file).encode("utf-16"), other).imported == 1
    assert client.export_preferences(other) == file


def test_memories_move_in_as_a_parsed_list_or_as_text_and_an_open_file_is_refused(client, user):
    assert client.import_preferences([{"memory": "Always books aisle seats"}], user).proposed == 1
    assert client.import_preferences("Loves sushi", user).proposed == 1
    with pytest.raises(Invalid, match="JSON"):
        client.import_preferences(io.BytesIO(b"Loves jazz"), user)


def test_a_users_data_is_handed_over_and_erased(client, user):
    save(client, AISLE, user)
    assert client.get_user_data(user)["preferences"][0]["value"] == "aisle seats"
    assert [client.erase_user_data(user), client.erase_user_data(user)] == [True, False]


def test_metrics_count_a_hint_in_the_days_asked_for(client, user):
    today, day = datetime.now(UTC).date(), timedelta(days=1)
    before = client.metrics().total.hints_shown
    client.check_for_hint(TRIP, user)
    assert client.metrics(today - day, today + day).total.hints_shown == before + 1
    assert client.metrics().capabilities["trip_planner"].repeat_rate == 0
    assert client.metrics(date(2020, 1, 1), date(2020, 1, 31)).total.shown_rate is None


def test_the_services_refusals_are_raised(client, user):
    with pytest.raises(Invalid, match="message: "):
        client.decide_hint("x" * 20_001, user)
    with pytest.raises(NotFound):
        client.get_preference(save(client, AISLE, user).id, "someone else")
    with pytest.raises(TooLarge):
        client.import_preferences(b" " * 6_000_000, user)
