"""The user's own page, through its link and its forms."""

import html
import json
import re
from urllib.parse import urlsplit

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from hintsite.language import packs
from hintsite.privacy.retention import sweep
from preferences.models import MemoryLink
from tests.support.database import tables_holding

TRIP = "planning a vacation to italy"
PEANUTS = {"value": "peanuts", "polarity": "avoid", "kind": "need", "note": "allergy"}


class Page:
    """A browser with no key and no cookies."""

    def __init__(self, chat, **fields):
        self.link = chat.send("post", "memory-links", **fields)
        self.path, self.browser = urlsplit(self.link.url).path, Client(enforce_csrf_checks=True)

    def get(self, **options):
        return self.browser.get(self.path, **options)

    def post(self, action, **form):
        return self.browser.post(self.path, {"action": action, **form})

    @property
    def seals(self):
        return list(dict.fromkeys(re.findall(r'name="seal" value="(.+?)"', self.get().text)))


def words(response):
    return " ".join(html.unescape(strip_tags(response.text.partition("<main>")[2])).split())


def save(chat, **fields):
    return chat.confirm(chat.propose(**fields)).preference


def test_it_lists_each_kind_in_plain_words_and_for_one_user(chat):
    chat = chat.as_user("ana@example.com")
    save(chat, **PEANUTS)
    save(chat, value="short answers", kind="style")
    save(chat, value="aisle seats", qualifier="<b>long</b> flights")
    save(chat.as_user("ben"), value="oysters")
    page = Page(chat)
    shown = words(response := page.get())
    assert re.search("Allergies.*peanuts You avoid this · allergy.*How to.*short answers.*Likes.*aisle", shown)
    assert "aisle seats, <b>long</b> flights" in shown
    assert not re.search(r"oysters|travel\.|personal\.|onfidence|<script|<b>", response.text)
    assert "ana" not in page.link.url


def test_a_get_writes_nothing_and_nothing_may_keep_the_link(chat):
    preference, page = save(chat, **PEANUTS), Page(chat)
    with CaptureQueriesContext(connection) as queries:
        response = page.get(data={"action": "delete", "id": preference.id})
    assert not [query for query in queries if re.match("INSERT|UPDATE|DELETE", query["sql"])]
    for each in (response, page.post("tips", to="off"), page.post("download"), Client().get("/memory/wrong")):
        assert ("no-store" in each["Cache-Control"], each["Referrer-Policy"]) == (True, "no-referrer")
        assert not each.cookies
    assert chat.saved_values() == ["peanuts"]


def test_an_edit_changes_the_next_recall(chat):
    preference = save(chat, **PEANUTS)
    assert Page(chat).post("edit", id=preference.id, value=" walnuts ", qualifier="").status_code == 303
    prompt = chat.send("post", "preferences/recall", message="dinner?").prompt
    assert ('"avoid": "walnuts"' in prompt, "peanuts" in prompt, '"kind": "need"' in prompt) == (True, False, True)


@pytest.mark.parametrize("value", ["", "a" * 201, "4111 1111 1111 1111", "\0"])
def test_a_bad_edit_is_explained_and_changes_nothing(chat, value):
    response = Page(chat).post("edit", id=save(chat, **PEANUTS).id, value=value)
    assert (response.status_code, "I can't save that" in words(response)) == (400, True)
    assert chat.saved_values() == ["peanuts"]


def test_an_edit_that_goes_against_an_allergy_asks_first(chat):
    save(chat, **PEANUTS)
    page, edit = Page(chat), {"id": save(chat, value="cashews").id, "value": "peanuts"}
    assert "Should it replace this? peanuts" in words(page.post("edit", **edit))
    assert sorted(chat.saved_values()) == ["cashews", "peanuts"]
    page.post("edit", **edit, resolution="replace")
    assert [(one.value, one.polarity) for one in chat.saved()] == [("peanuts", "like")]


def test_it_deletes_only_its_own_users(chat):
    own, others, page = save(chat, **PEANUTS), save(chat.as_user("ben"), **PEANUTS), Page(chat)
    assert [page.post("delete", id=id).status_code for id in (others.id, "no id", own.id, own.id)] == [
        400,
        400,
        303,
        400,
    ]
    assert (chat.saved_values(), chat.as_user("ben").saved_values()) == ([], ["peanuts"])


def test_waiting_proposals_are_answered_one_by_one_or_together(chat):
    for value in ("jazz", "sushi", "hiking"):
        chat.propose(value=value)
    first, *others = (page := Page(chat)).seals
    page.post("answer", seal=first, answer="no")
    page.post("answer", seal=others, answer="yes")
    assert (len(chat.saved()), page.seals) == (2, [])


def test_a_yes_counts_only_for_the_proposal_as_it_was_shown(chat):
    proposal, page = chat.propose(value="jazz"), Page(chat)
    seals = page.seals
    chat.edit(proposal, value="opera")
    assert "has changed in the meantime" in words(page.post("answer", seal=seals, answer="yes"))
    assert chat.saved() == []


def test_a_plain_yes_never_gives_up_an_allergy(chat):
    save(chat, **PEANUTS)
    chat.propose(value="peanuts")
    page = Page(chat)
    assert page.post("answer", seal=page.seals, answer="yes").status_code == 400
    assert [one.kind for one in chat.saved()] == ["need"]


def test_tips_and_questions_are_switched_off_and_on(chat):
    page = Page(chat)
    for action in ("tips", "questions"):
        page.post(action, to="off")
    assert page.get().text.count('aria-checked="false" name') == 2
    assert (chat.turn(TRIP).reason, chat.turn("I always drink green tea").why_not) == ("opted_out", "questions_off")
    for action in ("tips", "questions"):
        page.post(action, to="on")
    assert (chat.turn(TRIP).reason, chat.turn("I always drink green tea").asks) == ("shown", True)


def test_the_download_is_the_users_data(chat):
    save(chat, **PEANUTS)
    response = Page(chat).post("download")
    assert response["Content-Disposition"].startswith("attachment")
    download, data = json.loads(response.content), chat.send("get", "user-data")
    assert (download.keys(), download["preferences"]) == (data.keys(), data["preferences"])


@pytest.mark.parametrize("by_page", [True, False])
def test_erasure_leaves_nothing_and_ends_every_link(chat, by_page):
    chat = chat.as_user("the-one-who-leaves")
    save(chat, value="Wumbleton hotels")
    page, other = Page(chat), Page(chat)
    if by_page:
        assert "Everything is erased" in words(page.post("erase"))
    else:
        chat.send("delete", "user-data")
    assert [page.get().status_code, other.post("tips", to="off").status_code] == [404, 404]
    assert tables_holding("Wumbleton") == tables_holding("the-one-who-leaves") == []


def test_an_expired_or_altered_link_gets_a_friendly_page(chat, clock):
    page = Page(chat)
    assert page.link.expires_at == "2026-01-09T10:45:00Z"
    altered = [Client().get(path) for path in (page.path[:-1], f"{page.path}0", "/memory/", "/memory/é%00")]
    clock.advance(minutes=14)
    assert page.get().status_code == 200
    clock.advance(minutes=1)
    for response in (*altered, page.get(), page.post("erase")):
        assert (response.status_code, "Ask in the chat for a new one" in words(response)) == (404, True)
    sweep(MemoryLink.objects.get().expires_at)
    assert not MemoryLink.objects.exists()


@pytest.mark.parametrize("language", sorted(packs.TRANSLATED))
def test_it_is_in_the_users_language(chat, language):
    def texts(table):
        return [text for value in table.values() for text in (texts(value) if isinstance(value, dict) else [value])]

    own, english = packs.read(language, "page"), packs.read("en", "page")
    assert len(texts(own)) == len(texts(english))
    save(chat, **PEANUTS)
    for response in (Page(chat, locale=f"{language}-XX").get(), Page(chat).get(headers={"Accept-Language": language})):
        assert f'<html lang="{language}">' in response.text
        assert own["heading"]["need"] in words(response)
        assert [text for text in [*texts(english), "allergy", "Forget", "Edit:"] if text in words(response)] == []


def test_the_list_offers_a_link_only_with_a_public_url(chat, settings):
    save(chat, **PEANUTS)
    assert "/memory/" not in str(chat.turn("what do you remember about me?").bubbles)
    settings.HINTSITE_PUBLIC_URL = "https://hints.example.com"
    assert "/memory/" not in str(chat.turn("what do you remember about me?", is_group=True).bubbles)
    turn = chat.turn("what do you remember about me?", message_id="m1")
    [path] = re.findall(r"https://hints.example.com(/memory/\w+)$", turn.bubbles[-1])
    assert "peanuts" in Client().get(path).text
    assert chat.turn("what do you remember about me?", message_id="m1").bubbles == turn.bubbles
    assert Page(chat).link.url.startswith("https://hints.example.com/memory/")
    assert path not in str(chat.send("get", "user-data"))


def test_an_edit_to_another_kind_of_thing_takes_its_category_along(chat):
    Page(chat).post("edit", id=save(chat, value="aisle seats").id, value="black coffee")
    assert chat.saved()[0].category == "personal.beverages"


@pytest.mark.parametrize(
    ("before", "value", "after"),
    [
        (("meat", "avoid", "diet"), "vegetarian", ("like", "diet")),
        (("vegetarian", "like", "diet"), "diabetic", ("like", "medical")),
        (("milk", "avoid", "allergy"), "lactose-free milk", ("avoid", "allergy")),
        (("milk", "avoid", "allergy"), "dairy-free", ("like", "allergy")),
        (("keto diet", "avoid", "medical"), "paleo diet", ("avoid", "medical")),
    ],
)
def test_a_need_that_is_edited_keeps_its_sense(chat, before, value, after):
    need = save(chat, kind="need", **dict(zip(("value", "polarity", "note"), before, strict=True)))
    Page(chat).post("edit", id=need.id, value=value)
    assert [(one.value, one.polarity, one.note) for one in chat.saved()] == [(value, *after)]


def test_a_need_can_be_marked_as_avoided(chat):
    need, page = save(chat, value="vegetarian"), Page(chat)
    assert '<input type="checkbox" name="polarity" value="avoid">' in page.get().text
    page.post("edit", id=need.id, value="meat", polarity=["like", "avoid"])
    assert [(one.value, one.polarity, one.note) for one in chat.saved()] == [("meat", "avoid", "diet")]


def test_a_style_can_be_turned_round(chat):
    save(chat, value="emojis", polarity="avoid", kind="style")
    assert 'name="polarity" value="like"' in Page(chat).get().text


@pytest.mark.parametrize(
    ("form", "end"),
    [
        ({"last_day": "2026-01-15"}, "2026-01-16T02:00:00Z"),
        ({"last_day": "2026-02-01"}, "2026-02-02T07:59:59Z"),
        ({"last_day": ""}, None),
        ({"last_day": "2026-01-15", "qualifier": "until March"}, "2026-03-01T08:00:00Z"),
        *(({"last_day": bad}, "2026-01-16T02:00:00Z") for bad in ("2020-01-01", "soon", "9999-12-31")),
    ],
)
def test_an_end_is_kept_moved_or_removed_in_the_users_zone(chat, clock, form, end):
    need = save(chat, value="vegan", expires_at="2026-01-16T02:00:00Z")
    page = Page(chat, time_zone="America/Los_Angeles")
    assert 'name="last_day" value="2026-01-15"' in page.get().text
    page.post("edit", id=need.id, **form)
    assert [(one.expires_at, one.qualifier) for one in chat.saved()] == [(end, None)]


def test_a_download_and_an_erasure_are_in_the_audit_log(chat, caplog):
    page = Page(chat)
    page.post("download")
    page.post("erase")
    lines = [record.getMessage() for record in caplog.records if record.name == "hintsite.audit"]
    assert lines == [f"action={action} route=memory status=200 key=- name='link'" for action in ("export", "erasure")]
