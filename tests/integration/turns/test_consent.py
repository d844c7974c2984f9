"""An answer belongs to one question."""

from datetime import timedelta

import pytest
from django.utils import timezone

from hintsite.core.models import Receipt
from preferences.models import Proposal, VoiceLine
from tests.support.crossing import crossed
from tests.support.database import everything_stored, tables_holding
from tests.support.messages import TRIP

CLOSED = "That question is no longer open, so nothing was changed."

pytestmark = pytest.mark.usefixtures("clock")


@pytest.mark.parametrize("ids", [{}, {"message_id": "m9"}])
@pytest.mark.parametrize("skew", [0, -3, 3])
@pytest.mark.parametrize("other", ["forget everything", "I love sushi", "make it blues"])
def test_a_yes_that_crosses_a_new_question_only_shows_it_again(chat, clock, other, skew, ids):
    chat.save("I prefer Hyatt")
    chat.turn("I love jazz")
    clock.advance(seconds=20)
    questions = []

    def overtake():
        clock.advance(seconds=skew)
        questions.append(chat.turn(other))
        clock.advance(seconds=-skew)

    with crossed(overtake, clock):
        reply = chat.turn("yes", **ids)
    assert chat.saved_values() == ["Hyatt"]
    assert (reply.bubbles, reply.question_id) == (questions[0].bubbles, questions[0].question_id)
    clock.advance(seconds=5)
    chat.turn("yes")
    assert chat.saved_values() != ["Hyatt"]


def test_two_yeses_together_save_only_the_first_of_a_queue(chat, clock):
    chat.turn("I love sushi. I love jazz.")
    with crossed(lambda: chat.turn("yes", message_id="a"), clock):
        second = chat.turn("yes", message_id="b")
    assert (chat.saved_values(), "jazz" in second.bubbles[0]) == (["sushi"], True)


def test_a_side_that_is_named_before_the_question_was_made_settles_nothing(chat, clock):
    chat.save("I always book aisle seats")
    with crossed(lambda: chat.turn("I prefer window seats"), clock):
        chat.turn("I prefer window seats")
    assert chat.saved_values() == ["aisle seats"]


@pytest.mark.parametrize(("milliseconds", "left"), [(0, ["Hyatt"]), (999, ["Hyatt"]), (1000, [])])
def test_a_question_in_the_place_of_an_unanswered_one_takes_a_second_to_read(chat, clock, milliseconds, left):
    chat.save("I prefer Hyatt")
    chat.turn("I love jazz")
    chat.turn("forget everything")
    clock.advance(milliseconds=milliseconds)
    assert [chat.turn("yes").asks, chat.turn("yes").asks] == [bool(left)] * 2
    assert chat.saved_values() == left


def test_a_script_that_waits_for_each_reply_needs_no_pause(chat):
    for message in ("I love sushi", "yes", "I love jazz", "make it blues", "yes", "forget sushi", "yes"):
        chat.turn(message)
    assert chat.saved_values() == ["blues"]


@pytest.mark.parametrize("message", ["yes", "no", "edit", "what's the weather", "what do you remember"])
def test_a_message_sent_before_the_question_does_not_answer_it_and_leaves_it_open(chat, clock, message):
    chat.turn("I love sushi")
    early = timezone.now() - timedelta(milliseconds=1)
    clock.advance(seconds=5)
    chat.turn(message, sent_at=early.isoformat())
    assert chat.saved() == []
    chat.turn("yes", sent_at=timezone.now().isoformat())
    assert chat.saved_values() == ["sushi"]


@pytest.mark.parametrize("sends_time", [False, True])
def test_a_yes_counts_when_the_server_that_asked_runs_ahead(chat, clock, sends_time):
    chat.turn("I love sushi")
    clock.advance(seconds=-3)
    chat.turn("yes", sent_at=timezone.now().isoformat() if sends_time else None)
    assert chat.saved_values() == ["sushi"]


def test_a_question_has_an_id_and_a_time_and_other_turns_have_neither(chat):
    chat.save("I prefer Hyatt")
    turns = [chat.turn(message) for message in ("I love sushi", "edit", "ramen", "I love jazz", "lol", TRIP)]
    assert len({turn.question_id for turn in turns[:4]} - {None}) == 4
    assert [turn.asked_at for turn in turns] == ["2026-01-09T10:30:00Z"] * 4 + [None] * 2
    assert turns[4].question_id is turns[5].question_id is None


def test_a_double_click_saves_only_the_question_under_it(chat):
    first = chat.turn("I love sushi. I love jazz.")
    clicks = [chat.turn("Yes", question_id=first.question_id) for _ in range(2)]
    assert (clicks[1].bubbles, clicks[1].handled, chat.saved_values()) == ([CLOSED], True, ["sushi"])
    chat.turn("Yes", question_id=clicks[0].question_id)
    assert chat.saved_values() == ["sushi", "jazz"]


@pytest.mark.parametrize("between", ["I love jazz", "make it ramen", "what's the weather", "no", "forget everything"])
def test_a_button_under_an_older_question_changes_nothing(chat, clock, between):
    chat.save("I prefer Hyatt")
    older = chat.turn("I love sushi")
    chat.turn(between)
    clock.advance(seconds=5)
    before = everything_stored()
    assert chat.turn("Yes", question_id=older.question_id).bubbles == [CLOSED]
    assert everything_stored() == before


def test_a_button_under_a_proposal_that_was_since_edited_by_its_route_changes_nothing(chat):
    question = chat.turn("I love sushi")
    chat.edit(question.proposals[0], value="ramen")
    assert (chat.turn("Yes", question_id=question.question_id).bubbles, chat.saved()) == ([CLOSED], [])


@pytest.mark.parametrize("before", [["I love jazz", "I love sushi"], ["I love sushi", "lol"]])
def test_a_button_needs_no_pause_and_outlasts_a_lol(chat, before):
    question = [turn for turn in map(chat.turn, before) if turn.asks][-1]
    chat.turn("Yes", question_id=question.question_id)
    assert chat.saved_values() == ["sushi"]


@pytest.mark.parametrize("filler", ["lol", "hahaha", "hmm", "😂", "wait what", "one sec", "not sure", "cool", ""])
def test_a_yes_after_a_filler_may_be_for_the_chat_so_the_question_is_shown_again(chat, filler):
    question = chat.turn("I love sushi")
    assert chat.turn(filler).bubbles == []
    again = chat.turn("yes")
    assert (again.bubbles, again.handled, chat.saved()) == (question.bubbles, False, [])
    chat.turn("yes")
    assert chat.saved_values() == ["sushi"]


def test_a_no_after_a_filler_declines_nothing(chat):
    for message in ("I love sushi", "lol"):
        chat.turn(message)
    assert (chat.turn("no").bubbles, Proposal.objects.get().status) == ([], "pending")


@pytest.mark.parametrize("asking", ["I love sushi", "forget everything"])
@pytest.mark.parametrize("following", ["yes", "tomorrow at five"])
def test_a_dropped_question_is_asked_at_the_next_turn(chat, asking, following):
    chat.save("I prefer Hyatt")
    dropped = chat.turn(asking, message_id="m1")
    chat.report("undelivered", message_id="m1")
    again = chat.turn(following)
    assert (again.bubbles, again.handled, chat.saved_values()) == (dropped.bubbles, False, ["Hyatt"])
    chat.turn("yes")
    assert chat.saved_values() != ["Hyatt"]


def test_a_question_that_is_always_dropped_is_given_up_after_the_answering_time(chat, clock):
    asked = []
    for number, message in enumerate(["I love sushi", "hello", "hello", "hello"]):
        asked.append(chat.turn(message, message_id=number).asks)
        chat.report("undelivered", message_id=number)
        clock.advance(minutes=6)
    assert asked == [True, True, True, False]


def test_dropping_only_the_question_leaves_the_hints_cooldown(chat, set_rules):
    set_rules(yield_to_questions=False)
    turn = chat.turn(f"{TRIP}. I love sushi", message_id="m1")
    reports = [chat.report("undelivered", message_id="m1", question_id=turn.question_id) for _ in range(2)]
    assert [report.recorded for report in reports] == [True, False]
    following = chat.turn(TRIP)
    assert (following.reason, following.bubbles) == ("cooldown", turn.bubbles[1:])


@pytest.mark.parametrize("route", ["say", "turn"])
@pytest.mark.parametrize("by", ["message_id", "hint_id"])
def test_a_retry_after_undelivered_starts_a_cooldown_and_counts_once(chat, clock, route, by):
    send = getattr(chat, route)
    first = send(TRIP, message_id="m1")
    chat.report("undelivered", **{by: "m1" if by == "message_id" else first.hint.id})
    second = send(TRIP, message_id="m1")
    assert second.hint.id != first.hint.id
    assert send(TRIP, message_id="m1") == second
    assert send(TRIP).reason == "cooldown"
    clock.advance(seconds=1)
    total = chat.send("get", "metrics").total
    assert (total.relevant_messages, total.hints_shown) == (2, 1)


def test_a_retry_after_undelivered_asks_a_question_that_can_be_answered(chat, clock):
    first = chat.turn("I love sushi. I love jazz.", message_id="m1")
    chat.report("undelivered", message_id="m1")
    assert chat.turn("I love sushi. I love jazz.", message_id="m1").bubbles == first.bubbles
    saved = chat.turn("yes", message_id="m2")
    chat.report("undelivered", message_id="m2")
    again = chat.turn("yes", message_id="m2")
    assert (again.bubbles, again.handled, chat.saved_values()) == (saved.bubbles, True, ["sushi"])
    clock.advance(seconds=1)
    chat.turn("yes", message_id="m3")
    assert chat.saved_values() == ["sushi", "jazz"]


def test_a_message_sent_after_its_report_is_a_retry_and_not_the_lost_one(chat, clock):
    chat.report("undelivered", message_id="m1")
    clock.advance(seconds=1)
    chat.turn("I love sushi", message_id="m1", sent_at=timezone.now().isoformat())
    chat.turn("yes")
    assert chat.saved_values() == ["sushi"]


@pytest.mark.parametrize("first", [TRIP, "ok", "I love jazz"])
def test_a_used_id_with_other_text_is_a_new_message(chat, clock, first):
    reply = chat.turn(first, message_id="m1")
    clock.advance(seconds=5)
    assert chat.turn("no more tips", message_id="m1").handled
    assert chat.turn(first, message_id="m1") == reply
    assert chat.turn("i want to end my life", message_id="m1").reason == "sensitive"
    assert not chat.turn("I prefer Hyatt").asks


def test_a_receipt_holds_no_text_and_differs_for_each_user(chat):
    for user in ("u1", "u2"):
        chat.as_user(user).turn("okay then go ahead", message_id="m1")
        chat.as_user(user).turn(TRIP, message_id="m2")
    assert tables_holding(TRIP) == []
    assert len({receipt.digest for receipt in Receipt.objects.all()}) == Receipt.objects.count() > 1


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("sent_at", "yesterday"),
        ("sent_at", []),
        ("question_id", {}),
        ("locale", 5),
        ("attributes", {"plan": ["pro"]}),
        ("attributes", dict.fromkeys(map(str, range(51)), 1)),
    ],
)
def test_a_bad_field_is_named_and_changes_nothing(chat, field, value):
    chat.turn("I love sushi")
    before = everything_stored()
    assert chat.turn("yes", status=400, **{field: value}).error.field.startswith(field)
    assert everything_stored() == before


@pytest.mark.parametrize(
    "reply",
    [
        "yes and don't delete the jazz",
        "yes, I need the jazz kept",
        "yes, which ones?",
        "yeah, how do I cancel",
        "yes and hi",
    ],
)
def test_a_yes_with_more_to_say_never_forgets_several_things(chat, reply):
    chat.save("I love sushi")
    chat.save("I love jazz")
    chat.turn("forget everything")
    chat.turn(reply)
    assert len(chat.saved()) == 2


@pytest.mark.parametrize(
    ("asking", "answer"), [("I love sushi", "yes"), ("delete aisle seats", "yes"), ("I prefer window seats", "replace")]
)
def test_what_a_route_changed_since_the_question_is_shown_before_a_yes_counts(chat, clock, asking, answer):
    aisle = chat.save("I always book aisle seats")
    question = chat.turn(asking)
    if asking == "I love sushi":
        chat.edit(question.proposals[0], value="liver")
    else:
        chat.send("patch", f"preferences/{aisle.id}", value="middle seats")
    before = chat.saved()
    again = chat.turn(answer)
    assert (chat.saved(), again.asks, again.question_id != question.question_id) == (before, True, True)
    clock.advance(seconds=1)
    chat.turn(answer)
    assert chat.saved() != before


def test_forgetting_everything_ends_the_questions_that_were_waiting(chat, clock):
    chat.save("I love sushi")
    for message in ("I'm allergic to sesame", "forget everything"):
        chat.turn(message)
    clock.advance(seconds=1)
    assert chat.turn("yes").bubbles == ["✓ Forgotten."]


@pytest.mark.parametrize("has_saved", [True, False])
def test_forgetting_everything_takes_the_words_of_unanswered_proposals(chat, clock, has_saved):
    if has_saved:
        chat.save("I love sushi")
    chat.as_user("u2").turn("I love jazz")
    for number, message in enumerate(["I always stay at Zorblat", "I'm allergic to quorbles"]):
        assert chat.turn(message, message_id=number).asks
    chat.turn("forget everything", dry_run=True)
    assert tables_holding("Zorblat")
    chat.turn("forget everything")
    assert tables_holding("Zorblat") == tables_holding("quorbles") == []
    clock.advance(seconds=1)
    assert not chat.turn("yes").asks
    assert chat.saved_values() == []
    assert chat.as_user("u2").turn("yes").bubbles[0].startswith("✓ Saved")


# How much is at stake

PEANUTS = "I'm allergic to peanuts"


def say(chat, clock, *messages, **fields):
    """At a person's pace. Returns the last turn."""
    for message in messages:
        clock.advance(seconds=3)
        turn = chat.turn(message, **fields)
    return turn


@pytest.mark.parametrize(
    "messages",
    [
        ["I love peanut butter"] * 3,
        ["I love peanut butter cookies, I am hungry right now", "ok", "yes", "the new one", "update"],
        ["I love peanuts", "peanuts"],
        ["sorry, walnuts not peanuts", "yes", "yes"],
        ["forget my allergy", "yes", "sure", "forget my allergy", "👍"],
        ["forget everything", "forget everything", "yes to all"],
        ["undo", "yes"],
        ["remember that I can't eat peanuts until Friday", "yes", "keep both"],
    ],
)
def test_a_need_is_never_given_up_without_the_word(chat, clock, messages):
    allergy = chat.save(PEANUTS)
    assert "To be sure" in say(chat, clock, messages[0]).bubbles[-1]
    say(chat, clock, *messages[1:] or ["yes"])
    assert chat.saved() == [allergy]


@pytest.mark.parametrize(
    ("asking", "word"),
    [
        ("I love peanut butter", "replace"),
        ("I love peanut butter", "yes, replace it please"),
        ("remember that I can't eat peanuts until Friday", "replace"),
        *(("forget my allergy", word) for word in ("forget", "Forget!", "yes forget it", "yes, delete everything")),
    ],
)
def test_the_word_gives_up_a_need(chat, clock, asking, word):
    allergy = chat.save(PEANUTS)
    say(chat, clock, asking, word)
    assert allergy not in chat.saved()


def test_a_yes_that_names_the_question_needs_no_word(chat):
    chat.save(PEANUTS)
    chat.save("I love jazz")
    chat.turn("Yes", question_id=chat.turn("forget everything").question_id)
    assert chat.saved() == []


def test_saying_a_taste_again_replaces_nothing(chat, clock):
    chat.save("I always book aisle seats")
    assert say(chat, clock, *["I prefer window seats"] * 2).asks
    assert chat.saved_values() == ["aisle seats"]


@pytest.mark.parametrize("message", ["yes, book the 9am flight", "yes and what's the weather", "keep it", "forget it"])
def test_only_a_plain_yes_forgets(chat, clock, message):
    chat.save("I love sushi")
    turn = say(chat, clock, "forget sushi", message)
    assert (chat.saved_values(), turn.handled) == (["sushi"], not message.startswith("yes"))


@pytest.mark.parametrize(
    ("message", "is_yes"),
    [(no, False) for no in ("ja ja ja", "jajaja", "já", "kkkk", "ja ja!! lol", "jaaa jaaa", "kkk lol")]
    + [(yes, True) for yes in ("ja", "Sí", "si", "kk")],
)
def test_laughter_and_another_word_with_the_same_letters_are_no_yes(chat, clock, message, is_yes):
    say(chat, clock, "I love sushi", message)
    assert bool(chat.saved()) == is_yes


@pytest.mark.parametrize("label", ["Keep it", "Save", "Merken"])
def test_a_button_does_what_it_says_whatever_the_yes_label(chat, clock, label):
    VoiceLine.objects.filter(name="yes_label").update(text=label)
    chat.turn(label, question_id=chat.turn("I love sushi").question_id)
    question = say(chat, clock, "forget sushi")
    assert question.bubbles[-1].endswith("[Forget] [Keep]")
    chat.turn(label, question_id=question.question_id)
    chat.turn("Keep", question_id=say(chat, clock, "forget sushi").question_id)
    assert chat.saved_values() == ["sushi"]
    chat.turn("Forget", question_id=say(chat, clock, "forget sushi").question_id)
    assert chat.saved() == []


@pytest.mark.parametrize("message", ["undo", "scratch that"])
def test_undo_at_an_open_question_drops_that_question(chat, clock, message):
    turn = say(chat, clock, "I love jazz", "yes", "I love sushi", message)
    say(chat, clock, "yes")
    assert (turn.asks, turn.handled, chat.saved_values()) == (False, True, ["jazz"])
    assert say(chat, clock, "remember that I love sushi").asks


@pytest.mark.parametrize(
    ("first", "change"),
    [
        ("I always book aisle seats", ["I prefer window seats", "replace"]),
        (PEANUTS, ["I love peanut butter", "replace"]),
        (PEANUTS, ["remember that I can't eat peanuts until Friday", "replace"]),
    ],
)
def test_undo_brings_back_what_was_replaced(chat, clock, first, change):
    before = chat.save(first)
    assert before.value in say(chat, clock, *change, "undo").bubbles[0]
    say(chat, clock, "forget")
    same = ("category", "key", "value", "polarity", "kind", "note", "expires_at")
    assert [[one[name] for name in same] for one in chat.saved()] == [[before[name] for name in same]]


# Threads, and what the chat server reports


def tell(chat, what, **fields):
    report = {"user_id": chat.user_id, "what": what, "at": timezone.now().isoformat()} | fields
    return chat.send("post", "turns/reports", reports=[report]).applied


def test_each_thread_has_its_own_question(chat, clock):
    first = say(chat, clock, "I love sushi", conversation_id="a")
    assert say(chat, clock, "yes", "what's the weather", conversation_id="b").bubbles == []
    assert chat.turn("Yes", question_id=first.question_id, conversation_id="b").bubbles == [CLOSED]
    say(chat, clock, "I love jazz", "yes")
    say(chat, clock, "yes", conversation_id="a")
    assert chat.saved_values() == ["jazz", "sushi"]


def test_a_proposal_is_asked_in_its_thread(chat, clock):
    chat.send("post", "proposals", value="sushi", polarity="like", ask=True, conversation_id=7)
    assert (say(chat, clock, "yes").bubbles, chat.saved()) == ([], [])
    assert say(chat, clock, "yes", conversation_id="7").handled


def test_a_yes_counts_only_once_the_question_is_reported_as_sent(chat, clock):
    question = chat.turn("I love sushi", reports_delivery=True)
    early = say(chat, clock, "yeah", reports_delivery=True)
    assert (early.bubbles, early.handled, chat.saved()) == (question.bubbles, False, [])
    assert tell(chat, "asked", question_id=question.question_id) == 1
    say(chat, clock, "yes", reports_delivery=True)
    assert chat.saved_values() == ["sushi"]


@pytest.mark.parametrize("asking", ["I love sushi", "forget everything"])
@pytest.mark.parametrize("what", ["asked", "missed", "undelivered"])
def test_a_yes_after_a_missed_message_or_the_chats_own_question_changes_nothing(chat, clock, asking, what):
    chat.save("I love jazz")
    say(chat, clock, asking)
    chat.report("undelivered", message_id="unknown") if what == "undelivered" else tell(chat, what)
    assert (say(chat, clock, "yes").handled, chat.saved_values()) == (False, ["jazz"])


def test_a_report_about_nobody_stores_nothing(chat):
    before = everything_stored()
    assert (tell(chat, "missed"), tell(chat, "asked", question_id="q")) == (0, 0)
    assert everything_stored() == before


@pytest.mark.parametrize("reports", [None, "asked", [{}], [{"user_id": "u1", "what": "seen", "at": "x"}], [{}] * 101])
def test_bad_reports_are_refused_by_name(chat, reports):
    assert chat.send("post", "turns/reports", reports=reports, status=400).error.field.startswith("reports")


# Messages that say more than an answer


@pytest.mark.parametrize(
    "message",
    [
        "ok forget everything",
        "yes forget everything",
        "yeah I love ramen",
        "yeah, and I hate olives",
        "yes, forget olives",
    ],
)
def test_sending_the_words_that_raised_a_question_again_does_not_answer_it(chat, clock, message):
    before = [chat.save(PEANUTS), chat.save("I love olives")]
    assert say(chat, clock, message, message, message.upper()).asks
    assert chat.saved() == before


def test_a_statement_made_twice_shows_its_question_again(chat, clock):
    first, second = (say(chat, clock, "I love ramen") for _ in range(2))
    assert (second.bubbles, second.handled, chat.saved()) == (first.bubbles, False, [])
    assert say(chat, clock, "yes").bubbles[0].startswith("✓")


@pytest.mark.parametrize("message", ["yes, book the 9am flight", "Yes! 7pm works for the table"])
def test_a_yes_that_goes_on_replaces_nothing(chat, clock, message):
    liking = chat.save("I love olives")
    assert (say(chat, clock, "I hate olives", message).handled, chat.saved()) == (False, [liking])


def test_a_doubled_yes_that_waited_in_a_queue_answers_one_question(chat, clock):
    chat.turn("I love ramen and I hate celery")
    for milliseconds in (0, 160):
        clock.advance(seconds=2)
        sent_at = timezone.now() - timedelta(seconds=2 if milliseconds else 0) + timedelta(milliseconds=milliseconds)
        chat.turn("yep", sent_at=sent_at.isoformat())
    assert chat.saved_values() == ["ramen"]


@pytest.mark.parametrize(
    "messages",
    [
        ["I love peanut butter", '"replace"'],
        ["I love peanut butter", "yes replace the allergy", "replace"],
        ["forget peanuts", "“forget”"],
        ["forget peanuts", "yes, forget peanuts"],
    ],
)
def test_the_word_gets_through_as_people_type_it(chat, clock, messages):
    allergy = chat.save(PEANUTS)
    say(chat, clock, *messages)
    assert allergy not in chat.saved()
