from dataclasses import replace

import pytest

from hintsite.language.text import Text
from hintsite.language.topics import Topic, TopicMatcher, check_example, lessons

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


LAUNDRY = Topic(
    "laundry",
    keywords=("laundry", "wash", "stain", "iron", "dry clean"),
    examples=(
        "how do i wash a wool sweater",
        "there's a wine stain on my shirt",
        "i have so much laundry to do",
        "can this jacket go in the dryer",
        "where can i get a suit dry cleaned",
        "what temperature for washing towels",
    ),
    counter_examples=("iron man is overrated", "the whole day was a wash", "a stain on his reputation"),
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


def test_a_handful_of_examples_generalises(model):
    cases = [
        ("morning run tomorrow", True),
        ("good workout today", True),
        ("what exercises build muscle", True),
        ("i need to get in shape", True),
        ("run the tests again", False),
        ("i have run out of time", False),
        ("she wants to run a business", False),
        ("i want to start a podcast", False),
        ("help me get a taxi", False),
    ]
    missed = [message for message, wanted in cases if wanted and not gets(FITNESS, message)]
    assert len(missed) <= 1, missed
    assert [message for message, wanted in cases if not wanted and gets(FITNESS, message)] == []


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
    slugs = ["trip_planner", "bill_split", "calendar_connect", "gmail_connect"]
    scores = {slug: matcher.score(slug, Text.of("book a hotel")) for slug in [*slugs, "reminders"]}
    assert [slug for slug, score in scores.items() if score is not None] == slugs
    assert max(slugs, key=scores.get) == "trip_planner"


def test_one_topic_among_a_thousand_is_found_by_trigger_and_by_paraphrase(model):
    crowd = [
        Topic(f"n{number}", (rf"\bitem{number}\b",), examples=(f"i need to get item{number}",), catch_paraphrases=True)
        for number in range(1000)
    ]
    matcher = TopicMatcher([*crowd, FITNESS])
    assert [match.slug for match in matcher.match(Text.of("show item777"))] == ["n777"]
    assert [match.slug for match in matcher.match(Text.of("i need to get in shape"))] == ["fitness"]


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("can i wash jeans with white shirts", True),
        ("got a grease stain on my trousers", True),
        ("how do i iron a silk blouse", True),
        ("my sweater shrank in the dryer", True),
        ("iron maiden are touring again", False),
        ("which foods are high in iron", False),
        ("let's iron out the details tomorrow", False),
        ("what could i cook this evening", False),
    ],
)
def test_six_examples_tell_a_keywords_senses_apart(model, message, expected):
    assert gets(LAUNDRY, message) is expected


@pytest.mark.parametrize(
    ("message", "expected"),
    [("how should i wash my jeans", True), ("get a stain out of a dress", True), ("what time is it", False)],
)
def test_examples_alone_are_a_topic(model, message, expected):
    assert gets(Topic("laundry", examples=LAUNDRY.examples), message) is expected


def test_without_the_model_the_words_around_a_keyword_decide_and_no_paraphrase_is_caught(no_model):
    assert gets(LAUNDRY, "i need to wash my cotton shirt")
    assert not gets(LAUNDRY, "iron maiden were great last night")
    assert not gets(LAUNDRY, "my sweater shrank in the dryer")
    assert gets(LAUNDRY, "Can this jacket go in the dryer?")


def test_without_the_model_the_shipped_hints_judge_their_triggers(no_model, shipped_topics):
    assert gets(shipped_topics["trip_planner"], "can you find me a cheap flight to oslo")
    assert not gets(shipped_topics["trip_planner"], "i'm going to bed early tonight")


def test_examples_that_are_no_requests_ask_for_none(model):
    examples = (
        "my cat is so cute",
        "our cat slept on me all day",
        "my kitten was purring",
        "the cat loved her new toy",
    )
    assert gets(Topic("cats", keywords=("cat",), examples=examples), "my cat was so sleepy and cuddly")


def test_a_topic_about_code_or_refusals_shows_it_in_its_examples():
    code = Topic("code", keywords=("traceback",), examples=("what is this ```traceback```", "help `traceback` here"))
    assert gets(code, "look: ```traceback (most recent call last)```")
    assert gets(Topic("links", (r"\bgithub\b",)), "https://github.com/a/b")
    cancelling = Topic("cancel", keywords=("subscription",), examples=("i don't want my subscription anymore",))
    assert gets(cancelling, "i don't need this subscription")


def test_a_trigger_in_the_topics_own_language_is_trusted():
    assert gets(replace(LAUNDRY, keywords=("ropa",), languages=("es",)), "tengo que lavar toda mi ropa esta noche")


def test_examples_in_one_language_teach_the_others(model):
    examples = (
        "necesito una receta de pollo",
        "dame una receta fácil para la cena",
        "cómo se hace el arroz con leche",
        "qué ingredientes lleva la paella",
        "busco una receta de postre",
        "qué puedo cocinar con calabacín",
    )
    topic = Topic("recetas", examples=examples, languages=("es",), translated_into=("en", "de"))
    assert gets(topic, "give me a recipe for dinner")
    in_german = ["hast du ein Rezept für Hähnchen", "was kann ich heute Abend kochen", "wie macht man Milchreis"]
    in_german += ["ich suche ein einfaches Rezept für einen Nachtisch", "welche Zutaten brauche ich für Gulasch"]
    assert sum(gets(topic, message) for message in in_german) >= 3  # Six examples cover only so much.
    assert not gets(topic, "j'ai besoin d'une recette de poulet")
    assert not gets(topic, "what time does the film start")
    assert gets(topic, "necesito una receta para la cena")
    assert not gets(topic, "quiero ver una película mañana por la noche")


def test_an_edit_fits_only_the_topic_that_changed(monkeypatch):
    fitted, fit = [], lessons.Lessons.__init__
    live = TopicMatcher([FITNESS, LAUNDRY])
    monkeypatch.setattr(lessons.Lessons, "__init__", lambda self, topic: fitted.append(topic.slug) or fit(self, topic))
    edited = TopicMatcher([FITNESS, replace(LAUNDRY, keywords=("dryer",))])
    for matcher in (live, edited):
        matcher.match(Text.of("a workout, and the dryer"))
    assert fitted == ["laundry"]


@pytest.mark.parametrize(
    ("message", "most"),
    [
        ("thanks, that helped", 0),
        ("wash my socks after the workout", 1),
        pytest.param("Iron man won. " * 999, 3, id="long"),
    ],
)
def test_a_message_is_encoded_seldom_and_never_without_bound(model, monkeypatch, message, most):
    matcher, encoded, encode = TopicMatcher([FITNESS, LAUNDRY]), [], model.encode
    monkeypatch.setattr(model, "encode", lambda text: encoded.append(text) or encode(text))
    matcher.match(Text.of(message))
    assert bool(most) <= len(encoded) <= most


@pytest.mark.parametrize(("keyword", "word"), [("lodging", "logging"), ("waiting", "wanting")])
def test_an_inflection_of_a_real_word_is_not_taken_for_a_slip(model, keyword, word):
    assert TopicMatcher([replace(FITNESS, keywords=(keyword,))]).match(Text.of(word)) == []


def test_one_topics_keyword_is_not_mended_into_anothers_word(model):
    matcher = TopicMatcher([LAUNDRY, Topic("shop", keywords=("laumdry",))])
    assert [match.slug for match in matcher.match(Text.of("laumdry")) if match.trigger] == ["shop"]
    assert [match.trigger for match in matcher.match(Text.of("my laundyr"))] == ["laundry"]


def test_a_counter_example_also_decides_the_paraphrases_next_to_it(model):
    topic, near = Topic("laundry", examples=LAUNDRY.examples), "there's a big stain on the carpet"
    assert gets(topic, near)
    assert not gets(replace(topic, counter_examples=("there's a stain on my carpet",)), near)
    assert gets(replace(topic, counter_examples=("there's a stain on my carpet",)), "coffee stain on my blouse")
