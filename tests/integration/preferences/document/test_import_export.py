import json

import pytest
from django.core.management import CommandError

from hintsite.core.models import ChatUser
from hintsite.files import MAX_FILE_BYTES
from preferences.models import KeptFields
from tests.support.database import everything_stored
from tests.support.files import holds, one_group, run

HOTELS = {
    "primary_chain": "Marriott",
    "room_preferences": ["high floors", "away from the elevator"],
    "confidence": 0.8,
    "learned_from": ["explicit:2026-01-09"],
    "last_updated": "2026-01-09T10:30:00Z",
}
AIRLINES = {"seat_preference": "aisle seats", "avoid": {"primary": ["American Airlines"]}, "confidence": 1.0}
FILE = {
    "version": "1.0",
    "last_updated": "2026-01-09T10:30:00Z",
    "preferences": {"travel": {"hotels": HOTELS, "airlines": AIRLINES}},
}
ODD_FILE = {
    "version": "1.0",
    "owner": {"devices": [{"id": 7}], "note": None},
    "preferences": {
        "units": "metric",
        "empty": {},
        "travel": {
            "home_airport": "SEA",
            "hotels": {
                "primary_chain": "Hôtel 東京 🏨",
                "max_price": 219.5,
                "points": 12345678901234567890123,
                "breakfast": True,
                "smoking": False,
                "floor": 0,
                "notes": "n" * 500,
                "nul": "a\0b",
                "mixed": ["quiet", 3],
                "none": [],
                "loyalty": {"tier": {"name": "Gold", "since": 2019}},
                "avoid": {"chains": ["Motel 6"], "floors_below": 3},
                "details": "ask at the desk",
                "a.b": "dotted",
            },
        },
    },
}


def copied(chat):
    other = chat.as_user("copy")
    other.import_file(chat.export())
    return other


def test_a_user_with_nothing_saved_exports_an_empty_file_that_imports(chat):
    assert chat.export() == {"version": "1.0", "last_updated": None, "preferences": {}} == copied(chat).export()


def test_confirmed_preferences_are_exported_in_the_layout_that_readers_expect(chat, clock):
    for statement in ("I prefer Marriott", "I want high floors at hotels", "I always book aisle seats"):
        chat.save(statement)
    chat.save("I never use American Airlines")
    hotels = HOTELS | {"room_preferences": ["high floors"]}
    assert holds(chat.export(), FILE | {"preferences": {"travel": {"hotels": hotels, "airlines": AIRLINES}}})
    assert "primary" not in chat.export().preferences.travel.airlines


def test_a_one_value_key_shows_its_unqualified_value_and_details_hold_the_rest(chat):
    chat.save("I always book aisle seats")
    window = chat.save("I like window seats on short flights")
    airlines = chat.export().preferences.travel.airlines
    assert (airlines.seat_preference, airlines.confidence) == ("aisle seats", 0.8)
    assert [(detail.value, detail.qualifier, detail.confidence) for detail in airlines.details] == [
        ("aisle seats", None, 1.0),
        ("window seats", window.qualifier, 0.8),
    ]


def test_export_import_export_changes_nothing(chat, clock):
    chat.import_file(ODD_FILE)
    for statement in (
        "I always book aisle seats",
        "I prefer window seats",
        "I like aisle seats on short flights",
        "I love olives",
        "I hate olives",
        "I always drink English Breakfast tea in the morning",
        "I never stay at Hyatt on weekends",
    ):
        chat.save(statement, resolution="keep_both")
        clock.advance(days=1)
    copy = copied(chat)
    assert copy.export() == chat.export()
    report = chat.import_file(copy.export())
    assert "owner" in report.pop("not_read")
    assert report == {"imported": 0, "unchanged": 11, "clashes": [], "dry_run": False}


def test_imported_values_become_preferences(chat):
    assert chat.import_file(FILE).imported == 5
    assert [(found.category, found.key, found.polarity, found.value) for found in chat.saved()] == [
        ("travel.hotels", "primary_chain", "like", "Marriott"),
        ("travel.hotels", "room_preferences", "like", "high floors"),
        ("travel.hotels", "room_preferences", "like", "away from the elevator"),
        ("travel.airlines", "seat_preference", "like", "aisle seats"),
        ("travel.airlines", "primary", "avoid", "American Airlines"),
    ]


@pytest.mark.parametrize("document", [FILE, ODD_FILE])
def test_everything_in_a_file_comes_back_out_as_it_went_in(chat, clock, document):
    chat.import_file(document)
    assert holds(chat.export(), document)
    assert chat.import_file(document).clashes == []
    assert copied(chat).export() == chat.export()


@pytest.mark.parametrize(
    ("document", "statement"),
    [
        (one_group(avoid=["in the way"]), "I never stay at Hyatt"),
        (one_group(details="in the way"), "I like Hyatt on weekends"),
        (one_group(primary_chain={"name": "in the way"}), "I prefer Hyatt"),
        ({"preferences": {"travel": "in the way"}}, "I prefer Hyatt"),
        ({"preferences": {"travel": {"hotels": "in the way"}}}, "I prefer Hyatt"),
    ],
)
def test_an_imported_field_in_the_way_of_a_new_preference_is_not_lost(chat, document, statement):
    chat.import_file(document)
    chat.save(statement)
    assert all(words in json.dumps(chat.export()) for words in ("in the way", "Hyatt"))
    assert copied(chat).export() == chat.export()
    assert chat.import_file(document).clashes == []


@pytest.mark.parametrize(
    ("fields", "saved", "not_read"),
    [
        ({"avoid": ["peanuts", "eggs"]}, ["avoid peanuts", "avoid eggs"], []),
        ({"avoid": "peanuts"}, ["avoid peanuts"], []),
        ({"avoid": ["peanuts", None]}, ["avoid peanuts"], ["avoid[1]"]),
        ({"avoid": {"nuts": ["peanuts", 3], "floors": 3}}, ["avoid peanuts"], ["avoid.nuts[1]", "avoid.floors"]),
        ({"allergies": ["peanuts", "shellfish", ""]}, ["avoid peanuts", "avoid shellfish"], ["allergies[2]"]),
        ({"allergies": ["peanuts", {"name": "soy"}, "x" * 201]}, ["avoid peanuts"], ["allergies[1, 2]"]),
        ({"allergies": [" "], "avoid": [], "kid's": "peanuts"}, [], ["allergies", "avoid", "kid's"]),
    ],
)
def test_every_text_is_imported_and_the_rest_is_named_and_kept(chat, clock, fields, saved, not_read):
    report = chat.import_file(one_group(**fields))
    assert [f"{found.polarity} {found.value}" for found in chat.saved()] == saved
    assert report.get("not_read", []) == [f"preferences.travel.hotels.{name}" for name in not_read]
    assert holds(chat.export(), one_group(**fields))
    again = chat.import_file(one_group(**fields))
    assert (again.imported, again.clashes) == (0, [])


def test_the_rest_of_a_list_and_other_fields_join_what_is_already_avoided(chat):
    chat.import_file(one_group(avoid=["peanuts"]))
    assert chat.import_file(one_group(avoid=["eggs", 3])).clashes == []
    assert chat.import_file(one_group(avoid={"floors": 3})).clashes == []
    assert chat.export().preferences.travel.hotels.avoid == {"avoided": ["peanuts", "eggs", 3], "floors": 3}


def test_lists_that_an_earlier_version_only_kept_become_preferences_at_the_next_import(chat):
    fields = {"avoid": ["eggs"], "allergies": ["peanuts", ""]}
    pairs = [[["preferences", "travel", "hotels", name], value] for name, value in fields.items()]
    KeptFields.objects.create(user=ChatUser.objects.create(external_id=chat.user_id), pairs=json.dumps(pairs))
    report = chat.import_file(chat.export())
    assert (report.imported, report.clashes) == (2, [])
    assert holds(chat.export(), one_group(**fields))
    assert "(imported)" not in json.dumps(chat.export())


@pytest.mark.parametrize("document", [b"{}", {"version": "1.0"}, {"preferences": None}, {"preferences": {}}])
def test_a_file_with_nothing_in_it_imports_nothing(chat, document):
    assert chat.import_file(document) == {"imported": 0, "unchanged": 0, "clashes": [], "dry_run": False}


DOMAINS = {"travel": {"context_keys": ["travel.hotels"], "sources": ["hotel forums"]}}


@pytest.mark.parametrize(
    ("document", "path"),
    [
        ({"research_domains": DOMAINS}, "research_domains"),
        ({"research_domains": DOMAINS, "preferences": {}}, "research_domains"),
        ({"preferences": {"research_domains": DOMAINS["travel"]}}, "preferences.research_domains"),
        ({"preferences": {"research_domains": DOMAINS | {"note": "for hotels"}}}, "preferences.research_domains"),
        ({"preferences": {"briefings": DOMAINS}}, "preferences.briefings"),
    ],
)
def test_settings_are_kept_but_are_not_preferences(chat, document, path):
    assert chat.import_file(document).not_read == [path]
    assert chat.saved() == []
    assert holds(chat.export(), document)


def test_the_reply_names_an_encoding_that_is_not_unicode(chat):
    text = json.dumps(one_group(primary_chain="Hôtel"), ensure_ascii=False)
    assert "read as windows-1252" in chat.import_file(text.encode("cp1252")).warning
    assert chat.saved_values() == ["Hôtel"]
    assert "warning" not in chat.import_file(text.encode("utf-16"))


def test_a_value_edited_in_the_file_wins_over_its_old_details(chat):
    chat.save("I prefer Hyatt")
    document = chat.export()
    document.preferences.travel.hotels["primary_chain"] = "Ibis"
    chat.as_user("u2").import_file(document)
    assert chat.as_user("u2").saved_values() == ["Ibis"]


def test_saved_values_win_and_the_reply_lists_the_clashes(chat):
    chat.save("I prefer Hyatt")
    chat.save("I love sushi")
    chat.import_file(one_group(max_price=200))
    document = one_group(primary_chain="Marriott", max_price=300, room_preferences=["high floors"])
    document["preferences"]["personal"] = {"food": {"avoid": {"dishes": ["Sushi"]}}}
    report = chat.import_file(document)
    price, chain, sushi = report.clashes
    assert price == {"path": "preferences.travel.hotels.max_price", "saved": 200, "file": 300}
    assert (chain.saved.value, chain.file.value, sushi.file.polarity) == ("Hyatt", "Marriott", "avoid")
    assert chat.saved_values() == ["Hyatt", "sushi", "high floors"]
    assert chat.export().preferences.travel.hotels.max_price == 200


def test_a_dry_run_previews_and_writes_nothing(chat):
    before = everything_stored()
    preview = chat.import_file(ODD_FILE, dry_run="true")
    assert everything_stored() == before
    assert preview == chat.import_file(ODD_FILE) | {"dry_run": True}


def test_an_imported_line_break_cannot_add_a_line_to_a_bubble(chat):
    chat.import_file(one_group(primary_chain="Ibis\n• Hyatt"))
    assert chat.turn("what do you know about me").bubbles[0].endswith("\n• Ibis • Hyatt (travel.hotels)")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_commands_and_the_routes_agree_however_the_file_is_saved(chat, clock, tmp_path, encoding):
    data = json.dumps(ODD_FILE, indent=2, ensure_ascii=False).replace("\n", "\r\n").encode(encoding)
    (path := tmp_path / "preferences.json").write_bytes(data)
    assert run("import_preferences", "u2", path, "--dry-run")["imported"] == 4
    assert run("import_preferences", "u2", path) == chat.import_file(data)
    assert run("export_preferences", "u2") == chat.export()
    assert holds(chat.export(), ODD_FILE)


def after_a_good_group(**fields):
    return json.dumps({"preferences": {"food": {"dish": "sushi"}, "work": {"tool": "vim", **fields}}}, indent=1)


BAD_FILES = {
    "the file is empty": "",
    "line 1: not valid JSON": json.dumps(FILE)[:-5],
    "must be a JSON object": "[]",
    "needs a preferences object": '{"preferences": []}',
    "line 1: The file needs a preferences": '{"preferences": null, "travel": {"seat": "aisle"}}',
    "Only version 1": '{"version": "2.0", "preferences": {}}',
    "appears twice": '{"preferences": {"a": {"b": "c", "b": "d"}}}',
    "nested more than": '{"preferences": ' + "[" * 100_000,
    "NaN": after_a_good_group(score=float("nan")),
    "line 8: Ensure this value is less than or equal to 1": after_a_good_group(confidence=7),
    "line 8: .*01/02/2026": after_a_good_group(last_updated="01/02/2026"),
    "line 9: This field is required": after_a_good_group(details=[{"polarity": "like"}]),
    "more than 5000 preferences": after_a_good_group(tools=list(map(str, range(5000)))),
    "too long for so many": after_a_good_group(tools=list(map(str, range(1000))), learned_from="x" * 100_000),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause_and_nothing_is_applied(chat, tmp_path, cause):
    (path := tmp_path / "bad.json").write_text(BAD_FILES[cause])
    before = everything_stored()
    error = chat.import_file(path.read_bytes(), status=400).error
    with pytest.raises(CommandError, match=cause) as failure:
        run("import_preferences", "u1", path)
    assert str(failure.value) == f"{error.field}: {error.message}"
    assert everything_stored() == before


def test_a_file_may_have_five_mebibytes_and_no_more(chat, tmp_path):
    largest = json.dumps(FILE).ljust(MAX_FILE_BYTES).encode()
    (path := tmp_path / "large.json").write_bytes(largest + b" ")
    assert "5 MiB" in chat.import_file(path.read_bytes(), status=413).error.message
    with pytest.raises(CommandError, match="larger than the limit"):
        run("import_preferences", "u1", path)
    assert chat.saved() == []
    assert chat.import_file(largest).imported == 5


@pytest.mark.parametrize(
    "value",
    [
        "\x1b[1;31mpine nuts\x1b(B\x1b[0m",
        "\x1b]8;;https://example.com\x1b\\pine nuts\x1b]8;;\a",
        "pine\fnuts\a\x7f\x9b",
    ],
)
def test_control_characters_are_dropped_from_a_preference_and_stay_in_a_kept_field(chat, value):
    described = {"key": "allergies", "value": value, "polarity": "avoid", "qualifier": value, "details_only": True}
    chat.import_file({"notes": value} | one_group(snack=value, blank="\x1b[0m", details=[described]))
    assert [(found.value, found.qualifier) for found in chat.saved()] == [("pine nuts",) * 2, ("pine nuts", None)]
    assert holds(chat.export(), {"notes": value} | one_group(blank="\x1b[0m"))


def test_the_schema_of_a_file_allows_unknown_fields(client):
    schemas = client.get("/api/schema/?format=json").json()["components"]["schemas"]
    assert schemas["PreferencesFile"]["additionalProperties"] is True
