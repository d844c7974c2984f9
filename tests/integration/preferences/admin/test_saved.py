import pytest
from django.contrib.admin.models import LogEntry

from hintsite.core.install.accounts import GROUPS
from hintsite.core.models import ChatUser
from preferences.models import Preference
from tests.support.database import tables_holding

LIST = "/admin/preferences/preference/"


@pytest.fixture
def support(staff):
    return staff(permissions=["view_preference", "delete_preference"])


@pytest.fixture
def sushi(chat):
    return Preference.objects.get(uuid=chat.save("I love sushi").id)


def found(client, user_id):
    return [preference.value for preference in client.get(LIST, {"q": user_id}).context["cl"].result_list]


def test_staff_find_preferences_by_the_exact_user_id_alone(chat, support):
    user_id = 'Ada "B" +1'
    chat.as_user(user_id).save("I love sushi")
    chat.as_user("Ada").save("I love jazz")
    assert found(support, user_id) == ["sushi"]
    for search in ("", "ada", "Ad", " ", "sushi", "\0"):
        assert found(support, search) == []


def test_the_list_shows_a_kind_a_note_and_an_end(support, sushi):
    Preference.objects.update(kind="need", note="doctor's orders", ends_at="2099-03-04T12:00Z")
    page = support.get(LIST, {"q": "u1"}).text
    for shown in (">Need<", "doctor&#x27;s orders", "March 4, 2099"):
        assert shown in page


def test_a_playground_user_with_the_same_id_is_not_found(support, sushi):
    ChatUser.objects.update(playground=True)
    assert found(support, "u1") == []


def test_a_preference_is_shown_with_its_history_as_text(chat, support, sushi):
    for value in ("<b>ramen</b>", "<i>pho</i>"):
        chat.send("patch", f"preferences/{sushi.uuid}", value=value)
    page = support.get(f"{LIST}{sushi.pk}/change/").text
    assert all(part in page for part in ("sushi (edited on", "&lt;b&gt;ramen", "&lt;i&gt;pho"))


def test_not_even_a_superuser_can_add_edit_or_confirm_one(chat, admin_client, sushi):
    chat.detect("I love jazz")
    assert admin_client.post(f"{LIST}add/", {"value": "jazz"}).status_code == 403
    assert admin_client.post(f"{LIST}{sushi.pk}/change/", {"value": "jazz"}).status_code == 403
    assert admin_client.get("/admin/preferences/proposal/").status_code == 404
    assert chat.saved_values() == ["sushi"]


@pytest.mark.parametrize("group", GROUPS)
def test_the_ready_made_groups_see_none(staff, sushi, group):
    client = staff(group)
    assert LIST not in client.get("/admin/").text
    for path in ("?q=u1", f"{sushi.pk}/change/", f"{sushi.pk}/history/", f"{sushi.pk}/delete/"):
        assert client.get(LIST + path).status_code == 403


def test_viewing_does_not_allow_deleting(chat, staff, sushi):
    viewer = staff(permissions=["view_preference"])
    assert viewer.post(f"{LIST}{sushi.pk}/delete/", {"post": "yes"}).status_code == 403
    viewer.post(f"{LIST}?q=u1", {"action": "delete_selected", "_selected_action": [sushi.pk], "post": "yes"})
    assert chat.saved_values() == ["sushi"]


@pytest.mark.parametrize("in_bulk", [False, True])
def test_deleting_leaves_no_words_anywhere_and_no_id_in_the_log(chat, support, in_bulk):
    chat = chat.as_user("lovelace-1815")
    for number, message in enumerate(["I prefer Hyatt", "yes", "I prefer Marriott", "replace"]):
        chat.turn(message, message_id=number)
    pk = Preference.objects.get().pk
    chat.save("I love jazz")
    form = {"action": "delete_selected", "_selected_action": [pk], "post": "yes"}
    path = "?q=lovelace-1815" if in_bulk else f"{pk}/delete/?_changelist_filters=q%3Dlovelace-1815"
    page = support.post(LIST + path, form, follow=True)
    assert page.context["cl"].query == "lovelace-1815"
    assert chat.saved_values() == ["jazz"]
    assert tables_holding("Hyatt") == tables_holding("Marriott") == []
    assert tables_holding("lovelace-1815") == ["core_chatuser", "preferences_receipt"]
    assert LogEntry.objects.get().object_repr == f"Preference #{pk}"
    (message,) = map(str, page.context["messages"])
    assert "Marriott" not in message


def test_selecting_all_deletes_only_the_found_users_preferences(chat, support, sushi):
    chat.save("I love jazz")
    chat.as_user("u2").save("I love sushi")
    form = {"action": "delete_selected", "_selected_action": [sushi.pk], "select_across": "1", "post": "yes"}
    support.post(f"{LIST}?q=u1", form)
    assert (chat.saved_values(), chat.as_user("u2").saved_values()) == ([], ["sushi"])
