"""The assistant's own voice."""

import pytest

from preferences.models import VoiceLine
from preferences.models.voice import LINES
from preferences.voice import CASUAL, STANDARD

REPLIES = "/admin/preferences/voiceline/"


@pytest.fixture
def editor(staff):
    return staff("Reply editors")


def page_of(name):
    return f"{REPLIES}{VoiceLine.objects.get(name=name).pk}/change/"


def reword(editor, name, text):
    """The form's errors, if it was refused."""
    response = editor.post(page_of(name), {"text": text})
    return response.context["adminform"].form.errors["text"] if response.status_code == 200 else None


@pytest.mark.parametrize("voice", [STANDARD, CASUAL])
def test_the_shipped_sets_would_pass_the_form(voice):
    assert {name: problem for name, text in voice.texts.items() if (problem := LINES[name].problem_with(text))} == {}


def test_one_click_selects_the_casual_set_and_another_goes_back(chat, editor):
    reword(editor, "yes_words", "yes\nvale")
    editor.post(f"{REPLIES}select/", {"set": "casual"})
    said = [
        "I always book aisle seats",
        "vale",
        "I am allergic to peanuts",
        "no",
        "what do you remember",
        "no more tips",
    ]
    assert [chat.turn(message).bubbles for message in said] == [
        ["want me to remember that u like aisle seats?"],
        ["got it, i'll remember that"],
        ["want me to remember that u avoid peanuts (need: allergy)?"],
        ["np, won't save it"],
        ["here's what i've got:\n- aisle seats"],
        ["ok no more tips - say 'tips on' if u want them back"],
    ]
    editor.post(f"{REPLIES}select/", {"set": "standard"})
    assert chat.turn("I love jazz").bubbles[0].startswith("Should I remember this preference?")
    assert VoiceLine.objects.get(name="question").history.count() == 3


def test_an_edit_reaches_the_turn_and_the_button_routes(chat, editor):
    assert reword(editor, "question", "Keep {preference} {{{category}}}?") is None
    assert reword(editor, "declined", "Fine.") is None
    (proposal,) = chat.detect("I love jazz")
    assert (proposal.prompt, chat.decline(proposal).message) == ("Keep jazz {personal.entertainment}?", "Fine.")


def test_braces_in_a_users_words_stay_text(chat):
    (proposal,) = chat.detect("I love jazz")
    assert "{cue} {0.__class__}" in chat.edit(proposal, value="{cue} {0.__class__}").prompt


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("question", "Keep {prefrence}?", "{prefrence} is not a placeholder. Use {preference} or"),
        ("question", "Keep {preference.upper}?", "{preference.upper} is not a placeholder"),
        ("question", "Keep {preference:>999999}?", "is not a placeholder"),
        ("question", "Keep {}?", "{} is not a placeholder"),
        ("question", "Keep {preference?", "A brace is not closed"),
        ("question", "Keep it?", "This needs {preference} or {phrase}"),
        ("conflict_question", "Keep {preference}?", "This needs {saved}"),
        ("forget_question", "Forget it?", "This needs {list}"),
        ("declined", "{list}", "This reply has none."),
        ("declined", " ", "This must not be empty."),
        ("declined", "x" * 2001, "2000 characters"),
        ("yes_words", "yes\nNope", "“Nope” already means no."),
        ("no_label", "Okay", "“Okay” already means yes."),
        ("yes_words", "yes\n...", "needs a letter or a sign"),
        ("yes_label", "Yes\nSure", "A label has one line."),
    ],
)
def test_a_bad_text_is_a_form_error(editor, name, text, cause):
    (error,) = reword(editor, name, text)
    assert cause in error
    assert VoiceLine.objects.get(name=name).text == STANDARD.texts[name]


@pytest.mark.parametrize(
    ("answer", "saved"), [("Да", 1), ("はい。", 1), ("valeee please", 1), ("Guardar", 1), ("c++", 1), ("ok", 0)]
)
def test_staff_choose_the_words_for_yes(chat, editor, answer, saved):
    assert reword(editor, "yes_words", "да\nはい\nvale\nc++") is reword(editor, "yes_label", "Guardar") is None
    assert chat.turn("I love jazz").bubbles[0].endswith("[Guardar] [No] [Edit]")
    chat.turn(answer)
    assert len(chat.saved()) == saved


def test_a_line_that_was_broken_in_sql_is_standard_until_repaired(chat, editor):
    VoiceLine.objects.filter(name="question").update(text="{oops")
    VoiceLine.objects.filter(name="declined").delete()
    assert chat.turn("I love jazz").bubbles[0].startswith("Should I remember this preference?")
    assert chat.turn("no").bubbles == ["No problem, I won't store that."]
    assert "until this is repaired" in editor.get(REPLIES).text


def test_only_an_editor_selects_a_set(staff, editor):
    viewer = staff(permissions=["view_voiceline"])
    assert "Use the casual" not in viewer.get(REPLIES).text
    assert viewer.post(f"{REPLIES}select/", {"set": "casual"}).status_code == 403
    assert editor.post(f"{REPLIES}select/", {"set": "pirate"}).status_code == 400
