"""A list that is typed on one line is read as a list, or refused. It never passes for one long entry."""

import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile

from capabilities.admin.fields import AudienceField, audience_rows
from capabilities.models import Hint
from hintsite.core.models import Rules
from preferences.models import Category, Cue, VoiceLine
from preferences.vocabulary import live_reader
from tests.support.forms import errors_of, page_of, submit
from tests.support.messages import TRIP

PATTERN_LISTS = [
    *((Rules, field.name) for field in Rules._meta.fields if field.name.endswith("_phrases")),
    (Hint, "triggers"),
    (Hint, "exclusions"),
    (Cue, "patterns"),
]


@pytest.fixture
def save(admin_client):
    """Edits a row in the admin, and returns the form's errors."""

    def save(row, **changes):
        response = submit(admin_client, page_of(row), row, **changes)
        return {} if response.status_code == 302 else errors_of(response)

    return save


@pytest.fixture
def trip(db):
    return Hint.objects.get(slug="trip_planner")


@pytest.mark.parametrize(
    "typed",
    ["grief, crisis, self harm", "grief;Crisis;self harm", '["grief", "crisis", "self harm"]', "- crisis\n- self harm"],
)
def test_each_sensitive_intent_silences_a_turn(save, chat, typed):
    assert save(Rules.objects.get(), sensitive_intents=typed) == {}
    intents = ["crisis", "self harm", "harm"]
    reasons = [chat.as_user(intent).say(TRIP, classification={"intent": intent}).reason for intent in intents]
    assert reasons == ["sensitive", "sensitive", "shown"]


def test_any_of_several_connected_services_holds_a_hint_back(save, chat, trip):
    assert save(trip, requires_disconnected='Calendar, "cars and taxis"') == {}
    services = ["calendar", "cars and taxis", "gmail"]
    reasons = [chat.say(TRIP, connected_services={service: True}).reason for service in services]
    assert reasons == ["service_connected", "service_connected", "shown"]


@pytest.mark.parametrize("typed", ["emotional_support urgent crisis", "calendar or gmail", "calendar / gmail"])
def test_what_may_be_one_name_or_several_is_refused(save, trip, typed):
    assert "put commas between" in save(Rules.objects.get(), sensitive_intents=typed)["sensitive_intents"][0]
    assert "put commas between" in save(trip, requires_disconnected=typed)["requires_disconnected"][0]


@pytest.mark.parametrize(("model", "field"), PATTERN_LISTS)
def test_patterns_on_one_line_are_refused(save, model, field):
    (error,) = save(model.objects.first(), **{field: "fine\nend it all, no way out"})[field]
    assert (error[:6], "looks like a list" in error) == ("Line 2", True)


@pytest.mark.parametrize("line", ["a b,c d", "a; b", "a | b", "a b,", r"\b(a|b)\b, \bc\b", r"\(a, b", "^a$, ^b$"])
def test_any_separator_between_patterns_is_refused(line):
    with pytest.raises(ValidationError, match="looks like a list"):
        Rules(crisis_phrases=line).clean_fields()


def test_a_line_that_is_anchored_as_a_whole_is_one_pattern(save):
    assert save(Rules.objects.get(), crisis_phrases="^goodbye, world$") == {}


def test_a_comma_that_belongs_to_a_pattern_is_kept(save, chat):
    patterns = ["goodbye[,] world", "no,? more", "a{1,2}z", "(oh, no|oh dear)", r"1,000 x", r"so,\s+so", r"ah\, well"]
    assert save(Rules.objects.get(), crisis_phrases="\n".join(patterns)) == {}
    assert chat.say(f"goodbye, world. {TRIP}").reason == "sensitive"


def test_a_stored_list_of_crisis_phrases_is_reported_and_a_stored_cue_with_a_comma_stays_on(admin_client, set_rules):
    set_rules(crisis_phrases="end it all, no way out")
    assert "looks like a list" in admin_client.get("/").text
    assert Cue(name="swears", patterns="honestly, i swear by").problems() == []


def test_a_categorys_words_may_have_commas_between(admin_client):
    Category.objects.create(slug="zorbs", vocabulary="flimflam, quuxle; wibblet")
    assert [live_reader.get().classify(word)[0] for word in ("flimflam", "quuxle", "wibblet")] == ["zorbs"] * 3


def test_answers_on_one_line_are_refused(save):
    assert "looks like a list" in save(VoiceLine.objects.get(name="yes_words"), text="yes\njawohl, sim")["text"][0]


@pytest.mark.parametrize("typed", ["pro or team", "pro; team", "pro|team"])
def test_an_audiences_values_need_commas_or_quotes(typed):
    with pytest.raises(ValidationError, match="Put commas between"):
        AudienceField().clean([("plan", typed)])
    assert AudienceField().clean(audience_rows({"plan": [typed, "free"]})) == {"plan": [typed, "free"]}


@pytest.mark.parametrize("field", ["sample", "sample_file"])
def test_preview_reads_a_tables_message_column_and_no_other(admin_client, trip, field):
    def preview(column):
        table = f"id,user,{column}\n1,ann@example.com,book a trip\n2,bo@example.com,hello\n"
        sample = table if field == "sample" else SimpleUploadedFile("log.csv", table.encode())
        return submit(admin_client, page_of(trip), trip, _preview="1", **{field: sample}).context["adminform"].form

    refused = preview("text")
    assert ("no column named message" in refused.errors[field][0], refused.preview) == (True, None)
    assert preview("message").preview.sample == ["book a trip", "hello"]
