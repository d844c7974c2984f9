import pytest

from hintsite.language.languages import CODES, code_in, guess, identifier, identify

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
def test_short_slangy_english_with_foreign_names_is_not_taken_for_another_language(message):
    assert identify(message) in ("en", None)


@pytest.mark.parametrize(("code", "message"), FOREIGN.items())
def test_a_message_with_an_english_word_keeps_its_language(code, message):
    assert identify(message) == code


@pytest.mark.parametrize("message", ["ok", "no", "hotel", "👍", "12:30", "", "?!"])
def test_a_short_message_could_be_in_any_language(message):
    assert guess(message) == (None, CODES)


def test_only_the_start_is_read():
    assert identify("i need a hotel for the weekend. " * 10 + FOREIGN["de"] * 500) == "en"


@pytest.mark.parametrize(
    ("locale", "code"), [("pt-BR", "pt"), (" DE_at ", "de"), ("fr", "fr"), ("", None), ("english", None), ("*", None)]
)
def test_a_locale_names_its_language(locale, code):
    assert code_in(locale) == code


def test_the_codes_are_those_that_the_model_knows():
    assert set(identifier().labels) == CODES
