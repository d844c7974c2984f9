"""A taste's vector is worked out once, never under the user's lock, and goes where the taste goes."""

from base64 import b64decode

import pytest
from django.db import OperationalError, connection

from hintsite.language import encoder
from preferences.models import Preference
from preferences.saved import vectors
from tests.support.database import everything_stored
from tests.support.recall import recall, values

SAVINGS, LAWN = "where should I put my savings", "my lawn is full of weeds"


@pytest.fixture
def funds(chat, encoded):
    """Saved, and never recalled. Another user's recall has done what is done once in a process."""
    chat.as_user("u2").save("I love jazz")
    recall(chat.as_user("u2"), LAWN)
    saved = chat.save("I prefer index funds")
    encoded.clear()
    return saved


def test_a_taste_is_encoded_once_and_never_reaches_the_cache_of_examples(chat, funds, encoded, monkeypatch):
    monkeypatch.delattr(encoder.Encoder, "encode_examples")
    assert values(chat, SAVINGS) == values(chat, SAVINGS) == ["index funds"]
    assert encoded == ["index funds", SAVINGS, SAVINGS]


def test_a_turn_encodes_its_message_once_for_hints_and_recall(chat, funds, encoded):
    message = "i need to fly to phoenix on monday"
    assert "plan trips" in chat.turn(message, recall=True).bubbles[0]
    assert encoded.count(message) == 1


def test_a_user_with_no_tastes_needs_no_encoder(chat, encoded):
    recall(chat, SAVINGS)
    assert encoded == []


def test_a_dry_run_recalls_as_much_and_writes_nothing(chat, funds):
    before = everything_stored()
    assert recall(chat, SAVINGS, dry_run=True).results == [funds]
    assert "index funds" in chat.turn(SAVINGS, recall=True, dry_run=True).prompt
    assert everything_stored() == before


def test_an_edit_changes_what_it_means(chat, funds):
    recall(chat, SAVINGS)
    chat.send("patch", f"preferences/{funds.id}", value="organic weed killer", category="x", key="y")
    assert chat.send("get", "user-data").vectors == []
    assert (values(chat, SAVINGS), values(chat, LAWN)) == ([], ["organic weed killer"])


def test_a_taste_that_is_edited_meanwhile_does_not_get_the_old_vector(chat, funds, model, monkeypatch):
    encode, row = model.encode, Preference.objects.filter(uuid=funds.id)
    monkeypatch.setattr(model, "encode", lambda text: row.update(value="gold") and encode(text))
    recall(chat, SAVINGS)
    assert row.get().vector is None


def test_it_is_in_the_download_and_erasure_takes_it(chat, funds):
    recall(chat, SAVINGS)
    (held,) = chat.send("get", "user-data").vectors
    vector = b64decode(held.vector)
    assert (held.id, Preference.objects.get(vector=vector).value) == (funds.id, "index funds")
    chat.send("delete", "user-data")
    assert not Preference.objects.filter(vector=vector).exists()


def test_a_large_import_is_encoded_a_little_at_a_time_with_the_likeliest_first(chat, funds, encoded):
    chat.import_file({"preferences": {"things": {"all": [f"item {number}" for number in range(70)]}}})
    counts = []
    for _ in range(4):
        assert values(chat, "are index funds safe?")[0] == "index funds"
        counts.append(len(encoded) - 1)
        assert ("index funds" in encoded) == (len(counts) == 1)
        encoded.clear()
    assert counts == [32, 32, 7, 0]


def test_the_encoder_runs_outside_any_transaction(chat, funds, model, monkeypatch):
    depths, encode, outside = set(), model.encode, len(connection.atomic_blocks)
    monkeypatch.setattr(model, "encode", lambda text: depths.add(len(connection.atomic_blocks)) or encode(text))
    assert "index funds" in chat.turn(SAVINGS, recall=True, recent_messages=["hi"]).prompt
    assert depths == {outside}


def test_recall_answers_though_the_vectors_cannot_be_kept(chat, funds, monkeypatch):
    def refuse(owner):
        raise OperationalError("the disk is full")

    monkeypatch.setattr(vectors, "in_one_trip_for", refuse)
    assert values(chat, SAVINGS) == ["index funds"]
