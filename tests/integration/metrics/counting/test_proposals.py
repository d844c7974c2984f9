import json

SEAT = "I always book aisle seats"


def test_each_outcome_is_counted_by_cue_and_by_category(chat, clock, metrics):
    chat.as_user("ignores").detect(SEAT)
    clock.advance(hours=25)
    chat.as_user("accepts").save(SEAT)
    chat.as_user("waits").detect(SEAT)
    declines, edits = chat.as_user("declines"), chat.as_user("edits")
    declines.decline(*declines.detect(SEAT))
    edits.confirm(edits.edit(*edits.detect(SEAT), value="window seats"))
    outcomes = {"proposed": 5, "accepted": 2, "edited": 1, "declined": 1, "ignored": 1, "waiting": 1}
    assert (metrics().preferences.by_cue, metrics().preferences.by_category) == (
        {"always": outcomes},
        {"travel.airlines": outcomes},
    )


def test_a_question_that_never_reached_the_user_was_not_proposed(chat, metrics):
    assert len(chat.turn("I love sushi but hate wasabi", message_id="m1").proposals) == 2
    assert list(metrics().preferences.by_cue) == ["love"]
    chat.report("undelivered", message_id="m1")
    assert metrics().preferences.by_cue == {}


def test_no_words_of_a_user_reach_the_api_the_page_or_the_csv(chat, metrics, viewer):
    chat.confirm(chat.edit(*chat.detect(SEAT), category="zorblax", value="zorblax seats"))
    chat.save("I love zorblaxes")
    shown = [json.dumps(metrics()), viewer.get("/metrics/").text, viewer.get("/metrics/preferences.csv").text]
    assert all("travel.airlines" in text and "zorblax" not in text for text in shown)


def test_answers_are_counted_by_source_and_language_and_unanswered_needs_are_named(chat, clock, metrics, viewer, model):
    chat.save("I always book aisle seats")
    chat.decline(*chat.detect("no cilantro please, it tastes like soap to me"))
    chat.turn("soy alérgica a los cacahuetes")
    chat.as_user("u2").send("post", "proposals", value="jazz", polarity="like", ask=True)
    clock.advance(days=2)
    found = metrics().preferences
    answers = {name: (one.accepted, one.declined, one.ignored) for name, one in found.by_source.items()}
    assert answers == {"cue": (1, 0, 0), "model": (0, 1, 1), "llm": (0, 0, 1)}
    assert (found.by_language.es.ignored, found.by_language.en.accepted, found.needs.ignored) == (1, 1, 1)
    assert "1 of 1 allergy or other need was never answered" in viewer.get("/metrics/").text
