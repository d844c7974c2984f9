import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hintsite.language.feedback import Feedback
from hintsite.language.text import Text
from hintsite.language.topics import Topic, TopicMatcher

WORDS = ["trip", "going to ", "busy", "owe me", "email", "died", "dying to ", "no more tips", "É", "ß", "\u0301", "✈️"]
pieces = st.sampled_from([*WORDS, *" .,!'\"\n"]) | st.text(st.characters(), max_size=4)


def check(raw, matcher, detector, reader):
    text = Text.of(raw)
    assert all(match.words in text.written for match in matcher.match(text))
    assert all(0 <= score <= 1 for score in (matcher.score("trip_planner", text) or 0, detector.judge(text).score))
    assert reader.read(text) in (None, *Feedback)


@settings(derandomize=True, database=None, max_examples=300, deadline=None)
@given(raw=st.lists(pieces, max_size=30).map("".join))
def test_any_text_gets_a_sound_answer(raw, matcher, detector, reader):
    check(raw, matcher, detector, reader)


@pytest.mark.parametrize("unit", [*WORDS, "a", "😀", ". ", "\ud800", "a\u0301\u0301", "旅行"], ids=ascii)
def test_twenty_thousand_characters_of_one_thing_get_a_sound_answer(unit, matcher, detector, reader):
    check((unit * 20_000)[:20_000], matcher, detector, reader)


@pytest.mark.parametrize("trigger", ["✈", r"\?", "旅行", r"\s\W"])
def test_a_trigger_that_is_no_word_can_be_taught(trigger):
    topic = Topic("odd", (trigger,), examples=("soon ✈ 旅行 ?",), counter_examples=("paper ✈ 旅行 ?",))
    matcher = TopicMatcher([topic])
    assert [match.on_topic for match in matcher.match(Text.of("soon ✈ 旅行 ?"), "en")] == [True]
    assert [match.on_topic for match in matcher.match(Text.of("paper ✈ 旅行 ?"), "en")] == [False]
