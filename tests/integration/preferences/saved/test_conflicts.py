import pytest


@pytest.fixture
def aisle(chat):
    return chat.save("I always book aisle seats")


def history(chat, preference):
    return [(old.action, old.value) for old in chat.send("get", f"preferences/{preference.id}").history]


def test_a_conflict_shows_both_and_asks_which_is_right(chat, aisle):
    (window,) = chat.detect("I prefer window seats")
    assert window.conflicts == [aisle]
    assert window.options == ["replace", "keep_both", "no", "edit"]
    assert all(part in window.prompt for part in ("Which is right?", "Saved: aisle seats", "Preference: window seats"))


def test_confirming_a_conflict_needs_a_resolution(chat, aisle):
    (window,) = chat.detect("I prefer window seats")
    refusal = chat.confirm(window, status=409)
    assert (refusal.error.field, refusal.conflicts) == ("resolution", [aisle])
    assert chat.confirm(window, resolution="merge", status=400).error.field == "resolution"
    assert chat.saved() == [aisle]


def test_replace_leaves_exactly_one_and_the_others_stay_in_its_history(chat, aisle):
    chat.save("I prefer window seats", resolution="replace")
    middle = chat.save("I prefer middle seats", resolution="replace")
    assert chat.saved() == [middle]
    assert history(chat, middle) == [("replaced", "aisle seats"), ("replaced", "window seats")]


def test_keep_both_keeps_both(chat, aisle):
    window = chat.save("I prefer window seats", resolution="keep_both")
    assert chat.saved() == [aisle, window]


def test_declining_keeps_the_saved_one(chat, aisle):
    chat.decline(chat.detect("I prefer window seats")[0])
    assert chat.saved() == [aisle]


def test_the_same_thing_with_the_other_polarity_conflicts(chat):
    liked = chat.save("I love olives")
    assert chat.detect("I hate olives")[0].conflicts == [liked]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("I always book aisle seats", "I like window seats on short flights"),
        ("I always book aisle seats", "Don't ever book me a middle seat"),
        ("I always stay at Hyatt", "I never eat hotel breakfast"),
        ("I never use Spirit", "I never use Ryanair"),
        ("I love sushi", "I love pizza"),
    ],
)
def test_preferences_that_can_both_hold_do(chat, first, second):
    assert [chat.save(first), chat.save(second, resolution="replace")] == chat.saved()


def test_two_values_under_the_same_qualifier_conflict(chat):
    window = chat.save("I like window seats on short flights")
    assert chat.detect("I prefer aisle seats for short flights")[0].conflicts == [window]


def test_conflicts_are_checked_again_when_confirming(chat):
    (window,) = chat.detect("I prefer window seats")
    aisle = chat.save("I always book aisle seats")
    assert chat.confirm(window, status=409).conflicts == [aisle]
    chat.send("delete", f"preferences/{aisle.id}")
    assert chat.confirm(window).preference.value == "window seats"


def test_an_edit_can_end_a_conflict_or_start_one(chat, aisle):
    (window,) = chat.detect("I prefer window seats")
    assert chat.edit(window, qualifier="short flights").options == ["yes", "no", "edit"]
    assert chat.edit(window, qualifier="").conflicts == [aisle]


def test_editing_a_saved_preference_into_a_conflict_needs_a_resolution(chat, aisle):
    window = chat.save("I like window seats on short flights")
    assert chat.send("patch", f"preferences/{window.id}", qualifier="", status=409).conflicts == [aisle]
    chat.send("patch", f"preferences/{window.id}", qualifier="", resolution="replace")
    assert chat.saved_values() == ["window seats"]
    assert history(chat, window) == [("edited", "window seats"), ("replaced", "aisle seats")]


def test_a_conflict_settled_by_keeping_both_is_not_raised_again_by_an_edit(chat, aisle):
    window = chat.save("I prefer window seats", resolution="keep_both")
    assert chat.send("patch", f"preferences/{window.id}", value="a window seat").value == "a window seat"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("I never use American Airlines", "I always fly American"),
        ("I always fly Delta", "I never fly Delta Airlines"),
        ("I always stay at Marriott", "I never stay at Marriott hotels"),
        ("I prefer high floors", "I prefer low floors at hotels"),
    ],
)
def test_a_conflict_is_found_under_another_wording(chat, first, second):
    saved = chat.save(first)
    assert chat.detect(second)[0].conflicts == [saved]


@pytest.mark.parametrize(
    ("first", "second"),
    [("I always book aisle seats", "I prefer the aisle"), ("I always fly Delta", "I prefer Delta Air Lines")],
)
def test_what_is_saved_is_not_proposed_under_another_wording(chat, first, second):
    chat.save(first)
    assert chat.detect(second) == []


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("I love black tea", "I hate black coffee"),
        ("I love green tea", "I hate green"),
        ("I love tea", "I hate iced tea"),
    ],
)
def test_things_that_only_share_a_word_stay_apart(chat, first, second):
    chat.save(first)
    assert chat.detect(second)[0].conflicts == []


@pytest.mark.parametrize("airlines", [{"primary": "Delta Airlines"}, {"avoid": {"primary": ["Delta Airlines"]}}])
def test_an_import_knows_a_saved_thing_under_another_wording(chat, airlines):
    chat.save("I always fly Delta")
    chat.import_file({"version": "1.0", "preferences": {"travel": {"airlines": airlines}}})
    assert chat.saved_values() == ["Delta"]
