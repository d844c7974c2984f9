"""One made-up hint, through several releases."""

import pytest
from django.apps import apps

from capabilities.models import Hint
from hintsite.core.install import defaults
from hintsite.core.install.defaults import Default, load_defaults, offers_for, ship
from hintsite.core.models import Rules, ShippedRow
from tests.support.database import everything_stored
from tests.support.forms import submit
from tests.support.shipped import translated_topics

FIRST = {"text": "first", "triggers": ["soup", "stew"], "cooldown_days": 7}


@pytest.fixture
def release(db, monkeypatch):
    def start(version, depends_on=(), **changes):
        monkeypatch.setattr(defaults, "__version__", version)
        return ship(Hint, [Default({"slug": "soup"}, FIRST | changes)], depends_on=dict(depends_on))[0]

    return start


@pytest.fixture
def hint(release):
    return release("1.0")


def edit(**changes):
    """In plain SQL, which leaves no history."""
    Hint.objects.filter(slug="soup").update(**changes)


def page_of(hint, page="change"):
    return f"/admin/capabilities/hint/{hint.pk}/{page}/"


def offered(hint):
    return {offer.field.name: (offer.removed, offer.added) for offer in offers_for(hint)}


def test_each_field_follows_unless_it_was_edited(release, hint):
    edit(text="ours", cooldown_days=2)
    hint = release("2.0", text="second", triggers=["soup", "broth"])
    assert (hint.text, hint.triggers, hint.cooldown_days) == ("ours", "soup\nbroth", 2)
    assert offered(hint) == {"text": (["ours"], ["second"])}
    assert list(hint.history.values_list("history_change_reason", "text", "triggers")) == [
        ("Followed the defaults of Hintsite 2.0", "ours", "soup\nbroth"),
        ("Changed outside the admin", "ours", "soup\nstew"),
        (None, "first", "soup\nstew"),
    ]


def test_defaults_that_change_within_a_version_are_followed_too(release, hint):
    assert release("1.0", text="second").text == "second"


def test_line_endings_are_no_edit(release, hint, admin_client):
    assert submit(admin_client, page_of(hint), hint, triggers="soup\r\nstew\r\n").status_code == 302
    assert release("2.0", triggers=["broth", "stock"]).triggers == "broth\nstock"
    edit(triggers="broth\r\n\r\nstock\r\n")
    assert release("3.0", triggers=["bisque"]).triggers == "bisque"


def test_an_edit_of_the_newest_default_gets_no_offer(release, hint):
    release("2.0", text="second")
    edit(text="first")
    hint = release("3.0", text="second")
    assert (hint.text, offered(hint)) == ("first", {})


def test_an_offer_lasts_until_the_default_returns_to_the_one_that_was_edited(release, hint):
    edit(text="ours")
    release("2.0", text="second")
    assert offered(release("3.0", text="second")) == {"text": (["ours"], ["second"])}
    assert offered(release("4.0", text="first")) == {}


def test_an_edit_that_matches_a_default_follows_from_then_on(release, hint):
    edit(text="second")
    assert offered(release("2.0", text="second")) == {}
    assert release("3.0", text="third").text == "third"


def test_a_newly_shipped_field_is_set_unless_staff_had_set_it(release, hint):
    edit(priority=5)
    hint = release("2.0", name="Soup", priority=60)
    assert (hint.name, hint.priority, offered(hint)) == ("Soup", 5, {"priority": (["5"], ["60"])})


@pytest.mark.parametrize(
    ("edits", "name", "offers"), [({"cooldown_days": 1}, "Soup", []), ({"text": "ours"}, "", ["name", "text"])]
)
def test_a_field_that_depends_on_an_edited_one_is_only_offered(release, hint, edits, name, offers):
    edit(**edits)
    hint = release("2.0", name="Soup", text="second", depends_on={"name": ["text", "triggers"]})
    assert (hint.name, list(offered(hint))) == (name, offers)


def test_a_deleted_row_stays_deleted_and_follows_again_once_restored(release, hint):
    Hint.objects.filter(slug="soup").delete()
    assert release("2.0", text="second") is None
    assert not Hint.objects.filter(slug="soup").exists()
    hint.save()
    assert release("2.0", text="second").text == "second"


@pytest.mark.parametrize("shipped_first", [True, False])
def test_the_teams_own_row_of_the_same_name_is_never_touched(release, shipped_first):
    if shipped_first:
        release("1.0").delete()
    own = Hint.objects.create(slug="soup", text="first", triggers="soup\nstew")
    release("1.0")
    release("2.0", text="second")
    own.refresh_from_db()
    assert (own.text, own.history.count(), offered(own)) == ("first", 1, {})


@pytest.mark.parametrize(("version", "text"), [("1.0", "first"), ("1.9", "skipped"), ("1.10", "second")])
def test_a_server_that_is_no_newer_changes_nothing(release, hint, version, text):
    release("1.10", text="second")
    stored = everything_stored()
    release(version, text=text)
    assert everything_stored() == stored


def test_deleted_rules_come_back_with_their_phrases(db):
    phrases = Rules.objects.get().crisis_phrases
    Rules.objects.all().delete()
    load_defaults()
    assert Rules.objects.get().crisis_phrases == phrases != ""


def test_every_shipped_row_would_pass_its_form(db):
    for shipped in ShippedRow.objects.all():
        apps.get_model(shipped.model).objects.get(pk=shipped.row_id).full_clean()
    assert len({shipped.model for shipped in ShippedRow.objects.all()}) == 6


@pytest.fixture
def on_offer(release, hint):
    edit(text="<b>ours</b>", triggers="soup\nchowder")
    return release("2.0", text="second", triggers=["soup", "broth"])


def test_an_editor_takes_one_default_and_history_keeps_the_edit(release, on_offer, staff):
    editor = staff("Hint editors")
    page = editor.get(page_of(on_offer)).text
    assert "<del>&lt;b&gt;ours&lt;/b&gt;</del>" in page
    assert "<ins>second</ins>" in page
    page = editor.post(page_of(on_offer, "default"), {"take": "text"}, follow=True)
    assert [offer.field.name for offer in page.context["offers"]] == ["triggers"]
    taken, before, _ = on_offer.history.all()
    assert (taken.text, taken.triggers, before.text) == ("second", "soup\nchowder", "<b>ours</b>")
    assert (taken.history_change_reason, taken.history_user.is_staff) == ("Took the default of Hintsite 2.0", True)
    assert release("3.0", text="third").text == "third"


def test_a_declined_offer_returns_only_with_a_newer_default(release, on_offer, admin_client):
    admin_client.post(page_of(on_offer, "default"), {"keep": "text"})
    assert "text" not in offered(release("3.0", text="second"))
    assert offered(release("4.0", text="third"))["text"] == (["<b>ours</b>"], ["third"])


def test_a_viewer_sees_the_offer_and_cannot_answer_it(on_offer, staff, client):
    viewer = staff("Metrics viewers")
    page = viewer.get(page_of(on_offer)).text
    assert "<ins>second</ins>" in page
    assert "Take the default" not in page
    assert viewer.post(page_of(on_offer, "default"), {"take": "text"}).status_code == 403
    assert "/login/" in client.post(page_of(on_offer, "default"), {"take": "text"}).url
    on_offer.refresh_from_db()
    assert list(offered(on_offer)) == ["text", "triggers"]


@pytest.mark.parametrize("form", [{"take": "cooldown_days"}, {"take": "no such field"}, {}])
def test_only_what_is_on_offer_can_be_taken(on_offer, admin_client, form):
    edit(cooldown_days=1)
    assert "no longer on offer" in admin_client.post(page_of(on_offer, "default"), form, follow=True).text
    assert Hint.objects.get(slug="soup").cooldown_days == 1


def test_an_offer_is_answered_by_a_post_about_a_row(on_offer, admin_client):
    assert admin_client.get(page_of(on_offer, "default"), {"take": "text"}).status_code == 405
    assert admin_client.post("/admin/capabilities/hint/none/default/", {"take": "text"}).status_code == 404


def test_a_start_with_nothing_new_takes_few_queries(db, django_assert_max_num_queries):
    with django_assert_max_num_queries(25):
        load_defaults()


def test_the_topics_that_tests_fit_ahead_are_the_shipped_ones(db):
    """Otherwise each test server would spend seconds on fitting them again."""
    assert {hint.as_topic() for hint in Hint.objects.all()} == set(translated_topics())
