import pytest
from django.contrib.admin.models import LogEntry

from capabilities.models import Cooldown, HintEvent
from hintsite.core.models import ChatUser
from tests.support.messages import TRIP

USERS = "/admin/core/chatuser/"
USER_ID = "auth0|<i>Ana</i> 7"


@pytest.fixture
def chat(chat):
    return chat.as_user(USER_ID)


@pytest.fixture
def user(chat):
    chat.say(TRIP)
    chat.say(TRIP)
    chat.save("I always book aisle seats")
    chat.as_user("auth0|<i>Ana</i> 77").say(TRIP)
    return ChatUser.objects.get(external_id=USER_ID)


def act(client, action, user, **fields):
    return client.post(USERS, {"action": action, "_selected_action": user.pk, **fields})


def test_an_editor_finds_a_user_and_sees_what_was_shown_and_held_back(staff, user):
    editor = staff("Hint editors")
    assert list(editor.get(USERS, {"q": USER_ID}).context["cl"].result_list) == [user]
    page = editor.get(f"{USERS}{user.pk}/change/").text
    assert "btw i can help plan trips" in page
    assert "<strong>On cooldown.</strong> Too few days" in page
    assert "<i>Ana</i>" not in page
    assert "aisle" not in page


@pytest.mark.parametrize(
    "records", ["core/chatuser", "capabilities/cooldown", "capabilities/hintevent", "preferences/preference"]
)
def test_a_pasted_id_is_found_and_one_that_really_has_spaces_wins(admin_client, chat, records):
    for user_id in ("bo", "bo "):
        chat.as_user(user_id).say(TRIP)
        chat.as_user(user_id).save("I love sushi")

    def found(search):
        rows = admin_client.get(f"/admin/{records}/", {"q": search}).context["cl"].result_list
        return [getattr(row, "user", row).external_id for row in rows]

    assert [found(search) for search in (" bo", "\tbo\xa0", "\u200bbo  ", "bo ")] == [["bo"], ["bo"], ["bo"], ["bo "]]


def test_an_editor_clears_a_cooldown_from_the_users_page(staff, chat, user):
    staff("Hint editors").post(f"{USERS}{user.pk}/lift/cooldown/", {"capability": "trip_planner"})
    assert chat.say(TRIP).reason == "shown"
    assert chat.as_user("auth0|<i>Ana</i> 77").say(TRIP).reason == "cooldown"


def test_cooldowns_are_also_cleared_from_their_list(staff, chat, user):
    selected = {"action": "clear", "_selected_action": user.cooldowns.get().pk}
    staff("Hint editors").post("/admin/capabilities/cooldown/", selected)
    assert chat.say(TRIP).reason == "shown"


def test_clearing_needs_its_permission(staff, user):
    looker = staff(permissions=["view_chatuser", "view_cooldown"])
    assert looker.post(f"{USERS}{user.pk}/lift/cooldown/", {"capability": "trip_planner"}).status_code == 403


@pytest.mark.parametrize("model", [HintEvent, Cooldown])
def test_records_are_read_only_even_for_the_admin(admin_client, user, model):
    records = f"/admin/capabilities/{model._meta.model_name}/"
    row = f"{records}{model.objects.first().pk}/"
    assert [admin_client.get(url).status_code for url in (records, f"{row}change/")] == [200, 200]
    assert {admin_client.post(url).status_code for url in (f"{records}add/", f"{row}change/", f"{row}delete/")} == {403}


def test_the_download_holds_what_the_api_returns(staff, chat, user):
    download = act(staff(permissions=["view_chatuser", "export_chatuser"]), "export", user).json()
    assert download["preferences"] == chat.send("get", "user-data").preferences
    assert download["preferences"][0]["value"] == "aisle seats"


@pytest.mark.parametrize("road", ["action", "page"])
def test_erasure_needs_one_permission_and_leaves_nothing_in_the_admin_log(staff, chat, user, road):
    eraser = staff(permissions=["view_chatuser", "delete_chatuser"])
    assert "aisle" not in act(eraser, "delete_selected", user).text
    if road == "action":
        act(eraser, "delete_selected", user, post="yes")
    else:
        eraser.post(f"{USERS}{user.pk}/delete/", {"post": "yes"})
    assert chat.send("get", "user-data").known is False
    assert HintEvent.objects.count() == 3
    assert "Ana" not in str(LogEntry.objects.values().get())


def test_an_editor_can_neither_download_nor_erase(staff, chat, user):
    editor = staff("Hint editors")
    assert "aisle" not in act(editor, "export", user).text
    act(editor, "delete_selected", user, post="yes")
    assert chat.saved_values() == ["aisle seats"]


def test_a_metrics_viewer_cannot_look_up_users(staff):
    assert staff("Metrics viewers").get(USERS).status_code == 403
