"""People change their minds, and a yes leaves exactly the new truth."""

import pytest

COFFEE, VEGETARIAN, NO_FISH = "I always drink coffee", "I'm vegetarian", "i never eat fish"
PEANUTS, TEA = "I am allergic to peanuts", "I always drink English Breakfast tea in the morning"


def truth(chat):
    return [f"{'no ' if saved.polarity == 'avoid' else ''}{saved.value}" for saved in chat.saved()]


@pytest.mark.parametrize(
    ("given", "message", "left"),
    [
        (COFFEE, "I stopped drinking coffee", []),
        (COFFEE, "gave up coffee last month lol", []),
        (COFFEE, "btw ive quit coffee", []),
        (COFFEE, "I'm off coffee now. any ideas for breakfast?", ["no coffee"]),
        (COFFEE, "I no longer drink coffee", []),
        (COFFEE, "I've switched from coffee to tea", ["tea"]),
        (COFFEE, "i drink matcha now instead of coffee", ["matcha"]),
        ("I love black coffee", "I gave up coffee", []),
        (VEGETARIAN, "im not vegetarian anymore", []),
        (VEGETARIAN, "I am no longer a vegetarian", []),
        (VEGETARIAN, "i eat meat again", []),
        (VEGETARIAN, "well that was short 🙃 im not vegetarian anymore", []),
        (VEGETARIAN, "new year new me im not vegetarian anymore", []),
        (VEGETARIAN, "I'm vegan now", ["vegan"]),
        (VEGETARIAN, "no longer a vegetarian btw", []),
        (VEGETARIAN, "wait so im not vegetarian anymore", []),
        (COFFEE, "quit coffee two weeks ago", []),
        ("I always take Uber", "I've moved over to Bolt instead of Uber", ["Bolt"]),
        ("I love sushi", "could you take sushi out of my preferences", []),
        (PEANUTS, "oops, I meant walnuts, not peanuts", ["no walnuts"]),
        (COFFEE, "sorry tea not coffee", ["tea"]),
        ("I don't drink", "I'm drinking again", []),
        (COFFEE, "swapped coffee for matcha", ["matcha"]),
        (COFFEE, "I used to love coffee but not anymore", []),
        (COFFEE, "had to give up coffee, heartburn", []),
        ("I always take Uber", "switched to Lyft", ["Lyft"]),
        ("I love peanut butter", PEANUTS, ["no peanuts"]),
        ("I hate olives", "ive come around to olives", []),
        ("I love sushi", "take sushi off the list", []),
        (VEGETARIAN, "remember I'm not vegetarian anymore", []),
        (COFFEE, "remember that I gave up smoking", ["coffee", "I gave up smoking"]),
        (NO_FISH, "actually i eat fish now", []),
        (NO_FISH, "started eating fish again", []),
        ("I hate olives", "i dont hate olives anymore", []),
        ("I hate olives", "I love olives now", ["olives"]),
        (PEANUTS, "turns out im not allergic to peanuts", []),
        (PEANUTS, "i outgrew my peanut allergy", []),
        ("im lactose intolerant", "I'm not lactose intolerant any more", []),
        ("I use a wheelchair", "i dont use a wheelchair anymore", []),
        ("please call me Doc", "stop calling me Doc", ["no Doc"]),
        ("please call me Doc", "call me Captain from now on", ["Captain"]),
        (TEA, "I hate English Breakfast tea", ["no English Breakfast tea"]),
        (TEA, "I never drink tea", ["no tea"]),
        ("I love Earl Grey", "I never drink tea", ["no tea"]),
        ("my favorite drink is lemonade", "change my favorite drink to cocoa", ["cocoa"]),
        ("I always book aisle seats", "I switched to window seats", ["window seats"]),
        ("I always book aisle seats", "change my seat preference to window", ["window"]),
        ("I love green tea", "forget the tea preference", []),
        ("I love sushi", "delete sushi", []),
        ("I always book aisle seats", "please remove aisle seats from your memory", []),
        (PEANUTS, "forget my allergy", []),
        ("I love sushi", "undo", []),
        ("I love sushi", "actually forget that", []),
    ],
)
def test_a_change_leads_to_a_question_and_a_yes_leaves_the_new_truth(chat, set_rules, given, message, left):
    set_rules(daily_questions=1)
    for earlier in ("I prefer Hyatt", "yes"):  # It uses up the day's questions, and must be left alone.
        chat.turn(earlier)
    chat.save(given)
    before = truth(chat)
    is_need = any(one.kind == "need" for one in chat.saved())
    question = chat.turn(message)
    assert (question.asks, truth(chat)) == (True, before)
    assert chat.turn("yes").handled
    if is_need and "To be sure" in question.bubbles[0]:
        assert truth(chat) == before
        chat.turn("replace" if question.proposals else "forget")
    assert truth(chat) == ["Hyatt", *left]


@pytest.mark.parametrize(
    "message",
    [
        "I stopped for coffee",
        "quit coffee",
        "tea not coffee",
        "I've moved over to the tea room",
        "sorry, a taxi not coffee",
        "I'm done with my coffee",
        "clear the cache from memory",
        # Each would never finish if a pattern could match its repeats in several ways.
        *(
            pytest.param(f"i stopped {f'{words} ' * (380 // (len(words) + 1))}x", id=words)
            for words in ("a ago", "now")
        ),
        pytest.param(f"{'actually ' * 20}i {'actually ' * 20}x", id="actually"),
        "my sister thinks I gave up coffee",
        "I wish I stopped drinking coffee",
        "my wife gave up coffee",
        "should i give up coffee?",
        "if I gave up coffee, would I sleep better",
        'she wrote "I gave up coffee"',
        "I stopped drinking iced coffee",
        "I stopped spilling coffee",
        "I'm not hungry anymore",
        "delete the coffee photos",
        "remove coffee from my order",
    ],
)
def test_words_that_end_nothing_draw_no_question(chat, message):
    chat.save(COFFEE)
    assert chat.turn(message).bubbles == []


def test_a_no_to_a_change_keeps_what_is_saved(chat):
    chat.save(COFFEE)
    for message in ("I gave up coffee", "no", "I switched from coffee to tea", "no"):
        assert chat.turn(message).bubbles
    assert truth(chat) == ["coffee"]


def test_an_ending_and_a_new_statement_are_asked_in_turn(chat, clock):
    chat.save(VEGETARIAN)
    assert "forget" in chat.turn("im not vegetarian anymore, I love steak").bubbles[0]
    assert chat.turn("forget").asks
    clock.advance(seconds=1)
    assert (chat.turn("yes").asks, truth(chat)) == (False, ["steak"])


def test_a_switch_to_what_is_already_saved_only_forgets(chat):
    chat.save(COFFEE)
    chat.save("I love tea")
    chat.turn("I switched from coffee to tea")
    chat.turn("yes")
    assert truth(chat) == ["tea"]


def test_a_bare_yes_to_which_is_right_never_gives_up_a_need(chat):
    chat.save(PEANUTS)
    question = chat.turn("I love peanuts").bubbles
    assert (chat.turn("yes").bubbles, truth(chat)) == (question, ["no peanuts"])


def test_a_dislike_that_turns_out_to_be_an_allergy_is_asked_about_and_not_the_reverse(chat):
    for message in ("I hate peanuts", "yes", PEANUTS, "yes"):
        assert chat.turn(message).bubbles
    assert chat.turn("I hate peanuts").bubbles == []
    assert [(saved.kind, saved.note) for saved in chat.saved()] == [("need", "allergy")]


def test_a_pause_leaves_the_lasting_preference_and_ends_by_itself(chat, clock):
    chat.save(COFFEE)
    question = chat.turn("I don't drink coffee until March")
    assert (question.proposals[0].expires_at, question.proposals[0].conflicts) == ("2026-03-01T00:00:00Z", [])
    assert "until 1 Mar 2026" in question.bubbles[0]
    chat.turn("yes")
    assert truth(chat) == ["coffee", "no coffee"]
    clock.advance(days=52)
    assert truth(chat) == ["coffee"]


def test_undo_is_for_what_was_just_saved(chat, clock):
    chat.save("I love sushi")
    clock.advance(minutes=5)
    assert chat.turn("undo").bubbles == []


def test_forgetting_what_is_not_saved_does_not_offer_its_category(chat):
    chat.save("I love sushi")
    chat.save(PEANUTS)
    for message in ("forget my pasta preference", "forget that I like pasta"):
        assert chat.turn(message).bubbles == ["I have nothing like that saved."]


def test_no_change_is_asked_about_in_the_quiet_period(chat):
    chat.save(COFFEE)
    chat.turn("hello", classification={"intent": "crisis"})
    assert chat.turn("I gave up coffee").bubbles == []


@pytest.mark.parametrize("is_saved", [False, True])
def test_a_correction_changes_the_thing_and_keeps_it_an_allergy(chat, is_saved):
    (chat.save if is_saved else chat.turn)(PEANUTS)
    assert chat.turn("sorry, walnuts not peanuts").asks
    chat.turn("replace" if is_saved else "yes")
    assert [(one.value, one.polarity, one.kind, one.note) for one in chat.saved()] == [
        ("walnuts", "avoid", "need", "allergy")
    ]


@pytest.mark.parametrize(
    ("message", "left"),
    [
        ("my son is no longer allergic to eggs", None),
        ("forget my son's egg allergy", None),
        ("forget my egg allergy", "for my son"),
        ("I'm not allergic to eggs anymore", "for my son"),
    ],
)
def test_one_persons_need_ends_and_not_the_households(chat, model, message, left):
    chat.save("I'm allergic to eggs")
    chat.save("my son is allergic to eggs")
    assert chat.turn(message).asks
    chat.turn("forget")
    assert [(one.value, one.qualifier) for one in chat.saved()] == [("eggs", left)]


@pytest.mark.parametrize(
    ("messages", "value"),
    [
        (["soy alérgico al kiwi", "editar", "muchas gracias amigo"], "kiwi"),
        (["ich bin allergisch gegen Kiwi", "bearbeiten", "weiß nicht genau"], "Kiwi"),
        (["I'm allergic to kiwi", "edit", "I love jazz"], "kiwi"),
        (["soy alérgico al kiwi", "editar", "frutos secos"], "frutos secos"),
    ],
)
def test_only_a_thing_of_its_sort_rewords_an_allergy(chat, model, messages, value):
    for message in messages:
        chat.turn(message)
    assert [one.value for one in chat.send("get", "proposals").results if one.kind == "need"] == [value]


def test_a_short_statement_at_an_open_question_is_asked_about_in_its_own_language(chat, model):
    chat.turn("I love sushi")
    assert "[Oui]" in chat.turn("j'adore le jazz").bubbles[-1]
