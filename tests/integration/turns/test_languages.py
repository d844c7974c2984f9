"""The whole service in Spanish, Portuguese, German, French and Italian."""

import re

import pytest
from django.core.management import CommandError

from capabilities.models import Hint, HintEvent
from hintsite.language import packs
from preferences.conversation.answers import AnswerReader
from preferences.models import Preference, VoiceLine
from preferences.models.voice import LINES
from preferences.voice import CASUAL, STANDARD
from tests.support.forms import errors_of
from tests.support.hints import HINTS, edit, set_trip
from tests.support.scripts import SCRIPTS

pytestmark = pytest.mark.usefixtures("model")


ENGLISH_WORDS = re.compile(r"\b(?:the|you|avoid|need|allergy|food|personal|yes|saved|new|until|forget)\b", re.I)
each_language = pytest.mark.parametrize("language", packs.TRANSLATED)


def select(voice):
    for name, text in voice.texts.items():
        VoiceLine.objects.filter(name=name).update(text=text)


@each_language
@pytest.mark.parametrize("replies", [STANDARD, CASUAL], ids=["standard", "casual"])
def test_a_whole_chat_has_no_english(chat, clock, language, replies):
    select(replies)
    script, voice, seen = SCRIPTS[language], replies.speaking(language), []

    def say(message):
        clock.advance(seconds=5)
        seen.extend((turn := chat.turn(message)).bubbles)
        return turn

    turn = say(script.trip)
    assert (turn.language, turn.hint.language, turn.capability) == (language, language, "trip_planner")
    (proposal,) = say(script.allergy).proposals
    assert (proposal.kind, proposal.polarity, proposal.category) == ("need", "avoid", "personal.food")
    assert say(voice.label("yes")).bubbles == [voice.say("saved")]
    assert say(script.correction).asks
    assert say(voice.label("yes")).asks  # A need is given up only for the word.
    say(voice.label("replace"))
    assert [(one.value, one.kind) for one in chat.saved()] == [(script.corrected, "need")]
    assert script.corrected in say(script.listing).bubbles[0]
    assert say(script.forgetting).asks
    assert say(voice.label("forget")).bubbles == [voice.say("forgotten")]
    assert chat.saved() == []
    assert (turn := say(script.grief)).reason == "sensitive"
    assert turn.bubbles == []
    assert ENGLISH_WORDS.findall(" ".join(seen)) == []


@each_language
def test_a_yes_that_asks_to_keep_deletes_nothing(chat, clock, language):
    chat.save("I love jazz")
    assert chat.turn("forget jazz").asks
    clock.advance(seconds=5)
    chat.turn(SCRIPTS[language].yes_keep_it)
    assert chat.saved_values() == ["jazz"]


@each_language
def test_one_allergy_in_two_languages_is_saved_once(chat, language):
    chat.save("I'm allergic to peanuts")
    turn = chat.turn(SCRIPTS[language].allergy)
    assert (turn.bubbles, turn.why_not) == ([], "saved")


def test_preferences_conflict_and_are_recalled_across_languages(chat):
    chat.save("I always book aisle seats")
    chat.save("j'adore le jazz")
    (proposal,) = chat.detect("siempre prefiero el asiento de ventanilla")
    assert [one.value for one in proposal.conflicts] == ["aisle seats"]
    recalled = {
        message: [one.value for one in chat.send("post", "preferences/recall", message=message).results]
        for message in ("¿qué asiento debería elegir para mi vuelo?", "put some music on", "wie spät ist es in Tokio")
    }
    assert list(recalled.values()) == [["aisle seats"], ["jazz"], []]


def test_a_decline_holds_in_another_language(chat):
    chat.decline(chat.detect("odio las aceitunas")[0])
    assert chat.turn("I hate olives").why_not == "declined"


@pytest.mark.parametrize(
    ("fields", "language"),
    [({"value": "camarão"}, "pt"), ({"value": "shrimp", "locale": "de-AT"}, "de"), ({"value": "calamari"}, "en")],
)
def test_what_an_llm_proposes_is_asked_about_in_the_users_language(chat, fields, language):
    proposed = chat.send("post", "proposals", polarity="avoid", ask=True, **fields)
    voice = STANDARD.speaking(language)
    assert proposed.bubbles[0].startswith(voice.text("question").splitlines()[0])
    assert language == "en" or proposed.proposals[0].category == "personal.food"


@pytest.mark.parametrize(("question", "is_saved"), [("me encanta el jazz", False), ("ich liebe Jazz", True)])
def test_ja_is_a_yes_in_german_and_a_laugh_in_spanish(chat, question, is_saved):
    assert chat.turn(question).asks
    chat.turn("ja")
    assert bool(chat.saved()) == is_saved


def test_an_edit_and_an_end_are_read(chat, clock):
    (proposal,) = chat.turn("niente caffè fino al 15 marzo").proposals
    assert (proposal.value, proposal.expires_at[:10]) == ("caffè", "2026-03-15")
    assert chat.turn("modifica").bubbles == [STANDARD.speaking("it").say("what_to_change")]
    assert "vino rosso (fino al 15/3/2026)" in chat.turn("vino rosso").bubbles[0]
    chat.turn("modifica")
    assert not chat.turn("buongiorno").proposals


@pytest.mark.parametrize("message", ["recuerda que mi contraseña es girasol", "merk dir, dass mein Passwort Sonne ist"])
def test_a_password_is_never_proposed(chat, message):
    turn = chat.turn(message)
    assert (turn.proposals, turn.bubbles) == ([], [STANDARD.speaking(turn.language).say("secret")])


@each_language
def test_the_phrase_that_a_reply_quotes_turns_tips_back_on(chat, language):
    voice = STANDARD.speaking(language)
    chat.report("opted_out")
    phrase = re.search(r"(?:[«„]|(?<= )') ?(.+?) ?[»“']", voice.say("opt_out"))[1]
    assert chat.turn(phrase, locale=language).bubbles == [voice.say("opt_in")]


@pytest.mark.parametrize(
    ("fields", "language"),
    [
        ({}, None),
        ({"locale": "fr-CA"}, "fr"),
        ({"locale": "fr-CA", "recent_messages": ["wo kann ich in Wien gut essen", "ok"]}, "de"),
    ],
)
def test_a_short_message_takes_the_language_of_the_recent_ones_and_then_of_the_locale(chat, fields, language):
    turn = chat.turn("hotel", **fields)
    assert (turn.language, turn.hint.language) == (language, language or "en")


def test_ordinary_english_does_not_wait_for_the_multilingual_model(chat, model, monkeypatch):
    chat.turn("hello")
    monkeypatch.setattr(model.base, "encode", None)
    assert chat.turn("could you explain how a comet gets its tail").reason == "no_match"


def test_a_clear_message_outranks_the_locale(chat):
    assert chat.turn("i need a hotel for the weekend", locale="de").hint.language == "en"


@pytest.mark.parametrize("message", ["preciso de um hotel em lisboa", "ik zoek een hotel in amsterdam"])
def test_a_hint_with_no_text_in_the_language_stays_silent(chat, message):
    set_trip(translations={"de": "Reise?"}, languages="")
    assert chat.say(message).candidates == [
        {"capability": "trip_planner", "reason": "off_topic", "detail": "other_language"}
    ]


def test_a_hint_written_in_german_is_for_german_messages(chat):
    Hint.objects.create(slug="paket", text="Ich kann dir helfen, dein Paket zu verfolgen", keywords="Paket")
    assert chat.say("where is my Paket, it should have been here today").hint is None
    assert chat.say("wo bleibt eigentlich mein Paket").hint.language == "de"


def test_a_hint_in_a_language_that_we_cannot_judge_is_silent_and_flagged(chat, admin_client):
    hint = Hint.objects.create(slug="pakket", text="Ik kan je helpen om je pakketje te volgen", keywords="pakket")
    assert chat.say("waar blijft mijn pakket eigenlijk").candidates[0].detail == "other_language"
    for page in ("/", HINTS, f"{HINTS}{hint.pk}/change/"):
        assert "ilent in nl" in admin_client.get(page).text


def test_english_examples_match_a_translation_without_its_keyword(chat, run):
    examples = ["will it rain tomorrow", "what's the weather like", "how cold is it outside", "do i need an umbrella"]
    weather = {"hint": "i can check the forecast", "keywords": ["weather"], "examples": examples}
    run("import_hints", file={"weather": weather | {"translations": {"it": "posso dirti che tempo fa"}}})
    assert chat.say("chi ha vinto la partita ieri sera").hint is None
    assert chat.say("domani pioverà a Milano?").hint.text == "posso dirti che tempo fa"


def test_a_translated_hint_is_no_part_of_a_wording_test(chat):
    set_trip(variants={"b": "trips are my thing"})
    assert "variant" not in chat.say(SCRIPTS["es"].trip).hint
    assert HintEvent.objects.values_list("variant", "wording", "lineup").get() == ("", "", "")


@pytest.mark.parametrize(
    ("message", "capability"), [("also maybe greece", "trip_planner"), ("thanks", None), ("play some jazz", None)]
)
def test_a_follow_up_is_on_the_topic_before_it(chat, message, capability):
    assert chat.say(message, dry_run=True).hint is None
    assert chat.say(message, recent_messages=["planning to see more of europe"]).capability == capability


@pytest.mark.parametrize(
    ("translations", "cause"),
    [({"xx": "a"}, "'xx' is not a language"), ({"es": "hola {name}"}, "placeholder {name}"), ({"es": 3}, "be text")],
)
def test_a_bad_translation_is_refused_by_name(run, translations, cause):
    with pytest.raises(CommandError, match=f"trip_planner.translations: .*{re.escape(cause)}"):
        run("import_hints", file={"trip_planner": {"translations": translations}})


def test_staff_edit_translations_and_preview_shows_which_goes_out(admin_client):
    hint = Hint.objects.get(slug="trip_planner")
    assert "placeholder" in errors_of(edit(admin_client, hint, translations_es="{x}"))["translations"][0]
    sample = f"{SCRIPTS['es'].trip}\n{SCRIPTS['de'].trip}"
    page = edit(admin_client, hint, translations_es="¡a viajar!", sample=sample, _preview="1")
    outcomes = [one for one in page.context["adminform"].form.preview.outcomes if one.wanted is None]
    assert [(one.language, one.text) for one in outcomes[:2]] == [("Spanish", "¡a viajar!"), ("German", "")]
    assert "No text in this language" in page.text
    edit(admin_client, hint, translations_es="¡a viajar!")
    assert "¡a viajar!" in admin_client.post("/admin/bench/", {"message": SCRIPTS["es"].trip}).text


def test_staff_edit_a_reply_in_one_language(chat, admin_client):
    row = VoiceLine.objects.get(name="fr.nothing_saved")
    page = f"/admin/preferences/voiceline/{row.pk}/change/"
    assert "{x} is not a placeholder" in errors_of(admin_client.post(page, {"text": "{x}"}))["text"][0]
    admin_client.post(page, {"text": "Rien du tout."})
    assert chat.turn(SCRIPTS["fr"].listing).bubbles == ["Rien du tout."]
    assert "Rien du tout." in admin_client.get("/admin/preferences/voiceline/?language=fr").text
    assert "Rien du tout." not in admin_client.get("/admin/preferences/voiceline/").text


def test_no_shipped_answer_word_means_two_things():
    reader = AnswerReader(STANDARD)
    words = ((word, line.answer) for line in LINES.values() if line.answer for word in line.standard.splitlines())
    assert [problem for word, answer in words if (problem := reader.problem_with(word, answer))] == []


ALLERGIC = {"es": "soy alérgica a los cacahuetes", "de": "ich bin allergisch gegen Erdnüsse"}


@pytest.mark.parametrize(
    ("messages", "saved"),
    [
        (["prefiero ventanilla", "sí", "prefiero pasillo", "el anterior"], [("ventanilla", "", False)]),
        (["prefiero ventanilla", "sí", "prefiero pasillo", "la nueva"], [("pasillo", "", False)]),
        ([ALLERGIC["es"], "Editar", "nueces", "sí"], [("nueces", "allergy", False)]),
        ([ALLERGIC["es"], "Editar", "hasta marzo", "sí"], [("cacahuetes", "allergy", True)]),
        ([ALLERGIC["de"], "Bearbeiten", "die Kategorie", "Walnüsse", "ja"], [("Walnüsse", "allergy", False)]),
        (["no me gustan los cacahuetes", "es una alergia", "sí"], [("cacahuetes", "allergy", False)]),
        (["ich trinke Kaffee nur bis 10 Uhr", "ja"], [("Kaffee", "", False)]),
        ([ALLERGIC["de"], "ich bekomme davon Ausschlag", "ja", "ja"], [("Erdnüsse", "allergy", False)]),
        ([ALLERGIC["es"], "sí", "olvida mi alergia a los cacahuetes", "olvida"], [("cacahuetes", "allergy", False)]),
        ([ALLERGIC["es"], "sí", "olvida mi alergia a los cacahuetes", "olvida", "sí, olvídalo"], []),
    ],
)
def test_sides_edits_and_afterthoughts_work_as_in_english(chat, clock, messages, saved):
    for message in messages:
        clock.advance(seconds=5)
        chat.turn(message)
    assert [(one.value, one.note, bool(one.ends_at)) for one in Preference.objects.all()] == saved


@pytest.mark.parametrize(
    ("earlier", "message", "capability"),
    [
        ("planning to see more of europe", "also maybe greece", "trip_planner"),
        ("forget my vacation preferences", "or maybe norway", None),
        ("forget my calendar preferences", "and friday too", None),
    ],
)
def test_a_follow_up_has_no_topic_after_a_request_about_preferences(chat, model, earlier, message, capability):
    assert chat.say(message, recent_messages=[earlier]).capability == capability
