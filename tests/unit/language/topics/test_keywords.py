import pytest

from hintsite.language.text import Text
from hintsite.language.topics import Topic, TopicMatcher
from hintsite.language.topics.keywords import keyword_pattern, keywords_in


def matches(keyword, message):
    found = TopicMatcher([Topic("one", keywords=(keyword,))]).match(Text.of(message))
    return any(match.on_topic or match.other_language for match in found)


@pytest.mark.parametrize(
    ("keyword", "yes", "no"),
    [
        ("cook", ["COOKING", "she cooks", "cooked it", "the cook's hat"], ["cookies", "cookbook", "undercook"]),
        ("bake", ["baking", "baked", "bakes"], ["baker", "bakery"]),
        ("car", ["my cars"], ["caring", "cared", "cares", "card"]),
        ("plan", ["planning", "planned"], ["planes", "plant", "planed"]),
        ("travel", ["traveling", "travelled"], ["traveller"]),
        ("study", ["studies", "studied", "studying"], ["studio"]),
        ("tax", ["taxes"], ["taxi"]),
        ("buy", ["i bought it"], ["buyer"]),
        ("recipes", ["a recipe", "recipes"], ["recipient"]),
        ("batteries", ["the battery"], ["batter"]),
        ("news", ["any news"], ["a new phone"]),
        ("bus", ["two buses"], ["busy"]),
        ("Split the bill", ["splitting the bills", "split-the-bill"], ["split the billboard", "split it"]),
        ("check-in", ["checking in", "check-in"], ["check it"]),
        ("wi-fi", ["the wifi", "Wi-Fi", "wi fi"], ["wife"]),
        ("mother's day", ["Mother’s Day", "mothers day"], ["mother day"]),
        ("café", ["two cafes", "a CAFÉ"], ["cafeteria"]),
        ("c++", ["learning c++ now"], ["abc++", "c"]),
        ("401(k)", ["my 401(k) plan"], ["401"]),
        ("fuß", ["mein Fuß tut weh"], ["fußball"]),
        ("рецепт", ["нужен рецепт супа"], ["рецептор"]),
        ("旅行", ["我想去旅行吧"], ["旅"]),
    ],
)
def test_a_keyword_matches_whole_and_with_its_inflections(keyword, yes, no):
    assert [message for message in yes + no if matches(keyword, message)] == yes


def test_keywords_may_share_a_line():
    assert keywords_in('gym, work out; "leg day",') == ["gym", "work out", "leg day"]


@pytest.mark.parametrize(
    ("keyword", "cause"), [(r"\bgym\b", "pattern"), ("gym|run", "pattern"), ("cook*", "pattern"), ("-", "no word")]
)
def test_what_is_no_keyword_is_refused(keyword, cause):
    with pytest.raises(ValueError, match=cause):
        keyword_pattern(keyword)


@pytest.mark.parametrize("message", ["open src/gym/index.ts", "i don't need a gym"])
def test_a_keyword_does_not_count_in_code_or_when_it_is_turned_down(message):
    assert not matches("gym", message)
