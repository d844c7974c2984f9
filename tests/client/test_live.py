"""Every call of both clients, against a real server."""

import json
from datetime import UTC, date, datetime, timedelta
from uuid import uuid4

import pytest

from hintsite_client import Conflict, Invalid, NotFound, TooLarge, Unauthorized
from tests.client.stub import PATIENT, answer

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


def test_events_change_the_next_decision(client, user):
    assert client.decide_hint(TRIP, user, dry_run=True).hint.id is None
    hint = client.decide_hint(TRIP, user).hint
    assert client.report_event("dismissed", user, hint_id=hint.id, event_id=1)
    assert not client.report_event("dismissed", user, hint_id=hint.id, event_id=1)
    [candidate] = client.decide_hint(TRIP, user).candidates
    assert (candidate.capability, candidate.reason) == ("trip_planner", "muted")


def test_turns_ask_save_and_recall(client, user):
    asking = client.turn(AISLE, user)
    assert (asking.asks, values(asking.proposals)) == (True, ["aisle seats"])
    assert client.turn("yes", user).handled
    assert "aisle seats" in client.turn("book me a flight", user, recall=True).prompt
    assert values(client.recall("book me a flight", user).results) == ["aisle seats"]


def test_recall_reads_recent_messages(client, user):
    save(client, AISLE, user)
    assert values(client.recall("and tomorrow?", user, recent_messages=("any flights?",)).results) == ["aisle seats"]


def test_a_need_is_proposed_answered_by_a_button_and_edited(client, user):
    end = datetime(2999, 1, 1, tzinfo=UTC)
    proposed = client.propose(user, "kiwi", "avoid", ask=True, kind="need", note="allergy", expires_at=end)
    assert client.turn("yes", user, question_id=proposed.question_id).handled
    [kiwi] = client.list_preferences(user)
    assert (kiwi.kind, kiwi.note, kiwi.expires_at) == ("need", "allergy", end)
    assert client.edit_preference(kiwi.id, user, note="").expires_at == end
    assert client.edit_preference(kiwi.id, user, expires_at=None).expires_at is None


def test_a_proposal_is_listed_edited_confirmed_or_declined(client, user):
    seat, tea = client.detect_preferences(f"{AISLE}. I love green tea.", user)
    assert client.list_proposals(user) == [seat, tea]
    assert "window seats, long flights" in (
        client.edit_proposal(seat.id, user, value="window seats", qualifier="long flights").prompt
    )
    assert "Saved" in client.confirm(seat.id, user).message
    assert "won't store" in client.decline(tea.id, user)
    assert (values(client.list_preferences(user)), client.list_proposals(user)) == (["window seats"], [])


def test_a_conflict_names_what_is_in_the_way(client, user):
    aisle = save(client, AISLE, user)
    [window] = client.detect_preferences("I always book window seats", user)
    with pytest.raises(Conflict) as raised:
        client.confirm(window.id, user)
    assert raised.value.conflicts == window.conflicts == [aisle]
    replacement = client.confirm(window.id, user, resolution="replace").preference
    assert [past["value"] for past in client.get_preference(replacement.id, user).history] == ["aisle seats"]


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


def test_a_wrong_key_passes_the_probes_fails_open_in_a_chat_and_raises_elsewhere(connect, live, user):
    with connect(live.url, "wrong", **PATIENT) as client:
        client.check_health()
        client.check_ready()
        assert client.turn(TRIP, user) is None
        with pytest.raises(Unauthorized):
            client.list_preferences(user)


def relay(live, *, answers):
    """A network that always delivers the request, and perhaps the answer."""

    def forward(handler):
        response = live.post(handler.route, **handler.body)
        if answers:
            answer(response.content, response.status_code)(handler)

    return forward


@pytest.fixture
def lossy_client(connect, stub, live):
    """The answers to its first message are lost, on every try."""
    for route in ("turns", "hints/check"):
        stub.on(route, *[relay(live, answers=False)] * 3, relay(live, answers=True))
    stub.on("hints/events", relay(live, answers=True))
    with connect(stub.url, "key", **PATIENT) as client:
        yield client


def test_a_hint_that_was_lost_keeps_its_chance(lossy_client, client, user):
    assert [lossy_client.check_for_hint(TRIP, user), lossy_client.check_for_hint(TRIP, user)] == [None, TRIP_HINT]
    events = client.get_user_data(user)["hint_events"]
    assert [event["undelivered"] for event in events if event["kind"] == "shown"] == [True, False]


def test_a_yes_cannot_answer_a_question_that_was_lost(lossy_client, client, user):
    assert lossy_client.turn(AISLE, user) is None
    assert not lossy_client.turn("yes", user).handled
    assert (values(client.list_proposals(user)), client.list_preferences(user)) == (["aisle seats"], [])


def test_a_yes_to_the_chats_own_question_saves_nothing(client, user):
    assert client.turn(AISLE, user).join("shall I book one?") == ["shall I book one?"]
    assert not client.turn("yes", user).handled
    assert client.list_preferences(user) == []
