import pytest
from django.contrib.admin.models import LogEntry
from django.core.files.uploadedfile import SimpleUploadedFile

from capabilities.models import Hint
from hintsite.core.models import Rules
from tests.capabilities.test_decide import TRIP
from tests.forms import errors_of, submit

HINTS = "/admin/capabilities/hint/"


@pytest.fixture
def editor(staff):
    return staff("Hint editors")


@pytest.fixture
def trip(db):
    return Hint.objects.get(slug="trip_planner")


@pytest.fixture
def recipes(db):
    return Hint.objects.create(slug="recipes", text="i can find recipes", triggers=r"\brecipe\b")


def edit(client, hint, **changes):
    return submit(client, f"{HINTS}{hint.pk}/change/", hint, **changes)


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
