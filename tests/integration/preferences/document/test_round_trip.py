"""Any export of one user imports again."""

import json
from datetime import UTC, datetime

import pytest
from django.db import transaction
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hintsite.core.models import ChatUser
from hintsite.files import MAX_FILE_BYTES
from preferences.document.holdings import Holdings
from preferences.document.importing import import_file
from preferences.document.parser import MAX_PREFERENCES, parse_file
from preferences.document.writer import as_file, export_document
from preferences.models import Preference
from tests.support.files import one_group, run

# Few names, so that keys, categories and kept fields often want the same one.
NAMES = [
    "travel",
    "airlines",
    "seat_preference",
    "avoided",
    "research_domains",
    "context_keys",
    "allergies",
    "東京 1-b",
]
ODD_NAMES = ["avoid", "details", "details (exported)", "travel (imported)", "a.b", ""]
texts = st.sampled_from(["aisle", "Aisle ", "a\r\n```", "🏨\u2028", "é" * 200])
leaves = texts | st.sampled_from([None, True, 0, 1.5, 10**30, "", " ", "a\0b", "x" * 201, {}])
fields = st.recursive(
    leaves | st.lists(leaves, max_size=3),
    lambda inner: st.dictionaries(st.sampled_from(NAMES + ODD_NAMES), inner, max_size=3),
    max_leaves=8,
)
groups = st.dictionaries(st.sampled_from(NAMES + ODD_NAMES), fields, min_size=1, max_size=4)
files = st.fixed_dictionaries(
    {"preferences": st.dictionaries(st.sampled_from(NAMES), groups | fields, max_size=3)}, optional={"owner": fields}
)
confirmed = st.fixed_dictionaries(
    {
        "category": st.lists(st.sampled_from(NAMES), min_size=1, max_size=2).map(".".join),
        "key": st.sampled_from(NAMES),
        "value": texts,
        "polarity": st.sampled_from(["like", "avoid"]),
        "qualifier": st.sampled_from(["", "mornings"]),
    }
)
details = st.fixed_dictionaries(
    {
        "kind": st.sampled_from(["taste", "need", "style"]),
        "note": st.sampled_from(["", "allergy"]),
        "ends_at": st.sampled_from([None, datetime(2026, 3, 1, tzinfo=UTC)]),
    }
)


def imported(user, document):
    return import_file(user.key, parse_file(as_file(document), timezone.now()))


def contents(user):
    return sorted(
        json.dumps([preference.content(), preference.sources], default=str) for preference in user.preferences.all()
    )


@settings(derandomize=True, database=None, deadline=None, max_examples=150, suppress_health_check=list(HealthCheck))
@given(st.lists(files, max_size=3), st.lists(st.tuples(confirmed, details), max_size=4))
def test_whatever_was_imported_and_confirmed_comes_through_an_export_whole(db, clock, documents, statements):
    with transaction.atomic():
        user, copy = (ChatUser.objects.create(external_id=name) for name in ("original", "copy"))
        for document in documents:
            imported(user, document)
        facts = {"confidence": 0.8, "cue": "like", "created_at": timezone.now(), "updated_at": timezone.now()}
        for statement, detail in statements:
            Preference.objects.get_or_create(user=user, **statement, defaults=facts | detail)
        export = export_document(Holdings.of(user.key))
        assert imported(copy, export).clashes == []
        assert (contents(copy), export_document(Holdings.of(copy.key))) == (contents(user), export)
        again = imported(user, export)
        assert (again.imported, again.clashes, export_document(Holdings.of(user.key))) == (0, [], export)
        transaction.set_rollback(True)


def test_a_user_with_more_than_any_one_file_may_hold_imports_again(chat, clock, tmp_path):
    for part in "ab":
        values = [f"{part}{number} {'東' * 170}" for number in range(MAX_PREFERENCES // 2 + 1)]
        sources = [f"{part}{number}" for number in range(600)]
        chat.import_file({"preferences": {part: {"things": values, "details": "its own"}}})
        chat.import_file(one_group(**{part: part}, learned_from=sources))
    export = chat.export()
    compact = json.dumps(export, ensure_ascii=False).encode()
    assert len(compact) > MAX_FILE_BYTES
    assert chat.as_user("by_api").import_file(compact).imported == MAX_PREFERENCES + 4
    (path := tmp_path / "preferences.json").write_bytes(as_file(export))
    assert run("import_preferences", "by_command", path)["imported"] == MAX_PREFERENCES + 4
    assert chat.as_user("by_api").export() == export == chat.as_user("by_command").export()


@pytest.mark.parametrize("name", ["confidence", "learned_from", "last_updated"])
def test_a_kept_field_named_like_a_fact_of_the_group_is_not_overwritten(chat, name):
    chat.import_file(one_group(**{name: "its own"}))
    chat.save("I prefer Hyatt")
    assert chat.export().preferences.travel.hotels[f"{name} (imported)"] == "its own"
    assert chat.as_user("copy").import_file(chat.export()).imported == 1
