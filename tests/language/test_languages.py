import pytest

from hintsite.language.languages import CODES, identifier, is_surely_not
from hintsite.language.text import Text

ENGLISH = [
    "hotel",
    "hotel in paris",
    "venmo me",
    "zelle me 4 pizza",
    "trip to são paulo w maria",
    "planing a vaccation to italy",
    "hotel near plaza de españa",
    "mtg w françois @ 3",
    "email from nguyễn văn an",
    "trip to Москва next week",
    "ITINERARY PLS 😂😂",
    "open https://www.beispiel.de/günstige-zimmer/buchen",
    "",
]
FOREIGN = {
    "de": "ich hab morgen ein Meeting um 9",
    "es": "tengo que mandar un email a la funeraria",
    "fr": "je cherche un hotel à paris",
    "it": "mi serve un hotel vicino alla stazione",
    "pt": "preciso de um hotel em lisboa",
    "nl": "ik zoek een hotel in amsterdam",
    "ru": "мне нужен hotel в Москве",
    "ja": "明日のmeetingは何時ですか",
    "zh": "帮我看看今天的email",
    "ko": "hotel 예약해 주세요",
    "ar": "أحتاج hotel في دبي",
    "hi": "मुझे hotel चाहिए",
    "ka": "მჭირდება hotel თბილისში",
}


@pytest.mark.parametrize("message", ENGLISH)
def test_short_slangy_english_with_foreign_names_is_not_refused(message):
    assert not is_surely_not(Text.of(message), ["en"])


@pytest.mark.parametrize(("code", "message"), FOREIGN.items())
def test_a_message_passes_only_where_its_language_is_named(code, message):
    text = Text.of(message)
    assert is_surely_not(text, ["en"])
    assert not is_surely_not(text, [code])
    assert not is_surely_not(text, ["en", code])


def test_english_is_foreign_to_a_german_hint():
    assert is_surely_not(Text.of("i need a hotel for the weekend"), ["de"])


@pytest.mark.parametrize("languages", [[], ["klingon"]])
def test_a_hint_that_names_no_known_language_takes_any(languages):
    assert not is_surely_not(Text.of(FOREIGN["de"]), languages)


def test_only_the_start_is_read():
    assert not is_surely_not(Text.of("i need a hotel for the weekend. " * 10 + FOREIGN["de"] * 500), ["en"])


def test_the_codes_are_those_that_the_model_knows():
    assert set(identifier().labels) == CODES
