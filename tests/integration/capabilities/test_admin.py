import pytest
from django.contrib.admin.models import LogEntry
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from capabilities.models import Hint, HintEvent
from hintsite.core.models import Rules
from hintsite.language.topics.lessons import Lessons
from tests.support.forms import errors_of, submit
from tests.support.hints import HINTS, edit
from tests.support.messages import TRIP


@pytest.fixture
def recipes(db):
    return Hint.objects.create(slug="recipes", text="i can find recipes", triggers=r"\brecipe\b")


def test_an_editor_adds_a_hint_and_it_is_live(editor, chat):
    submit(editor, f"{HINTS}add/", Hint(slug="recipes", text="i can find recipes", triggers="\\brecipe\\b\r\nbake"))
    assert chat.say("what shall i BAKE").hint.text == "i can find recipes"


def test_an_edited_text_is_used_and_can_be_reverted(editor, chat, trip):
    edit(editor, trip, text="new words")
    assert chat.say(TRIP).hint.text == "new words"
    latest, first = trip.history.all()
    assert latest.history_user.username == "staff0"
    revert = f"{HINTS}{trip.pk}/history/{first.pk}/"
    assert "Revert" in editor.get(revert).text
    submit(editor, revert, first.instance)
    assert chat.as_user("u2").say(TRIP).hint.text == trip.text


def test_the_slug_cannot_change(editor, trip):
    assert edit(editor, trip, slug="renamed").status_code == 302
    assert Hint.objects.get(pk=trip.pk).slug == "trip_planner"


@pytest.mark.parametrize("field", ["triggers", "exclusions"])
@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("+1", "repetition"),
        ("(?<=a)b", "look-behind"),
        ("x*", "empty text"),
        ("trip|", "empty text"),
        ("(a", "missing"),
    ],
)
def test_a_bad_pattern_names_its_line_and_the_live_hints_go_on(editor, chat, trip, field, pattern, cause):
    (error,) = errors_of(edit(editor, trip, **{field: f"\r\nfine\r\n{pattern}"}))[field]
    assert error.startswith("Line 3")
    assert cause in error
    assert chat.say(TRIP).reason == "shown"


def test_a_message_cannot_be_an_example_of_both_kinds(editor, recipes):
    response = edit(editor, recipes, examples="a soup recipe", counter_examples="a soup recipe")
    assert "both lists" in errors_of(response)["counter_examples"][0]


def test_a_viewer_can_neither_edit_nor_revert(staff, trip):
    viewer = staff("Metrics viewers")
    assert viewer.get(f"{HINTS}{trip.pk}/change/").status_code == 200
    assert edit(viewer, trip, text="new words").status_code == 403
    assert submit(viewer, f"{HINTS}{trip.pk}/history/{trip.history.get().pk}/", trip).status_code == 403


def test_the_form_says_when_used_has_never_been_sent(editor, chat, trip):
    assert "never sent" in editor.get(f"{HINTS}{trip.pk}/change/").text
    chat.report("used", capability="trip_planner")
    assert "never sent" not in editor.get(f"{HINTS}{trip.pk}/change/").text


def test_a_preview_lists_what_would_gain_and_lose_and_saves_nothing(editor, recipes, set_rules):
    set_rules(paused=True)
    upload = SimpleUploadedFile("log.csv", "User;Message\r\n1;bake <b>bread</b>\r\n2;hello\r\n".encode("utf-16"))
    response = edit(
        editor, recipes, triggers="bake", examples="bake a pie", sample="a recipe", sample_file=upload, _preview="1"
    )
    outcomes = response.context["adminform"].form.preview.outcomes
    assert [outcome.message for outcome in outcomes if outcome.gained] == ["bake a pie", "bake <b>bread</b>"]
    assert [outcome.message for outcome in outcomes if outcome.lost] == ["a recipe"]
    assert "bake &lt;b&gt;bread" in response.text
    assert (Hint.objects.get(pk=recipes.pk).triggers, recipes.history.count()) == (r"\brecipe\b", 1)


def test_a_new_hint_can_be_previewed(editor):
    response = submit(
        editor, f"{HINTS}add/", Hint(slug="pies", text="pie?", triggers="pie"), sample="pie", _preview="1"
    )
    assert "1 would gain" in response.text
    assert not Hint.objects.filter(slug="pies").exists()


def test_the_preview_names_the_encoding_of_a_sample_that_is_not_unicode(editor, recipes):
    upload = SimpleUploadedFile("log.txt", "a crêpe recipe".encode("cp1252"))
    assert "was read as windows-1252" in edit(editor, recipes, sample_file=upload, _preview="1").text


def test_a_sample_that_cannot_be_read_is_a_form_error(editor, recipes):
    upload = SimpleUploadedFile("log.jsonl", b'{"message": "hello"}\n{"message": \n')
    assert "line 2" in errors_of(edit(editor, recipes, sample_file=upload, _preview="1"))["sample_file"][0].lower()


def test_saving_keeps_no_trace_of_the_sample(editor, recipes):
    edit(editor, recipes, text="new words", sample="private words")
    assert LogEntry.objects.get().get_change_message() == "Changed Text."


def test_one_switch_pauses_all_hints(editor, chat):
    submit(editor, editor.get("/admin/core/rules/").url, Rules.objects.get(), paused=True)
    assert chat.say(TRIP).reason == "paused"
    assert "All hints are paused" in editor.get(HINTS).text


def test_a_bad_crisis_phrase_is_a_form_error(editor):
    response = submit(editor, "/admin/core/rules/1/change/", Rules.objects.get(), crisis_phrases="fine\n+1")
    assert errors_of(response)["crisis_phrases"][0].startswith("Line 2")


def test_a_phrase_broken_outside_the_admin_is_skipped_and_flagged(editor, chat, set_rules):
    set_rules(crisis_phrases="(unclosed\ncode violet")
    assert chat.say("code violet").reason == "sensitive"
    assert "Line 1, “(unclosed”" in editor.get("/admin/core/rules/1/change/").text


HUGE_TRIGGERS = "\n".join(rf"w{number}\pL{{30}}" for number in range(60))


def test_triggers_that_are_too_large_together_are_a_form_error(editor, recipes):
    assert "too large" in errors_of(edit(editor, recipes, triggers=HUGE_TRIGGERS))["triggers"][0]


def test_such_triggers_from_outside_the_admin_turn_off_their_hint_alone(editor, chat, recipes):
    Hint.objects.filter(pk=recipes.pk).update(triggers=f"vacation\n{HUGE_TRIGGERS}")
    assert chat.say(TRIP).reasons == {"trip_planner": "shown"}
    assert "recipes is off until it is repaired" in editor.get(HINTS).text


def test_keywords_are_enough(editor, chat):
    submit(editor, f"{HINTS}add/", Hint(slug="gym", text="want a plan?", keywords="gym, workout\r\ncook"))
    assert [chat.say(words, dry_run=True).reason for words in ("need a workout", "cooking", "cookies")] == [
        "shown",
        "shown",
        "no_match",
    ]
    chat.say("workouts")
    assert HintEvent.objects.get().trigger == "workout"


@pytest.mark.parametrize(
    ("changes", "field", "cause"),
    [
        ({"triggers": ""}, "keywords", "any one of them"),
        ({"triggers": "", "keywords": ", ,"}, "keywords", "any one of them"),
        ({"keywords": "soup\r\n\\bstew"}, "keywords", "Line 2"),
        ({"languages": "en, klingon"}, "languages", "“klingon” is not a language"),
    ],
)
def test_a_hint_that_could_match_nothing_or_names_no_language_is_a_form_error(editor, recipes, changes, field, cause):
    assert cause in errors_of(edit(editor, recipes, **changes))[field][0]


def test_the_form_leads_with_keywords_and_examples_and_opens_patterns_only_if_there_are_some(editor, trip):
    page = editor.get(f"{HINTS}add/").text
    assert page.index("id_keywords") < page.index("id_examples") < page.index("<details") < page.index("id_triggers")
    assert "<details" not in editor.get(f"{HINTS}{trip.pk}/change/").text


@pytest.mark.parametrize("trigger", ["bill", r"\w+"])
def test_a_preview_names_the_hints_that_would_lose_messages(editor, trip, trigger):
    response = edit(editor, trip, triggers=f"{trip.triggers}\n{trigger}", _preview="1")
    assert dict(response.context["adminform"].form.preview.losers)["Bill Split"] > 0
    assert "Gets Bill Split" in response.text


def test_a_preview_of_no_change_names_no_other_hint(editor, trip):
    assert "would lose messages" not in edit(editor, trip, _preview="1").text


def test_a_preview_asks_about_the_messages_nearest_the_line_and_keeps_an_upload_for_the_next(editor, recipes, model):
    examples = (
        "need a recipe for soup\nwhat could i cook this evening\nhow do i bake bread\na quick dinner recipe please"
    )
    sample = [
        "hello",
        "give me a recipe for lentil soup",
        "a recipe for success",
        "what goes well with bread",
        "recipe",
    ]
    upload = SimpleUploadedFile("log.txt", "\n".join(sample).encode())
    response = edit(editor, recipes, examples=examples, catch_paraphrases=True, sample_file=upload, _preview="1")
    form = response.context["adminform"].form
    margins = [abs(outcome.score - 0.5) for outcome in form.preview.unsure]
    assert margins == sorted(margins)
    assert "what goes well with bread" in [outcome.message for outcome in form.preview.unsure]
    assert not {"hello", "recipe"} & {outcome.message for outcome in form.preview.unsure}
    assert form["sample"].value().split("\n") == sample


def test_nothing_is_fitted_inside_the_admins_transaction(editor, recipes, monkeypatch):
    editor.get(HINTS)
    depths, fit, outside = [], Lessons.__init__, len(connection.atomic_blocks)
    monkeypatch.setattr(Lessons, "__init__", lambda *both: depths.append(len(connection.atomic_blocks)) or fit(*both))
    edit(editor, recipes, examples="a pie recipe", _preview="1")
    edit(editor, recipes, examples="a soup recipe")
    editor.post("/admin/bench/", {"message": "a stew recipe", "should": "recipes"})
    assert set(depths) == {outside}
