"""Uses a release as a team would, and writes its database, answers, exports and API description to fixtures/VERSION.

Run it in a checkout of the release, whose code it imports. 0.1.0 is commit 1c95f43, and 0.4.0 is f537907.

    .venv/bin/python path/to/make_fixtures.py
"""

import json
import os
import sys
import tempfile
import time
from contextlib import redirect_stdout
from datetime import UTC, datetime, timedelta
from pathlib import Path
from uuid import UUID

import django
import time_machine
import yaml

SECRET_KEY, PASSWORD = "the secret of the released install", "a password for tests"
UPGRADED_AT = datetime(2026, 1, 9, 10, 30, 0, 123456, tzinfo=UTC)

os.environ.update(DJANGO_SETTINGS_MODULE="hintsite.settings", DATABASE_URL="", SECRET_KEY=SECRET_KEY, TIME_ZONE="UTC")
os.environ.update(HINTSITE_DATA_DIR=(data_folder := tempfile.TemporaryDirectory()).name, ALLOWED_HOSTS="testserver")
sys.path[0] = str(Path.cwd())
django.setup()

from django.apps import apps  # noqa: E402
from django.contrib.auth.models import Group, User  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.db import connection  # noqa: E402
from django.db.migrations.recorder import MigrationRecorder  # noqa: E402
from django.forms import model_to_dict  # noqa: E402
from django.test import Client  # noqa: E402

from capabilities.models import Hint  # noqa: E402
from hintsite import __version__  # noqa: E402
from hintsite.core.models import ApiKey, Milestone, Rules  # noqa: E402
from preferences.models import Category, CategoryKey, Cue  # noqa: E402

FIXTURES = Path(__file__).parent / "fixtures" / __version__


class Staff(Client):
    def submit(self, row, page="change", **changes):
        """As a browser does: every field, no box that is not ticked, and CRLF between lines."""
        fields = {name: value for name, value in (model_to_dict(row) | changes).items() if value is not False}
        form = {name: str(value).replace("\n", "\r\n") for name, value in fields.items() if value is not None}
        path = f"{row.pk}/{page}" if row.pk else "add"
        assert self.post(f"/admin/{row._meta.app_label}/{row._meta.model_name}/{path}/", form).status_code == 302


class ChatServer(Client):
    def call(self, path, **body):
        method, path = path.split()
        response = self.generic(method, f"/api/v1/{path}", json.dumps(body) if body else "", "application/json")
        assert response.status_code == 200, response.content
        return {"method": method, "path": path, "body": body, "answer": response.json()}

    def turn(self, user_id, message, **fields):
        return self.call("POST turns", user_id=user_id, message=message, **fields)

    def report(self, user_id, type, **fields):
        return self.call("POST hints/events", user_id=user_id, type=type, **fields)


def tune(staff):
    trips = Hint.objects.get(slug="trip_planner")
    staff.submit(trips, text="want a hand with that trip?", cooldown_days=10)
    staff.submit(Hint.objects.get(slug="calendar_connect"))  # Saved without a change.
    staff.submit(Hint.objects.get(slug="gmail_connect"), "delete", post="yes")
    staff.submit(Hint(), slug="recipes", name="Recipes", text="i know some recipes", triggers=r"\brecipes?\b")
    staff.submit(Hint.objects.get(slug="reminders"), "delete", post="yes")
    staff.submit(Hint(), slug="reminders", name="Our reminders", text="i can nudge u", triggers=r"\bnudge me\b")
    with connection.cursor() as cursor:
        cursor.execute("UPDATE capabilities_hint SET text = 'i can split that' WHERE slug = 'bill_split'")

    rules = Rules.objects.get()
    staff.submit(rules, lifetime_cap=5, opt_out_phrases=f"{rules.opt_out_phrases}\nzip it")

    staff.submit(Cue.objects.get(name="love"), confidence=0.95)
    staff.submit(Cue.objects.get(name="hate"), name="loathing")
    staff.submit(Cue.objects.get(name="usually"), "delete", post="yes")
    staff.submit(Cue(), name="ours", patterns="i am potty for")
    staff.submit(Category.objects.get(slug="travel.hotels"), slug="travel.stays")
    tea = CategoryKey.objects.get(name="tea")
    staff.submit(tea, vocabulary=f"{tea.vocabulary}\nzorblat")
    staff.submit(CategoryKey.objects.get(name="time_preference"), "delete", post="yes")


def first_day(chat):
    chat.turn("ana", "planning a vacation to italy")
    chat.report("ana", "used", capability="trip_planner")
    chat.turn("ben", "planning a vacation to italy")
    chat.turn("ben", "can we split the bill")
    chat.report("ben", "complained", capability="bill_split")
    chat.turn("cy", "no more tips")
    chat.turn("cy", "stop asking")

    for message in ("I always book aisle seats", "yes", "I always book window seats", "replace", "I love jazz", "no"):
        chat.turn("dee", message)
    hotels = {"primary_chain": "Marriott", "nights_a_year": 40}
    chat.call("POST preferences/import?user_id=dee", preferences={"travel": {"hotels": hotels}}, crm={"tier": 3})
    chain = chat.call("GET preferences?user_id=dee&category=travel.hotels")["answer"]["results"][0]
    chat.call(f"PATCH preferences/{chain['id']}", user_id="dee", value="Hyatt")


def use_what_0_4_0_added(staff, chat, clock):
    """Returns a key that has only the chat scope."""

    def talk(user_id, *messages):
        for message in messages:
            chat.turn(user_id, message)
            clock.shift(timedelta(seconds=5))

    tides = {"slug": "tides", "name": "Tides", "text": "i know the tides", "keywords": "tide"}
    staff.submit(Hint(), **tides, variants_b="want the tide table?", audience_attribute="plan", audience_values="pro")
    staff.submit(apps.get_model("preferences.VoiceLine").objects.get(name="declined"), text="ok, i won't")
    time.sleep(2)  # Until the edits are live.
    for number in range(4):
        assert chat.turn(f"sailor{number}", "when is high tide", attributes={"plan": "pro"})["answer"]["hint"]

    talk("jo", "I'm allergic to peanuts", "yes", "keep your answers short", "yes")
    talk("jo", "I don't drink coffee until March", "yes", "I always drink green tea", "yes")
    chat.call("POST preferences/recall", user_id="jo", message="what should I drink?")
    for value in ("C++", ".NET", "Delta Airlines"):
        (proposal,) = chat.call("POST proposals", user_id="kim", value=value, polarity="like")["answer"]["proposals"]
        chat.call(f"POST proposals/{proposal['id']}/decline", user_id="kim")
    talk("lee", "I always book aisle seats", "yes")
    talk("max", "I love sushi", "yes")
    hidden = ["oolong\U000e0068\U000e0069", "oolong", "\u202emate"]
    chat.call("POST preferences/import?user_id=ned", preferences={"drinks": {"teas": hidden}})

    staff.submit(Category.objects.get(slug="personal.food"), slug="personal.meals")
    staff.submit(Cue.objects.get(name="never"), name="not ever")
    return ApiKey(name="chat only", scopes=["chat"], rate=500).issue()


def leave_what_0_4_0_added(chat):
    """Leaves two more kinds of question open, writes the exports, and returns more reads."""
    assert chat.turn("lee", "I always book window seats")["answer"]["asks"]
    assert chat.turn("max", "forget sushi")["answer"]["asks"]
    for name, *command in [("config.json", "export_config"), ("preferences.json", "export_preferences", "jo")]:
        with (FIXTURES / name).open("w", encoding="utf-8") as file, redirect_stdout(file):
            call_command(*command)
    paths = ["preferences?user_id=jo", "preferences/export?user_id=jo", "proposals?user_id=lee"]
    return {path: chat.call(f"GET {path}") for path in paths}


def last_minute(chat):
    """The calls whose retries arrive after the upgrade."""
    chat.turn("gus", "I love jazz", message_id="m1")
    chat.turn("ida", "ok", message_id="m1")  # All that she has ever said.
    return {
        "hint": chat.turn("eve", "can we split the bill", message_id="m1"),
        "hint check": chat.call("POST hints/check", user_id="eve", message="got any recipes", message_id="m2"),
        "event": chat.report("eve", "dismissed", capability="recipes", event_id="e1"),
        "detect": chat.call("POST preferences/detect", user_id="fay", message="I love sushi", message_id="m1"),
        "yes": chat.turn("gus", "yes", message_id="m2"),
        "stray ok": chat.turn("hal", "ok", message_id="m1"),
        "open question": chat.turn("hal", "I always drink green tea", message_id="m2"),
    }


def look_around(chat):
    users = ("ana", "ben", "cy", "dee", "eve", "fay", "gus", "hal")
    paths = ["metrics", "preferences?user_id=dee", "preferences/export?user_id=dee", "proposals?user_id=fay"]
    return {path: chat.call(f"GET {path}") for path in [*paths, *(f"user-data?user_id={user}" for user in users)]}


def live(clock):
    call_command("migrate", verbosity=0)
    Milestone.objects.create(name="first run")
    User.objects.create_superuser("admin", password=PASSWORD)
    User.objects.create_user("editor", password=PASSWORD, is_staff=True).groups.add(
        Group.objects.get(name="Hint editors")
    )
    key, revoked_key = ApiKey(name="chat").issue(), ApiKey(name="old", revoked_at=datetime.now(UTC)).issue()
    staff, chat = Staff(), ChatServer(headers={"Authorization": f"Bearer {key}"})
    staff.post("/admin/login/", {"username": "admin", "password": PASSWORD})
    clock.shift(timedelta(hours=1))
    tune(staff)
    time.sleep(2)  # Until the edits are live.
    first_day(chat)
    is_first_release = __version__ == "0.1.0"
    scoped_key = None if is_first_release else use_what_0_4_0_added(staff, chat, clock)
    clock.move_to(UPGRADED_AT)
    more_reads = {} if is_first_release else leave_what_0_4_0_added(chat)
    return {
        "now": datetime.now(UTC),
        "secret_key": SECRET_KEY,
        "password": PASSWORD,
        "session": staff.cookies["sessionid"].value,
        "key": key,
        "revoked_key": revoked_key,
        "scoped_key": scoped_key,
        "retries": last_minute(chat),
        "reads": look_around(chat) | more_reads,
    }


def database():
    models = apps.get_models(include_auto_created=True)
    return {
        "migrations": [list(name) for name in MigrationRecorder(connection).applied_migrations()],
        "rows": {model._meta.label_lower: list(model.objects.order_by("pk").values()) for model in models},
    }


def without_prose(node):
    return {
        name: value
        for name, value in node.items()
        if name not in ("example", "examples") and not (name in ("description", "summary") and isinstance(value, str))
    }


class Dumper(yaml.SafeDumper):
    """Writes a long text once, however many rows of history repeat it."""

    def ignore_aliases(self, data):
        return not (isinstance(data, str) and len(data) > 200)

    def represent_data(self, data):
        return super().represent_data(sys.intern(str(data)) if isinstance(data, str | UUID) else data)


def write(name, data):
    text = yaml.dump(data, Dumper=Dumper, default_flow_style=None, sort_keys=False, allow_unicode=True, width=10**6)
    (FIXTURES / f"{name}.yaml").write_text(f"# Written by make_fixtures.py. Do not edit.\n{text}", encoding="utf-8")


FIXTURES.mkdir(parents=True, exist_ok=True)
with time_machine.travel(UPGRADED_AT - timedelta(days=2, hours=1), tick=False) as traveller:
    write("calls", live(traveller))
write("database", database())
write("openapi", json.loads(Client().get("/api/schema/").content, object_hook=without_prose))
