from pathlib import Path

import pytest

from hintsite.language.text import Text

TRIP, BILL, CALENDAR, GMAIL = "trip_planner", "bill_split", "calendar_connect", "gmail_connect"

PLAIN_USES_FLOOR = 0.95
PLAIN_USES = {
    TRIP: [
        "planning a vacation to italy",
        "thinking about going to japan next year",
        "two vacations this year, maybe",
        "we are vacationing in maine this july",
        "should i travel in may",
        "i'm travelling tomorrow",
        "another trip",
        "can you plan a trip to tokyo for me",
        "i want to plan a trip to spain",
        "cheap flights?",
        "my flight leaves tomorrow",
        "we just booked the flights",
        "book a hotel",
        "any good hotels",
        "my itinerary",
        "looking at itineraries",
        "i need a getaway",
        "visiting paris next month",
        "my wife and i are going to italy",
        "going to Lake Como",
        "PLANNING A VACATION ✈️",
        "flying to Évora in may",
        "FLYING TO MÁLAGA!!",
        "i’m going to japan",
        "we’re visiting Kraków soon",
    ],
    BILL: [
        "how should we split the bill",
        "splitting the bill with 3 friends",
        "you owe me 20 bucks",
        "i owe you $20",
        "sarah owes me for lunch",
        "can u venmo me",
        "can you zelle me",
        "send it via paypal",
        "dinner bill was 120",
        "here's the receipt",
        "check this receipt",
    ],
    CALENDAR: [
        "am i busy tomorrow?",
        "this week is busy",
        "what's my schedule",
        "i need to reschedule",
        "my calendar",
        "meeting at 3pm",
        "so many meetings",
        "i'm in meetings all day",
        "I'm calling to confirm my appointment.",
        "my meeting got moved",
        "dentist appointment on friday",
        "am i free tonight",
    ],
    GMAIL: [
        "check my inbox",
        "inbox is overflowing",
        "any new emails",
        "email my boss",
        "did you see my e-mail",
        "check gmail",
        "i have unread messages",
    ],
    "reminders": ["remind me to stretch", "don't forget the tickets", "dont forget lunch", "remember to call gran"],
}
PARAPHRASES = {
    TRIP: ["i need to fly to phoenix on monday", "find me somewhere to stay in austin", "fun things to do in quebec"],
    BILL: ["i need to pay u back for dinner", "let's split the cost of the pizza"],
    CALENDAR: ["remove all my events for tomorrow", "anything on my agenda monday"],
    GMAIL: ["has any new mail come for me"],
}
ANOTHER_SENSE = [
    "i'm going to bed",
    "going to grab lunch",
    "going to Starbucks",
    "i'm going to John's",
    "so this is going to be on friday",
    "i'm going to have another",
    "that's a busy road",
    "the cafe is busy",
    "nice meeting you",
    "pleasure meeting you",
    "what a guilt trip",
    "stop the guilt trip",
    "Time travel is impossible.",
    "you owe me an apology for that",
    "put adele on my summer vacation playlist",
    "translate hotel into german for me",
]
OVER = [
    "we had a great vacation back in 2019",
    "our trip last year was great",
    "i went on vacation in 2020",
    "the hotel was nice",
    "Worst flight of my life was on a Tuesday.",
    "The meeting was rather dull.",
]
NOT_THE_USERS_PLAN = [
    "he is going to china next week",
    "my neighbor is planning a trip",
    "have a safe flight",
    "do you travel a lot?",
    "i'm not going to Paris after all",
    "i stay busy with my three cats",
]
NO_TRIGGER = [
    "stripe payment",
    "also maybe greece",
    "what are some events happening this weekend",
    "book a restaurant in france for next week",
    "how far is boston from new york",
    "how much do i owe on my mastercard",
    "when will my card get to me by mail",
]


def topics(matcher, message):
    return [match.slug for match in matcher.match(Text.of(message)) if match.on_topic]


def pairs(table):
    return [(slug, message) for slug, messages in table.items() for message in messages]


def test_every_shipped_hint_compiles(matcher):
    assert matcher.broken == {}


def test_a_trigger_in_plain_use_nearly_always_gives_its_topic_and_never_another(model, matcher):
    found = [(slug, message, topics(matcher, message)) for slug, message in pairs(PLAIN_USES)]
    missed = [message for _, message, slugs in found if not slugs]
    assert len(missed) <= (1 - PLAIN_USES_FLOOR) * len(found), missed
    assert [message for slug, message, slugs in found if slugs not in ([], [slug])] == []


@pytest.mark.parametrize("message", [message for _, message in pairs(PLAIN_USES)])
def test_nothing_silences_a_trigger_in_plain_use(detector, reader, message):
    assert not detector.judge(Text.of(message)).sensitive
    assert reader.read(Text.of(message)) is None


@pytest.mark.parametrize(("slug", "message"), pairs(PARAPHRASES))
def test_a_sure_paraphrase_gives_its_topic_without_a_trigger(model, matcher, slug, message):
    assert [(match.slug, match.trigger) for match in matcher.match(Text.of(message))] == [(slug, None)]


@pytest.mark.parametrize("message", ANOTHER_SENSE + OVER + NOT_THE_USERS_PLAN)
def test_a_trigger_that_is_no_present_affair_of_the_user_is_off_topic(matcher, message):
    assert {match.on_topic for match in matcher.match(Text.of(message))} == {False}


@pytest.mark.parametrize("message", NO_TRIGGER)
def test_a_neighbouring_request_matches_nothing(matcher, message):
    assert matcher.match(Text.of(message)) == []


@pytest.mark.parametrize(
    "message", ["plan a trip", "Plan a trip!", "please plan a trip", "let's plan a trip", "plan a trip to rome"]
)
def test_saying_just_what_the_hint_teaches_needs_no_hint(matcher, message):
    assert topics(matcher, message) == []


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("split the bill for our hotel", [TRIP, BILL]),
        ("i have a meeting before my flight, check my email", [TRIP, CALENDAR, GMAIL]),
        ("book a flight and check my calendar", [TRIP, CALENDAR]),
        ("planning a trip, am i free in june?", [TRIP, CALENDAR]),
        ("email me the receipt", [BILL, GMAIL]),
        ("i'm busy tomorrow so check my inbox", [CALENDAR, GMAIL]),
        ("remind me to book a hotel", [TRIP, "reminders"]),
        ("i'm going to bed. tomorrow i'll book the flight to rome", [TRIP]),
    ],
)
def test_one_message_can_hold_several_topics(matcher, message, expected):
    assert topics(matcher, message) == expected


def test_a_trigger_is_found_at_the_end_of_a_long_message(matcher):
    assert topics(matcher, "The garden is coming along. " * 600 + "Anyway, any flights to Oslo?") == [TRIP]


def test_a_match_quotes_the_users_own_spelling(matcher):
    assert matcher.match(Text.of("Flying to Évora in May"))[0].words == "Flying to Évora"


TURNED_DOWN = [
    "I don't want help planning a trip",
    "I'm not planning a trip this year",
    "no need to split the bill, it's on me",
    "i don't need a hotel, staying with friends",
    "please don't check my email",
    "we're not splitting the bill",
    "nvm the flight",
]
IN_CODE = [
    "open src/trip/itinerary.py and fix the import",
    "rename inbox.tsx to list.tsx",
    "git checkout feature/split-the-bill",
    "why does this fail?\n```\nbook a flight\n```",
    "~~~\nplanning a vacation to italy\n~~~",
    "the `schedule` function throws",
    "see https://example.com/travel/hotel for details",
    "docker logs email-worker",
]
A_TITLE_OR_ANOTHER_ERRAND = [
    "hotel california is my jam",
    "flight of the conchords is hilarious",
    "wake me at 6 for my meeting",
    "get me an uber to my appointment",
]


@pytest.mark.parametrize("message", TURNED_DOWN + IN_CODE + A_TITLE_OR_ANOTHER_ERRAND)
def test_a_trigger_that_asks_for_nothing_gives_no_topic(model, matcher, message):
    assert topics(matcher, message) == []


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("hiii~~~ any cheap flights to oslo?", TRIP),
        ("flights/hotels for june?", TRIP),
        ("i don't want the cheap one, find me a better hotel", TRIP),
        ("no need to rush but can we split the bill", BILL),
        ("fix `main.py` and then book me a flight to oslo", TRIP),
    ],
)
def test_a_slash_a_refusal_or_code_nearby_does_not_hide_a_trigger(matcher, message, expected):
    assert topics(matcher, message) == [expected]


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("planing a vaccation to italy", [TRIP]),
        ("planning a trpi to japan", [TRIP]),
        ("reschedlue my appointmnet", [CALENDAR]),
    ],
)
def test_a_slip_of_spelling_is_mended(model, matcher, message, expected):
    assert topics(matcher, message) == expected


def test_a_real_word_is_not_taken_for_a_slip(model, matcher):
    assert matcher.match(Text.of("the gateway is down")) == []


@pytest.mark.parametrize("message", ["ich hab morgen ein Meeting um 9", "tengo que mandar un email a mi jefe"])
def test_a_message_in_another_language_is_off_topic(matcher, message):
    assert [(match.on_topic, match.other_language) for match in matcher.match(Text.of(message))] == [(False, True)]


def test_a_quiet_message_is_not_encoded(matcher, encoded):
    for message in (Path(__file__).parents[4] / "benchmarks/quiet.txt").read_text(encoding="utf-8").splitlines():
        assert matcher.match(Text.of(message)) == []
    assert encoded == []
