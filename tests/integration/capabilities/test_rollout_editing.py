"""Audience, rollout and wordings in the hint's form and in files."""

import json

import pytest
from django.contrib.admin.models import LogEntry
from django.core.management import CommandError

from capabilities.models import Hint
from hintsite.core.install.defaults import load_defaults
from tests.support.forms import errors_of
from tests.support.hints import HINTS, edit, set_trip
from tests.support.messages import TRIP
from tests.support.planting import edit_hint, words

LIMITED = {"audience": {"locale": ["en"], "plan": ["pro", "team"]}, "rollout_percent": 10, "variants": {"b": "two"}}


def rows(*pairs):
    return {"audience_attribute": [name for name, _ in pairs], "audience_values": [values for _, values in pairs]}


def stored():
    return Hint.objects.values(*LIMITED).get(slug="trip_planner")


def test_rows_and_boxes_are_saved_listed_and_emptied(editor, trip):
    audience = rows((" plan", "pro, team,"), ("", ""), ("locale", "en"))
    edit(editor, trip, **audience, rollout_percent=10, variants_b=" two ", variants_c="")
    assert stored() == LIMITED
    listed = editor.get(HINTS).text
    assert "10% of users with locale en, and plan pro or team" in listed
    assert "Testing 2 wordings" in listed
    edit(editor, trip, **rows(("", "")), variants_b="")
    assert stored() == {"audience": {}, "rollout_percent": 100, "variants": {}}


def test_a_viewer_reads_them_in_words_in_history_too(staff, trip):
    viewer, page = staff("Metrics viewers"), f"{HINTS}{trip.pk}/"
    assert "Audience: Everyone" in words(viewer.get(f"{page}change/"))
    edit_hint(**LIMITED | {"variants": {"b": "<i>two</i>"}})
    for url in (f"{page}change/", f"{page}history/{trip.history.latest().pk}/"):
        shown = viewer.get(url).text
        assert "locale is one of: en<br>plan is one of: pro, team" in shown
        assert "b: &lt;i&gt;two&lt;/i&gt;" in shown


def test_the_log_names_only_what_changed(editor, trip):
    set_trip(**LIMITED, translations={"de": "Reise?"})
    changes = {"rollout_percent": 50, "variants_b": "two", "translations_de": "Reise?"}
    edit(editor, trip, **rows(("plan", "pro, team"), ("locale", "en")), **changes)
    assert LogEntry.objects.get().get_change_message() == "Changed Rollout percent."


@pytest.mark.parametrize(
    ("changes", "field", "cause"),
    [
        (rows(("plan", "")), "audience", "at least one value"),
        (rows(("plan", " , ")), "audience", "at least one value"),
        (rows(("", "pro")), "audience", "needs a name"),
        (rows(("plan", "pro"), ("plan", "team")), "audience", "named twice"),
        (rows(("plan", "pro"), ("Plan", "team")), "audience", "named twice"),
        (rows(("plan", '"pro, team')), "audience", "stray quote"),
        (rows(("plan", "x" * 256)), "audience", "longer than 255"),
        (rows(("plan", "p\0")), "audience", "NUL"),
        ({"rollout_percent": 101}, "rollout_percent", "100"),
        ({"rollout_percent": -1}, "rollout_percent", "0"),
        ({"rollout_percent": 12.5}, "rollout_percent", "whole number"),
        ({"variants_b": "same", "variants_c": "same "}, "variants", "b and c are the same"),
        ({"text": "same", "variants_b": "same"}, "variants", "a and b are the same"),
        ({"text": "", "variants_b": "two"}, "variants", "own text"),
        ({"variants_b": "x" * 1001}, "variants", "longer than 1,000"),
    ],
)
def test_a_mistake_in_the_form_names_its_field(editor, trip, changes, field, cause):
    ((named, (error,)),) = errors_of(edit(editor, trip, **changes)).items()
    assert (named, cause in error) == (field, True)
    assert trip.history.count() == 1


def test_preview_judges_the_topic_and_says_apart_who_gets_it(editor, trip):
    page = edit(editor, trip, **rows(("plan", "pro")), rollout_percent=0, variants_b="two", sample=TRIP, _preview="1")
    counts = page.context["adminform"].form.preview.counts
    for_everyone = edit(editor, trip, sample=TRIP, _preview="1").context["adminform"].form.preview.counts
    assert (counts["shown"], counts["lost"], counts["wrong"]) == (1, 0, for_everyone["wrong"])
    for kept in ("0% of users with plan pro", 'value="plan"', ">two</textarea>"):
        assert kept in page.text


def test_a_page_opened_before_a_wording_was_added_does_not_remove_it(editor, trip):
    opened = trip.history.get().pk
    edit(editor, trip, variants_b="two")
    assert "Nothing was saved" in edit(editor, trip, variants_b="", seen_version=opened).text
    assert stored()["variants"] == {"b": "two"}


def test_a_viewer_can_read_them(staff, trip):
    set_trip(**LIMITED)
    page = staff("Metrics viewers").get(f"{HINTS}{trip.pk}/change/").text
    assert "team" in page
    assert "audience_values" not in page


def test_a_file_round_trips_and_one_that_leaves_them_out_keeps_them(run):
    fields = LIMITED | {"audience": {"beta": [True], "seats": [3, "4, or more"]}, "variants": {"short": "two"}}
    run("import_hints", file={"trip_planner": fields})
    exported = run("export_hints")
    Hint.objects.all().delete()
    run("import_hints", file=exported)
    assert fields.items() <= json.loads(run("export_hints"))["trip_planner"].items()
    run("import_hints", file={"trip_planner": {"priority": 3, "audience": None}})
    load_defaults()
    assert stored() == fields
    run("import_hints", file={"trip_planner": {"audience": {}, "rollout_percent": 100.0, "variants": {}}})
    assert stored() == {"audience": {}, "rollout_percent": 100, "variants": {}}


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *(("audience", value) for value in ([], "", "plan=pro", {"plan": "pro"}, {"plan": []}, {"": ["pro"]})),
        *(("audience", {"plan": [value]}) for value in (" ", None, ["pro"], {}, "a\nb", "x" * 256)),
        ("audience", {"plan": ["pro"], "PLAN": ["team"]}),
        ("audience", {f"name{number}": ["x"] for number in range(51)}),
        *(("rollout_percent", value) for value in (101, -1, 12.5, "10", True, [10])),
        *(("variants", value) for value in (["two"], "two", {"a": "two"}, {"A": "two"}, {"": "two"}, {"b" * 21: "x"})),
        *(("variants", {"b": value}) for value in ("", " ", None, 2, ["two"], "x" * 1001, "\0")),
        ("variants", {"b": "same", "c": " same"}),
        ("variants", {name: name for name in "bcdefghi"}),
    ],
)
def test_a_mistake_in_a_file_names_its_line_and_field(run, field, value):
    with pytest.raises(CommandError, match=rf"^line 3: trip_planner\.{field}: "):
        run("import_hints", file={"trip_planner": {field: value}})
    assert stored() == {"audience": {}, "rollout_percent": 100, "variants": {}}


def test_evaluate_judges_the_topic_and_says_apart_who_gets_it(run):
    set_trip(audience={"plan": ["pro"]}, rollout_percent=0)
    report = run("evaluate", "--min-recall=1", file=f"message,expect\n{TRIP},trip_planner\n")
    assert "trip_planner was judged as if for everyone. It goes to 0% of users with plan pro." in report


def test_a_browsers_line_breaks_do_not_make_the_text_a_new_wording(editor, trip):
    set_trip(text="going away?\nask me")
    edit(editor, trip, text="going away?\r\nask me")
    assert Hint.objects.get(pk=trip.pk).text == "going away?\nask me"
