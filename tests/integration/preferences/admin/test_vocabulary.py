import pytest
from django.forms import model_to_dict

from hintsite.core.install.defaults import load_defaults
from preferences.models import Category, CategoryKey, Cue

ADMIN = "/admin/preferences"
SWEAR_BY = {"name": "swear", "enabled": "on", "form": "thing", "polarity": "like", "confidence": 0.95}


def page_of(row):
    return f"{ADMIN}/{row._meta.model_name}/{row.pk}"


def change(client, row, **changes):
    assert client.post(f"{page_of(row)}/change/", model_to_dict(row) | changes).status_code == 302


def errors(response):
    return response.context["adminform"].form.errors


def test_a_new_cue_is_live_with_no_restart(admin_client, chat):
    assert "swear" not in [found.cue for found in chat.detect("I pledge myself to sushi", dry_run=True)]
    admin_client.post(f"{ADMIN}/cue/add/", SWEAR_BY | {"patterns": "i pledge myself to"})
    (found,) = chat.detect("I pledge myself to sushi")
    assert (found.cue, found.confidence, found.value) == ("swear", 0.95, "sushi")


def test_a_cue_can_be_reweighed_and_turned_off(admin_client, chat):
    change(admin_client, Cue.objects.get(name="prefer"), confidence=0.75)
    assert chat.detect("I prefer Hyatt")[0].confidence == 0.75
    change(admin_client, Cue.objects.get(name="prefer"), enabled=False)
    assert chat.detect("I prefer Hyatt") == []


@pytest.mark.parametrize(("pattern", "cause"), [("+1", "repetition"), ("(?<=a)b", "look"), ("a*", "empty")])
def test_a_bad_pattern_is_a_form_error_that_names_the_line_and_the_cause(admin_client, pattern, cause):
    response = admin_client.post(f"{ADMIN}/cue/add/", SWEAR_BY | {"patterns": f"\r\ni swear by\r\n{pattern}"})
    (error,) = errors(response)["patterns"]
    assert error.startswith(f"Line 3, “{pattern}”")
    assert cause in error
    assert not Cue.objects.filter(name="swear").exists()


def test_a_cue_is_refused_when_its_widened_patterns_are_too_large(admin_client, monkeypatch):
    monkeypatch.setattr("hintsite.language.patterns.MAX_SIZE", 100)
    response = admin_client.post(f"{ADMIN}/cue/add/", SWEAR_BY | {"patterns": "i swear by"})
    assert "too large to be matched together" in errors(response)["patterns"][0]


def test_a_cue_under_the_threshold_draws_a_warning(admin_client, set_rules):
    def added(name, confidence, **button):
        fields = SWEAR_BY | {"name": name, "patterns": "i swear by", "confidence": confidence} | button
        return admin_client.post(f"{ADMIN}/cue/add/", fields, follow=True).text

    assert "threshold" not in added("at the line", 0.7)
    assert added("low", 0.69).count("its confidence, 0.69, is under the 0.7") == 1
    assert added("lower", 0.5, _continue="1").count("will propose nothing") == 1
    set_rules(min_confidence=0.6)
    assert admin_client.get(f"{ADMIN}/cue/").text.count("Under the threshold") == 1


def test_a_word_that_another_category_has_draws_a_warning_when_it_is_added(admin_client):
    garden, kitchen = (Category.objects.create(slug=slug) for slug in ("garden", "kitchen"))
    garden.keys.create(name="herbs", vocabulary="lovage")
    kitchen.keys.create(name="spices", vocabulary="sumac")
    key = kitchen.keys.create(name="greens")

    def saved(row, vocabulary):
        fields = model_to_dict(row) | {"vocabulary": vocabulary}
        return admin_client.post(f"{page_of(row)}/change/", fields, follow=True).text

    assert "is also under" not in saved(key, "sumac")
    assert "“Lovages” is also under garden → herbs." in saved(key, "sumac\nLovages")
    assert "is also under" not in saved(key, "Lovages")
    assert "“sumac” is also under kitchen → spices." in saved(garden, "sumac")


def test_a_new_category_and_key_file_things_and_make_conflicts(admin_client, chat):
    admin_client.post(f"{ADMIN}/category/add/", {"slug": "home.heating", "vocabulary": "heating"})
    key = {"category": Category.objects.get(slug="home.heating").pk, "name": "fuel", "single": "on"}
    admin_client.post(f"{ADMIN}/categorykey/add/", key | {"vocabulary": "heat pump\r\nwood pellets"})
    saved = chat.save("I prefer heat pumps")
    (found,) = chat.detect("I prefer wood pellets")
    assert (found.category, found.key, found.new_category, found.conflicts) == ("home.heating", "fuel", False, [saved])


def test_a_name_that_would_break_the_exported_file_is_refused(admin_client):
    assert list(errors(admin_client.post(f"{ADMIN}/category/add/", {"slug": "a.b.c"}))) == ["slug"]
    key = {"category": Category.objects.first().pk, "name": "avoid"}
    assert list(errors(admin_client.post(f"{ADMIN}/categorykey/add/", key))) == ["name"]


@pytest.mark.parametrize(("model", "field"), [(Cue, "patterns"), (Category, "vocabulary"), (CategoryKey, "vocabulary")])
def test_an_edit_is_in_the_history_and_can_be_reverted(admin_client, model, field):
    original = model.objects.first()
    change(admin_client, original, **{field: "something else"})
    assert "something else" in admin_client.get(f"{page_of(original)}/history/").text
    revert = f"{page_of(original)}/history/{original.history.last().history_id}/"
    admin_client.post(revert, admin_client.get(revert).context["adminform"].form.initial)
    assert model_to_dict(model.objects.first()) == model_to_dict(original)
    assert original.history.first().history_user.username == "admin"


@pytest.mark.parametrize(
    "damage", [{"patterns": "i prefer\n(("}, {"polarity": "love"}, {"form": "?"}, {"confidence": 9}]
)
def test_a_cue_broken_by_plain_sql_is_flagged_and_alone_is_off(admin_client, chat, damage):
    assert "until repaired" not in admin_client.get(f"{ADMIN}/cue/").text
    Cue.objects.filter(name="prefer").update(**damage)
    assert [found.cue for found in chat.detect("I prefer Hyatt. I love sushi.")] == ["inferred", "love"]
    assert admin_client.get(f"{ADMIN}/cue/").text.count("Off until repaired") == 1
    assert "off until it is repaired" in admin_client.get(f"{page_of(Cue.objects.get(name='prefer'))}/change/").text


def test_a_category_or_key_broken_by_plain_sql_is_flagged_and_left_out(admin_client, chat):
    Category.objects.filter(slug="travel.hotels").update(slug="a.b.c")
    CategoryKey.objects.filter(name="seat_preference").update(name="confidence")
    hyatt, aisle = chat.detect("I prefer Hyatt. I always book aisle seats.")
    assert hyatt.category != "a.b.c"
    assert aisle.key != "confidence"
    for model in ("category", "categorykey"):
        assert admin_client.get(f"{ADMIN}/{model}/").text.count("Off until repaired") == 1


def test_shipped_rows_never_overwrite_an_edit_or_come_back(db):
    Cue.objects.filter(name="like").update(confidence=0.5)
    Cue.objects.filter(name="want").delete()
    Category.objects.filter(slug="work").delete()
    load_defaults()
    assert Cue.objects.get(name="like").confidence == 0.5
    assert not Cue.objects.filter(name="want").exists()
    assert not Category.objects.filter(slug="work").exists()
