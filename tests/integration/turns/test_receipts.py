"""Retries, dry runs, and questions that never reached the user."""

import pytest
from django.utils import timezone

from capabilities.models import HintEvent
from hintsite.privacy.retention import prune
from preferences.models import Proposal
from tests.support.database import everything_stored
from tests.support.messages import BILL, CONVERSATION, TRIP


def test_a_retry_of_any_turn_gives_the_same_reply_and_writes_nothing(chat, clock):
    for number, message in enumerate(CONVERSATION):
        first, before = chat.turn(message, message_id=number), everything_stored()
        assert first.bubbles
        clock.advance(seconds=5)
        assert chat.turn(message, message_id=number) == first
        assert everything_stored() == before


def test_a_dry_run_of_any_turn_gives_the_real_bubbles_and_writes_nothing(chat):
    for number, message in enumerate(["ok", *CONVERSATION]):
        before = everything_stored()
        trial = chat.turn(message, message_id=number, dry_run=True)
        assert everything_stored() == before
        assert not any(found.id for found in [*trial.proposals, trial.hint] if found)
        assert trial.bubbles == chat.turn(message, message_id=number).bubbles


@pytest.mark.parametrize("first", ["I love sushi", "hello"])
@pytest.mark.parametrize("answer", ["yes", "no", "edit", "make it ramen"])
def test_a_late_retry_of_an_answer_does_not_answer_a_newer_question(chat, clock, first, answer):
    chat.turn(first, message_id="m1")
    reply = chat.turn(answer, message_id="m2")
    chat.turn("I love jazz", message_id="m3")
    assert chat.turn(answer, message_id="m2").bubbles == reply.bubbles
    assert "jazz" not in chat.saved_values()
    clock.advance(seconds=1)
    chat.turn("yes", message_id="m4")
    assert "jazz" in chat.saved_values()


def test_a_retry_keeps_its_question_when_other_words_are_wiped(chat):
    jazz, hyatt = chat.detect("I love jazz")[0], chat.save("I prefer Hyatt")
    question = chat.turn("I love sushi", message_id="m1")
    chat.decline(jazz)
    chat.send("delete", f"preferences/{hyatt.id}")
    assert chat.turn("I love sushi", message_id="m1") == question


def test_a_retry_does_not_reopen_a_lapsed_question(chat):
    for message_id, message in [(1, "I love sushi"), (2, "what's the weather"), (1, "I love sushi"), (3, "yes")]:
        chat.turn(message, message_id=message_id)
    assert chat.saved() == []


@pytest.mark.parametrize("report_comes_first", [False, True])
def test_sure_after_an_undelivered_question_saves_nothing(chat, report_comes_first):
    steps = [lambda: chat.turn("I love sushi", message_id="m1"), lambda: chat.report("undelivered", message_id="m1")]
    for step in reversed(steps) if report_comes_first else steps:
        step()
    assert not Proposal.objects.get().shown
    assert not chat.turn("sure").handled
    assert chat.saved() == []


def test_an_undelivered_question_was_not_ignored_and_does_not_count_towards_the_limit(chat, clock):
    for number in range(5):
        assert chat.turn("I love sushi", message_id=number).asks
        chat.report("undelivered", message_id=number)
        clock.advance(seconds=5)


def test_a_late_report_withdraws_its_own_question_and_leaves_a_newer_one_open(chat, clock):
    chat.turn("I love sushi", message_id="m1")
    chat.turn("I love jazz", message_id="m2")
    chat.report("undelivered", message_id="m1")
    clock.advance(seconds=1)
    chat.turn("yes")
    assert chat.saved_values() == ["jazz"]
    assert chat.turn("I love sushi").asks


def test_a_question_is_withdrawn_even_if_its_hint_was_reported_first(chat, set_rules):
    set_rules(yield_to_questions=False)
    turn = chat.turn("planning a vacation to italy. I love sushi", message_id="m1")
    chat.report("undelivered", hint_id=turn.hint.id)
    chat.report("undelivered", message_id="m1")
    assert (chat.turn("sure").handled, chat.saved()) == (False, [])


def test_an_undelivered_offer_to_forget_cannot_be_accepted(chat):
    chat.save("I love sushi")
    chat.turn("forget everything", message_id="m1")
    chat.report("undelivered", message_id="m1")
    chat.turn("yes")
    assert chat.saved_values() == ["sushi"]


def test_a_late_retry_of_a_hinted_message_leaves_a_newer_question_open(chat):
    first = chat.turn(TRIP, message_id="m1")
    chat.turn("I always book aisle seats", message_id="m2")
    assert chat.turn(TRIP, message_id="m1") == first
    chat.turn("yes", message_id="m3")
    assert chat.saved_values() == ["aisle seats"]


def test_a_hint_from_either_route_is_repeated_by_the_other(chat, clock):
    checked, turned = chat.say(TRIP, message_id="m1"), chat.turn(BILL, message_id="m2")
    for _ in range(2):
        clock.advance(seconds=5)
        assert chat.turn(TRIP, message_id="m1").hint == checked.hint
        assert chat.say(BILL, message_id="m2").hint == turned.hint
    assert HintEvent.objects.count() == 2


def test_a_turn_after_a_check_of_the_same_message_still_converses(chat):
    def both(message, message_id):
        chat.say(message, message_id=message_id)
        return chat.turn(message, message_id=message_id)

    assert both(f"I always book aisle seats. {TRIP}", "m1").asks
    assert both("no more tips", "m2").handled
    assert not both("yes", "m3").handled
    assert HintEvent.objects.filter(kind="opted_out").count() == 1


def test_checking_and_detecting_one_message_are_not_retries_of_each_other(chat):
    message = f"{TRIP}. I love sushi"
    assert chat.say(message, message_id="m1").reason == "shown"
    assert [found.value for found in chat.detect(message, message_id="m1")] == ["sushi"]


def test_an_id_whose_receipt_was_pruned_is_a_new_message(chat, clock):
    first = chat.say(TRIP, message_id="m1")
    clock.advance(days=31)
    prune(timezone.now())
    second = chat.say(TRIP, message_id="m1")
    assert second.hint.id != first.hint.id
    assert chat.say(TRIP, message_id="m1") == second
