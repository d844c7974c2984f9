"""One interruption a turn, and no nagging."""

import pytest
from django.utils import timezone

from hintsite.privacy.retention import prune

FOODS = ["sushi", "pizza", "pasta", "tacos"]
BOTH = "planning a vacation to italy. I always book aisle seats"


def asks(chat, message):
    return chat.turn(message).asks


def test_a_hint_is_the_turns_bubble(chat):
    turn = chat.turn("planning a vacation to italy")
    assert (turn.bubbles, turn.reason, turn.handled, turn.proposals) == ([turn.hint.text], "shown", False, [])


def test_a_question_goes_before_a_hint_and_the_hint_keeps_its_chance(chat):
    turn = chat.turn(BOTH)
    assert (len(turn.bubbles), turn.asks, turn.hint, turn.reason) == (1, True, None, "preference_asked")
    assert chat.turn("planning a vacation to italy").reason == "shown"


def test_where_staff_allow_both_the_question_comes_last(chat, set_rules):
    set_rules(yield_to_questions=False)
    turn = chat.turn(BOTH)
    assert turn.bubbles == [turn.hint.text, f"{turn.proposals[0].prompt}\n\n[Yes] [No] [Edit]"]


def test_no_question_is_asked_in_a_group_or_after_bad_news(chat, clock):
    assert chat.turn("I prefer Hyatt", is_group=True).bubbles == []
    for message in ("my dad just died", "I prefer a hotel near the hospital"):
        assert chat.turn(message).bubbles == []
    clock.advance(minutes=31)
    assert asks(chat, "I prefer Hyatt")


def test_three_messages_in_a_rolling_day_may_start_a_question(chat, clock):
    for food in FOODS[:3]:
        assert asks(chat, f"I love {food}")
        clock.advance(hours=7)
    assert not asks(chat, "I love tacos")
    assert asks(chat, "remember that I love jazz")
    clock.advance(hours=3)
    assert asks(chat, "I love tacos")


def test_one_message_with_many_proposals_counts_once(chat, clock):
    chat.turn(" ".join(f"I love {food}." for food in FOODS))
    for is_last in (False, False, False, True):
        clock.advance(seconds=1)
        assert asks(chat, "yes") != is_last
    assert asks(chat, "I love jazz")


@pytest.mark.parametrize(("limit", "expected"), [(1, 1), (0, 4)])
def test_staff_edit_the_daily_limit(chat, set_rules, limit, expected):
    set_rules(daily_questions=limit)
    assert sum(asks(chat, f"I love {food}") for food in FOODS) == expected


def test_an_ignored_question_is_not_asked_again_for_a_week(chat, clock):
    chat.turn("I love sushi")
    chat.turn("what's the weather")
    assert not asks(chat, "I love sushi")
    clock.advance(days=6)
    assert not asks(chat, "I like sushi")
    clock.advance(days=1)
    assert asks(chat, "I love sushi")


@pytest.mark.parametrize(("statement", "days"), [("I love sushi", 8), ("I'm allergic to sesame", 0)])
def test_an_ignored_question_is_asked_three_times_at_most(chat, clock, statement, days):
    asked = []
    for _ in range(6):
        asked.append(asks(chat, statement))
        chat.turn("what's the weather")
        clock.advance(days=days, minutes=1)
        prune(timezone.now())
    assert asked == [True] * 3 + [False] * 3


@pytest.mark.parametrize("statement", ["I'm allergic to sesame", "keep your answers short"])
def test_a_need_or_a_style_passes_the_daily_limit_and_does_not_count(chat, set_rules, statement):
    set_rules(daily_questions=1)
    turns = [chat.turn(message) for message in ("I'm vegan", "yes", "I love jazz", "I love tea", statement)]
    assert [turn.asks for turn in turns] == [True, False, True, False, True]


@pytest.mark.parametrize(
    ("declined", "later", "is_asked"),
    [
        ("I prefer Delta", "I always fly Delta Airlines", False),
        ("I always fly Delta Airlines", "I prefer Delta", False),
        ("I love black tea", "I love black coffee", True),
        ("I hate sesame", "I'm allergic to sesame", True),
        ("I'm allergic to sesame", "I have a sesame allergy", False),
    ],
)
def test_a_decline_holds_under_another_name(chat, declined, later, is_asked):
    chat.turn(declined)
    assert chat.turn("no").handled
    assert asks(chat, later) == is_asked


def test_a_proposal_that_never_had_its_turn_was_not_ignored(chat):
    chat.turn("I love sushi. I love jazz.")
    chat.turn("what's the weather")
    assert asks(chat, "I love jazz")


@pytest.mark.parametrize("response", ["no", "what's the weather", "stop asking"])
def test_remember_that_always_works(chat, response):
    chat.turn("I love sushi")
    chat.turn(response)
    assert not asks(chat, "I love sushi")
    assert asks(chat, "remember that I love sushi")
    chat.turn("yes")
    assert chat.saved_values() == ["sushi"]


def test_stop_asking_turns_questions_off_until_the_user_turns_them_on(chat, clock):
    chat.turn("I love sushi")
    assert chat.turn("stop asking").handled
    assert chat.turn("yes").bubbles == []
    clock.advance(days=365)
    assert not asks(chat, "I love jazz")
    assert chat.turn("planning a vacation to italy").reason == "shown"
    assert chat.turn("you can ask again").handled
    assert asks(chat, "I love jazz")


def test_turning_tips_off_and_on_is_acknowledged_and_leaves_questions_alone(chat):
    off = chat.turn("no more tips")
    assert (off.bubbles, off.handled) == (["Okay, no more tips. Say 'tips on' if you want them back."], True)
    assert asks(chat, "I love jazz")
    assert chat.turn("tips on").bubbles == ["Okay, tips are back on."]


def test_an_opt_out_beside_a_statement_is_acknowledged_before_the_question(chat):
    turn = chat.turn("no more tips. I love jazz")
    assert [bubble[:10] for bubble in turn.bubbles] == ["Okay, no m", "Should I r"]
    assert not turn.handled
