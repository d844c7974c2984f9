import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hintsite.language.model.passages import MAX_CHARACTERS_READ
from hintsite.language.text import Text
from preferences.reading.definitions import MAX_KEY, MAX_QUALIFIER, MAX_VALUE
from preferences.reading.reader import MAX_STATEMENTS
from tests.support.reading import gist, read, shipped_reader

CUES = ["I love", "I like", "I always", "I never", "I want", "I prefer", "I'd rather", "my favourite", "remember that"]
CUES += ["is the best", "I'm a", "I find", "don't ever", "from now on", "call me", "I can't eat", "no emojis", "or?"]
SMALL_WORDS = """
    and or but not no to the a my of in on with without is are it them that when except especially only fan boring
    until for March next weeks 31 ( ) unless than over
    tea flights morning going be try avoid Delta The , . ? : - & ' " ` < > \x00 \ud83d 😀 é 6am
"""
any_text = st.text(st.characters(exclude_categories=()), max_size=8)
pieces = st.sampled_from(CUES) | st.sampled_from(SMALL_WORDS.split()) | any_text
tails = st.lists(st.sampled_from(SMALL_WORDS.split()) | any_text, max_size=6)
messages = st.tuples(st.lists(pieces, max_size=3), st.sampled_from(CUES), tails).map(
    lambda parts: " ".join([*parts[0], parts[1], *parts[2]])
)


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(messages, any_text)
def test_any_text_gives_statements_that_can_be_stored(message, recent):
    statements = read(message, recent)
    for found in statements:
        stored = found.value + found.key + (found.qualifier or "")
        assert not any(character == "\x00" or "\ud800" <= character <= "\udfff" for character in stored)
        assert 0 < len(found.value) <= MAX_VALUE
        assert 0 < len(found.key) <= MAX_KEY
        assert found.qualifier is None or 0 < len(found.qualifier) <= MAX_QUALIFIER
        assert 0 <= found.confidence <= 1
    assert all(0 <= score <= 1 for score in shipped_reader().relevance(Text.of(message), statements))
    assert all(shipped_reader().classify(typed, "work")[0] == "work" for typed in (message, recent))


def test_nul_and_lone_surrogates_are_dropped_from_a_value():
    assert gist("I love ja\x00zz\ud83d") == "like: jazz"


@pytest.mark.parametrize("filler", ["a", "😀", "I love ", "and ", "<a ", '"'])
def test_a_long_message_of_nothing_gives_nothing(filler):
    assert gist(("I love " + filler * 20_000)[:20_000]) == ""


def test_a_preference_at_the_end_of_a_long_message_is_found():
    assert gist("Nothing much happened. " * 850 + "I love jazz") == "like: jazz"


def test_the_work_on_one_message_is_bounded(read_by_model):
    message = " ".join(f"I love tea{number}, gin{number} and rum{number}." for number in range(500))
    assert 1 < len(read(message)) <= MAX_STATEMENTS
    assert sum(map(len, read_by_model)) <= MAX_CHARACTERS_READ


def test_a_need_after_too_many_tastes_is_still_found(model):
    tastes = "tea gin rum jazz golf chess figs cats dogs rugby opera sushi ramen yoga darts poker plums pears kale"
    tastes += " tennis salsa pizza pasta tacos curry"
    found = read(" ".join(f"I love {taste}." for taste in tastes.split()) + " I'm allergic to sesame.")
    assert (len(found), found[-1].value) == (MAX_STATEMENTS + 1, "sesame")
