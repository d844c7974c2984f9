from dataclasses import replace

import pytest

from preferences.defaults import shipped_categories, shipped_cues
from preferences.reading import Category, Cue, Form, Key, PreferenceReader
from tests.support.reading import gist, only, read, shipped_reader


def reader_with(*, cues=(), categories=()):
    return PreferenceReader([*shipped_cues(), *cues], [*shipped_categories(), *categories], known_cues=shipped_cues())


def test_no_shipped_cue_is_broken():
    assert shipped_reader().broken == {}


def test_a_new_cue_is_noticed_with_chat_spelling_and_the_usual_guards():
    reader = reader_with(cues=[Cue("swear by", ("i swear by",), "like", 0.95)])
    found = only("i honestly swear by oat milk", reader=reader)
    assert (found.value, found.cue, found.confidence) == ("oat milk", "swear by", 0.95)
    assert read("Do I swear by oat milk?", reader=reader) == []


@pytest.mark.parametrize(
    ("form", "pattern", "message", "expected"),
    [
        (Form.HABIT, "i seldom", "I seldom order oysters", "avoid: oysters"),
        (Form.VERDICT, "(is|are) overrated", "Brunch is overrated", "avoid: Brunch"),
        (Form.TRAIT, r"i'm (\w+)-averse", "im spice-averse", "avoid: spice"),
        (Form.FAVOURITE, "my nemesis", "My nemesis is celery", "avoid: celery"),
        (Form.THING, "je déteste", "Je déteste celery", "avoid: celery"),
    ],
)
def test_a_new_cue_can_take_any_form(form, pattern, message, expected):
    assert gist(message, reader_with(cues=[Cue("new", (pattern,), "avoid", 0.8, form)])) == expected


def test_a_changed_confidence_is_used():
    cues = [replace(cue, confidence=0.555) if cue.name == "like" else cue for cue in shipped_cues()]
    assert only("I like jazz", reader=PreferenceReader(cues, shipped_categories())).confidence == 0.555


def test_a_cue_that_is_off_silences_what_it_covers():
    cues = [replace(cue, enabled=cue.name != "love") for cue in shipped_cues()]
    assert gist("I love jazz and I hate opera", PreferenceReader(cues, shipped_categories())) == "avoid: opera"


def test_a_new_cue_counts_where_the_model_sees_nothing():
    message = "put quinces on the zorblist"
    assert read(message) == []
    cue = Cue("zorblist", ("put (.+) on the zorblist",), "avoid", 0.8, Form.TRAIT)
    assert gist(message, reader_with(cues=[cue])) == "avoid: quinces"


def test_widening_a_shipped_cue_leaves_its_shipped_wording_to_the_model():
    reader = reader_with(cues=[Cue("wider", ("i (love|rate)",), "like", 0.9)])
    assert (gist("I love Mondays lol jk", reader), gist("I rate quinces", reader)) == ("", "like: quinces")


def test_a_new_category_takes_its_words_and_ones_like_them():
    weather = Category("weather", ("forecast",), (Key("skies", vocabulary=("storm", "rain", "fog", "thunder")),))
    reader = reader_with(categories=[weather])
    listed, alike = read("I love fog and thunderstorms", reader=reader)
    assert (listed.category, listed.key, listed.new_category) == ("weather", "skies", False)
    assert alike.category == "weather"
    assert only("I love jazz", reader=reader).category == "personal.entertainment"


def test_with_no_categories_everything_is_new():
    assert only("I love jazz", reader=PreferenceReader(shipped_cues(), [])).new_category


@pytest.mark.parametrize(
    ("pattern", "cause"), [("i (adore", "missing )"), ("(?<=i )adore", "look-behind"), ("x*", "empty text")]
)
def test_a_broken_cue_disables_only_itself(pattern, cause):
    reader = reader_with(cues=[Cue("bad", ("i swear by", pattern), "like", 0.9)])
    assert list(reader.broken) == ["bad"]
    assert cause in reader.broken["bad"]
    assert gist("I love jazz", reader) == "like: jazz"


@pytest.mark.parametrize("form", Form)
@pytest.mark.parametrize("pattern", ["", "[.,]", "and", "(zz)?q", r"\C", "猫"])
def test_an_odd_cue_leaves_other_sentences_alone(form, pattern):
    reader = PreferenceReader([Cue("odd", (pattern,), "like", 0.9, form), Cue("dig", ("i dig",), "like", 0.9)], [])
    assert "like: jazz" in gist("i dig jazz\nq, and 猫 é.", reader)


def test_odd_vocabulary_spoils_no_other_category():
    odd = Category("", ("", "  ", "---", "猫", "\x00"), (Key("empty"),))
    assert only("I adore hedgehogs", reader=reader_with(categories=[odd])).category == "personal.animals"
