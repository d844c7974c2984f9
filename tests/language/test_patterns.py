import pytest

from hintsite.language.patterns import PatternError, PatternSet, compile_pattern
from hintsite.language.text import fold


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
