from dataclasses import replace

import pytest

from hintsite.language.text import Text
from hintsite.language.topics import Topic, TopicMatcher, check_example

FITNESS = Topic(
    "fitness",
    triggers=(r"\bworkouts?\b", r"\brun\b"),
    examples=(
        "i want to start exercising",
        "help me get in shape",
        "i need a workout plan",
        "going for a run tomorrow",
        "how do i build muscle",
        "which exercises are good for legs",
        "i want to run a 5k",
    ),
    counter_examples=("run the dishwasher", "i run a small business", "we have run out of milk"),
    catch_paraphrases=True,
)


def gets(topic, message):
    return any(match.on_topic for match in TopicMatcher([topic]).match(Text.of(message)))


def test_a_topic_without_examples_works_on_its_triggers_alone():
    topic = Topic("wine", (r"\bmerlot\b",), catch_paraphrases=True)
    (match,) = TopicMatcher([topic]).match(Text.of("He never drank Merlot back then"))
    assert (match.on_topic, match.words, match.score) == (True, "Merlot", None)
    assert not gets(topic, "a glass of red wine")


def test_an_exclusion_rejects_a_trigger_and_a_paraphrase():
    topic = replace(FITNESS, exclusions=(r"\bdog\b",))
    for message in ("i need a workout plan", "help me get in shape"):
        assert gets(topic, message)
        assert not gets(topic, f"{message} dog")


def test_a_trigger_added_to_a_shipped_hint_is_trusted_until_examples_speak_against_it(shipped_topics):
    trips = shipped_topics["trip_planner"]
    trips = replace(trips, triggers=(*trips.triggers, r"\bsafari\b"))
    assert gets(trips, "my cousin liked the safari")
    assert gets(trips, "the safari browser crashed again")

    taught = replace(trips, counter_examples=(*trips.counter_examples, "my safari browser keeps crashing"))
    assert not gets(taught, "the safari browser crashed again")
    assert gets(taught, "we're booking a safari in kenya")


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("morning run tomorrow", True),
        ("good workout today", True),
        ("what exercises build muscle", True),
        ("i need to get in shape", True),
        ("run the tests again", False),
        ("i have run out of time", False),
        ("she wants to run a business", False),
        ("i want to start a podcast", False),
        ("help me get a taxi", False),
    ],
)
def test_a_handful_of_examples_generalises(message, expected):
    assert gets(FITNESS, message) is expected


def test_paraphrases_are_caught_only_where_allowed():
    assert not gets(replace(FITNESS, catch_paraphrases=False), "i need to get in shape")


@pytest.mark.parametrize(
    "message",
    [
        "our trip last year was great",
        "going to grab lunch",
        "where are my snorkel and flippers",
        "what's today's date",
        "hello",
        "check my inbox",
    ],
)
def test_making_a_message_an_example_gives_it_the_hint(shipped_topics, message):
    trips = shipped_topics["trip_planner"]
    assert not gets(trips, message)
    taught = TopicMatcher((shipped_topics | {trips.slug: replace(trips, examples=(*trips.examples, message))}).values())
    assert trips.slug in [match.slug for match in taught.match(Text.of(message)) if match.on_topic]


@pytest.mark.parametrize(
    "message",
    [
        "book a hotel",
        "my itinerary",
        "a hotel in rome. then a hotel in oslo for two nights, and a flight home",
        "i need to fly to phoenix on monday",
        "planning a vacation to italy",
    ],
)
def test_making_a_message_a_counter_example_takes_the_hint_away(shipped_topics, message):
    trips = shipped_topics["trip_planner"]
    assert gets(trips, message)
    assert not gets(replace(trips, counter_examples=(*trips.counter_examples, message)), message)


def test_a_broken_topic_is_named_with_its_cause_and_the_others_go_on():
    matcher = TopicMatcher([Topic("bad", ("fine", "(?<=a)b")), FITNESS])
    assert matcher.broken == {"bad": "trigger 2: look-ahead and look-behind are not supported"}
    assert [match.slug for match in matcher.match(Text.of("fine, a workout"))] == ["fitness"]


def test_an_example_without_words_is_refused():
    with pytest.raises(ValueError, match="no words"):
        check_example("✈️ !!")


def test_the_test_bench_gets_a_score_for_topics_that_did_not_match(matcher):
    scores = matcher.scores(Text.of("book a hotel"))
    assert set(scores) == {"trip_planner", "bill_split", "calendar_connect", "gmail_connect"}
    assert max(scores, key=scores.get) == "trip_planner"


def test_one_topic_among_a_thousand_is_found_by_trigger_and_by_paraphrase():
    crowd = [
        Topic(f"n{number}", (rf"\bitem{number}\b",), examples=(f"i need to get item{number}",), catch_paraphrases=True)
        for number in range(1000)
    ]
    matcher = TopicMatcher([*crowd, FITNESS])
    assert [match.slug for match in matcher.match(Text.of("show item777"))] == ["n777"]
    assert [match.slug for match in matcher.match(Text.of("i need to get in shape"))] == ["fitness"]
