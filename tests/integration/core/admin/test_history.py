import re

import pytest
from django.forms import model_to_dict

from capabilities.models import Hint
from hintsite.core.admin.history import HistoryAdmin
from hintsite.core.models import Rules
from preferences.models import Category, CategoryKey, Cue
from tests.support.forms import address, page_of, submit


def differences(client, row):
    return re.findall(r"<(del|ins)>(.*)</\1>", client.get(address(type(row), "history", row.pk)).text)


def delete(client, row):
    client.post(address(type(row), "delete", row.pk), {"post": "yes"})
    assert not type(row).objects.filter(pk=row.pk).exists()


def restore(client, row):
    """As a person would: from the list, to the deleted ones, to this one's last version."""
    model = type(row)
    assert 'href="deleted/"' in client.get(address(model, "changelist")).text
    (version,) = re.findall(rf'href="(\S+/{row.pk}/history/\d+/)"', client.get(address(model, "deleted")).text)
    return submit(client, version, row)


@pytest.mark.parametrize(
    ("model", "field"),
    [(Hint, "examples"), (Rules, "crisis_phrases"), (Cue, "patterns"), (CategoryKey, "vocabulary")],
)
def test_history_shows_the_lines_that_came_and_went(admin_client, model, field):
    row = max(model.objects.all(), key=lambda row: len(getattr(row, field)))
    kept = getattr(row, field).split("\n")
    for line in ("a walrus", "<b>a narwhal</b>"):
        submit(admin_client, page_of(row), row, **{field: "\r\n".join([*kept[:2], line, *kept[2:]])})
    expected = [("del", "a walrus"), ("ins", "&lt;b&gt;a narwhal&lt;/b&gt;"), ("ins", "a walrus")]
    assert differences(admin_client, row) == expected


def test_the_last_version_on_a_page_of_history_shows_its_change_too(admin_client, monkeypatch):
    monkeypatch.setattr(HistoryAdmin, "history_list_per_page", 1)
    submit(admin_client, page_of(rules := Rules.objects.get()), rules, daily_cap=9, paused=True)
    assert sorted(differences(admin_client, rules)) == [("del", "3"), ("del", "off"), ("ins", "9"), ("ins", "on")]


@pytest.mark.parametrize("model", [Hint, Cue, Category, CategoryKey])
def test_a_deleted_row_is_found_and_restored(admin_client, model):
    row = model.objects.first()
    assert 'href="deleted/"' not in admin_client.get(address(model, "changelist")).text
    delete(admin_client, row)
    assert "<td>admin</td>" in admin_client.get(address(model, "deleted")).text
    assert "Restored that version" in admin_client.get(restore(admin_client, row).url).text
    assert model_to_dict(model.objects.get(pk=row.pk)) == model_to_dict(row)
    assert "Restore" not in admin_client.get(address(model, "deleted")).text


def test_a_restored_category_has_the_keys_that_it_had(admin_client, clock):
    category = Category.objects.get(slug="travel.airlines")
    dropped, *kept = category.keys.all()
    delete(admin_client, dropped)
    clock.advance(minutes=1)
    delete(admin_client, category)
    restore(admin_client, category)
    assert list(map(model_to_dict, category.keys.all())) == list(map(model_to_dict, kept)) != []


def test_a_hint_is_not_restored_over_a_newer_one_with_its_slug(admin_client):
    delete(admin_client, old := Hint.objects.first())
    Hint.objects.create(slug=old.slug, keywords="fern")
    assert "Slug already exists" in restore(admin_client, old).text
    assert Hint.objects.get(slug=old.slug).keywords == "fern"


def test_restoring_needs_the_permission_to_add(admin_client, staff):
    delete(admin_client, hint := Hint.objects.first())
    assert restore(staff(permissions=["change_hint"]), hint).status_code == 403
    assert staff("Vocabulary editors").get(address(Hint, "deleted")).status_code == 403


@pytest.mark.parametrize("paused", [True, False])
def test_reverting_the_rules_leaves_the_pause_as_it_is(admin_client, paused):
    rules = Rules.objects.get()
    submit(admin_client, page_of(rules), rules, paused=not paused, daily_cap=5)
    earlier = rules.history.first()
    submit(admin_client, page_of(rules), rules, paused=paused, daily_cap=6)
    submit(admin_client, address(Rules, "simple_history", 1, earlier.pk), earlier.instance)
    assert Rules.objects.values_list("paused", "daily_cap").get() == (paused, 5)
