"""0.4.0 shipped many cues that the model has replaced."""

import pytest
import time_machine
from django.db import connection

from hintsite.core.install.migrate import prepare_database
from preferences.defaults import shipped_cues
from preferences.models import Cue
from tests.support.releases import fixture, released_database


@pytest.fixture(scope="module", autouse=True)
def upgraded(django_db_setup, django_db_blocker, tmp_path_factory):
    with django_db_blocker.unblock(), released_database("0.4.0", tmp_path_factory.mktemp("upgrade")):
        with time_machine.travel(fixture("0.4.0", "calls")["now"], tick=False):
            with connection.cursor() as cursor:
                cursor.execute(
                    "UPDATE preferences_cue SET patterns = patterns || %s WHERE name = 'value'", ["\ni zorb"]
                )
                cursor.execute("UPDATE preferences_cue SET confidence = 0.75 WHERE name = 'name'")
            prepare_database()
        yield


def test_only_what_ships_or_what_staff_changed_is_left(db):
    names = set(Cue.objects.values_list("name", flat=True))
    assert {"value", "name", "always"} <= names
    assert names.isdisjoint({"rather", "the best", "can't have", "tone"})
    assert Cue.objects.get(name="always").definition() == shipped_cues()[0]


def test_staffs_own_line_still_counts_and_the_old_shipped_ones_do_not(chat, model):
    assert [(found.cue, found.value) for found in chat.detect("I zorb quinces")] == [("value", "quinces")]
    assert [found.cue for found in chat.detect("I value quiet hotels")] == ["inferred"]
    assert chat.detect("call me a taxi") == []


def test_the_admin_says_that_an_edited_cue_has_nothing_left_to_do(admin_client):
    assert "Replaced by the model" in admin_client.get("/admin/preferences/cue/").text
