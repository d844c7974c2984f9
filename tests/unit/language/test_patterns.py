import pytest

from hintsite.language.patterns import PatternError, PatternSet, compile_pattern
from hintsite.language.text import Text, fold


def test_a_set_reports_every_match_in_the_order_given():
    patterns = PatternSet([("b", r"\bbill\b"), ("t", r"\bTrip\b"), ("x", "never")])
    assert patterns.matches("trip bill") == [("b", r"\bbill\b"), ("t", r"\bTrip\b")]
    assert patterns.matches("stripe") == []


def test_an_empty_set_matches_nothing():
    assert PatternSet([]).matches("anything") == []


@pytest.mark.parametrize("message", ["a café nearby", "a CAFE nearby"])
def test_accents_are_ignored_on_both_sides(message):
    assert PatternSet([("cafe", r"\bcafé\b")]).matches(fold(message))


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [("+1", "repetition"), ("(?<=a)b", "look-behind"), ("a*", "empty"), (r"\b", "empty"), ("(a", "missing")],
)
def test_a_bad_pattern_names_its_cause(pattern, cause):
    with pytest.raises(PatternError, match=cause):
        compile_pattern(pattern)


def test_a_pattern_that_would_backtrack_for_ever_gets_an_answer():
    assert PatternSet([("a", "(a+)+$")]).matches("a" * 19_000 + "!") == []


@pytest.mark.parametrize(
    ("pattern", "yes", "no"),
    [
        (r"\bfuß\b", ["Fuß", "mein fuß tut weh", "am fuß."], ["fußball", "barfuß"]),
        (r"\b(fuß|bein)\b tut", ["der fuß tut weh", "das bein tut weh"], ["fußball tut gut"]),
        (r"\bпривет\b", ["Привет, мир"], ["приветствие"]),
        (r"\b(book|预订)\b.*\bhotel\b", ["book hotel"], ["books hotel"]),
        ("wait…", ["wait…", "wait..."], ["waiter"]),
        ("split\u00a0it", ["split it", "split\u00a0it"], ["splitit"]),
        ("really？", ["really?"], ["reall"]),
        ("a[–x]b", ["a–b", "a-b", "axb"], ["amb"]),
        ("cafe\u0301s", ["cafés"], ["cafe"]),
        ("tr\u200bip", ["trip"], ["tip"]),
    ],
)
def test_a_pattern_matches_what_it_spells(pattern, yes, no):
    patterns = PatternSet([("one", pattern)])
    assert [message for message in yes + no if patterns.matches(Text.of(message).folded)] == yes


def test_large_and_many_patterns_are_all_matched_in_order():
    entries = [("large", r"w\pL{30}"), *((number, rf"\bword{number}\b.{{0,50}}!") for number in range(600))]
    found = PatternSet(entries).matches(f"word599 ! word0 ! w{'a' * 30}")
    assert [label for label, _ in found] == ["large", 0, 599]


@pytest.mark.parametrize(
    ("pattern", "yes", "no"),
    [
        (r"caf\xe9", ["café", "CAFE"], ["caff"]),
        (r"caf\x{E9}|\351t\351", ["café", "été"], ["caff"]),
        (r"\x{43f}\x{440}\x{438}\b", ["при"], ["привет"]),
        (r"a\\xe9", [r"a\xe9"], ["ae"]),
        (r"^[a-zà-ÿ]+$", ["crème", "zoë", "smørrebrød", "æble"], ["a1", "привет"]),
        (r"^[A-Za-z\xc0-\xff-]+$", ["Jean-Noël"], ["a b"]),
        ("^[^a-zà-ÿ]+$", ["123"], ["é", "æ"]),
        ("^[а-яё]+$", ["Ёлка", "мой"], ["abc"]),
        ("^[ά-ώ]+$", ["καλημέρα"], ["abc"]),
        ("^[０-９]+$", ["１２", "12"], ["a"]),
        ("[‘-”]", ["it’s", "“so”"], ["a#b", "a$b"]),
        (r"[\x{80}-\x{10FFFF}]", ["привет", "😀"], ["hello"]),
        (r"[^\x00-\x7f]", ["привет"], ["hello"]),
        (r"\b\pL+\b", ["привет", "hello", "你好"], ["123"]),
        (r"\b\p{Cyrillic}{3}\b", ["ну, кот."], ["котик"]),
        (r"\b\pL\b", ["я тут", "a cat"], ["мы тут"]),
        (r"\b(call|ring)\b,? \pL+", ["call Иван", "ring, ann"], ["recall ann"]),
    ],
)
def test_escapes_ranges_and_any_letter_match_what_they_spell(pattern, yes, no):
    patterns = PatternSet([("one", pattern)])
    assert [message for message in yes + no if patterns.matches(Text.of(message).folded)] == yes


@pytest.mark.parametrize("pattern", ["[à-ÿ]", r"[\xe0-\xff]", "[0-9À-Ö]+"])
def test_a_range_of_accented_letters_alone_is_refused_with_the_cause(pattern):
    with pytest.raises(PatternError, match="accents are ignored"):
        compile_pattern(pattern)
