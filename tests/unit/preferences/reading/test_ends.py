from datetime import UTC, datetime

import pytest

from preferences.reading import read_end
from tests.support.reading import NOW, only, read


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("for the next two weeks", "2026-01-28 09:00"),
        ("for 10 days", "2026-01-24 09:00"),
        ("for a month", "2026-02-14 09:00"),
        ("only until March", "2026-03-01 00:00"),
        ("through March", "2026-03-31 23:59"),
        ("until the end of the month", "2026-01-31 23:59"),
        ("until tomorrow", "2026-01-15 23:59"),
        ("till friday", "2026-01-16 23:59"),
        ("until Wednesday", "2026-01-21 23:59"),
        ("until next week", "2026-01-19 00:00"),
        ("this month", "2026-01-31 23:59"),
        ("for the rest of the year", "2026-12-31 23:59"),
        ("until the 3rd", "2026-02-03 23:59"),
        ("until Jan 2", "2027-01-02 23:59"),
        ("until 5 June 2027", "2027-06-05 23:59"),
        ("until christmas", "2026-12-25 23:59"),
        ("for lent", "2026-04-05 23:59"),
    ],
)
def test_an_end_is_worked_out_from_now(words, expected):
    end = read_end(words, NOW)
    assert (f"{end:%Y-%m-%d %H:%M}", end.tzinfo) == (expected, UTC)


@pytest.mark.parametrize(
    "words",
    ["", "March", "until the baby comes", "until noon", "until 3/4", "until 5 June 2019", "until Feb 30", "for 0 days"],
)
def test_other_words_name_no_end(words):
    assert read_end(words, NOW) is None


@pytest.mark.parametrize(
    ("message", "value", "day"),
    [
        ("I can't eat gluten for the next two weeks", "gluten", (1, 28)),
        ("I don't eat sugar until March", "sugar", (3, 1)),
        ("no alcohol for me till friday lol", "alcohol", (1, 16)),
        ("I'm vegan this month", "vegan", (1, 31)),
        ("For the next 10 days, answer in French", "French", (1, 24)),
        ("I prefer decaf, but only until June", "decaf", (6, 1)),
    ],
)
def test_a_stated_end_is_kept_and_leaves_the_value_clean(message, value, day):
    found = only(message)
    assert (found.value, found.qualifier, found.ends_at.date()) == (
        value,
        None,
        datetime(2026, *day, tzinfo=UTC).date(),
    )


@pytest.mark.parametrize("end", ["until the baby comes", "until noon", "for a while"])
def test_an_end_that_is_no_date_is_the_qualifier(end):
    found = only(f"I can't eat sushi {end}")
    assert (found.value, found.qualifier, found.ends_at) == ("sushi", end, None)


@pytest.mark.parametrize(
    "message",
    ["I've been vegan for two years", "I like to travel for a month", "I hate olives and I'm away until March"],
)
def test_a_length_of_something_else_is_no_end(message):
    assert [found.ends_at for found in read(message)] == [None]


A_WEDNESDAY = datetime(2026, 12, 9, 12, tzinfo=UTC)


@pytest.mark.parametrize(
    ("english", "others"),
    [
        ("until friday", "hasta el viernes|até sexta-feira|bis Freitag|jusqu'à vendredi prochain|fino a venerdì"),
        ("until march", "hasta marzo|até março|bis März|jusqu'en mars|fino a marzo"),
        (
            "until 15 march",
            "hasta el 15 de marzo|até dia 15 de março|bis zum 15. März|jusqu'au 15 mars|fino al 15 marzo",
        ),
        ("until the 15th", "hasta el 15|até o dia 15|bis zum 15.|jusqu'au 15|fino al 15"),
        ("for a week", "durante una semana|por uma semana|eine Woche lang|pendant une semaine|per una settimana"),
        (
            "for two weeks",
            "las próximas dos semanas|por duas semanas|die nächsten zwei Wochen|les deux prochaines semaines"
            "|per le prossime due settimane",
        ),
        ("this month", "hasta fin de mes|este mês|bis Monatsende|ce mois-ci|fino a fine mese"),
        ("during the week", "durante la semana|durante a semana|während der Woche|en semaine|durante la settimana"),
        ("in the morning", "por la mañana|de manhã|am Morgen|le matin|la mattina"),
        ("on fridays", "los viernes|às sextas|freitags|le vendredi|il venerdì"),
    ],
)
def test_an_end_is_the_same_in_every_language(english, others):
    expected = read_end(english, A_WEDNESDAY)
    assert (expected is None) == english.startswith(("during", "in ", "on "))
    for language, words in zip(("es", "pt", "de", "fr", "it"), others.split("|"), strict=True):
        assert read_end(words, A_WEDNESDAY, language) == expected, words
