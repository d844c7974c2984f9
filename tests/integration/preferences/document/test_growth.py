"""Twice the work takes about twice the calls, whatever its shape."""

import cProfile
import json
import pstats
from datetime import UTC, datetime

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hintsite.core.db.snapshot import Snapshot
from hintsite.files import MAX_FILE_BYTES
from preferences.document.index import SavedIndex
from preferences.models import Preference
from preferences.saved.conflicts import contradicts
from preferences.vocabulary import live_reader
from tests.support.files import one_group


def seats(name, size, *, polarity="like", **details):
    """Under a key that takes one value."""
    values = ({"value": name.format(n)} | {key: text.format(n) for key, text in details.items()} for n in range(size))
    described = [{"key": "seat_preference", "polarity": polarity, "details_only": True} | one for one in values]
    return {"preferences": {"travel": {"airlines": {"details": described}}}}


def avoided(name, size, **details):
    return seats(name, size, polarity="avoid", **details)


# Each gives what the user has, and then the file.
SHAPES = {
    "avoided beside liked": lambda n: [seats("row {}", n), avoided("seat {}", n)],
    "liked beside avoided": lambda n: [avoided("seat {}", n), seats("row {}", n)],
    "liked beside allergies": lambda n: [avoided("nut {}", n, note="allergy"), seats("nut bar{}", n)],
    "other occasions": lambda n: [seats("row {}", n, qualifier="a{}"), seats("seat {}", n, qualifier="b{}")],
    "passing beside lasting": lambda n: [seats("row {}", n), seats("seat {}", n, expires_at="2999-01-01")],
    "one thing, many occasions": lambda n: [seats("row", n, qualifier="a{}"), avoided("row", n, qualifier="b{}")],
    "one value, many keys": lambda n: [one_group(**{f"{side}{i}": "yes" for i in range(n)}) for side in "ab"],
    "many categories, again": lambda n: [{"preferences": {f"c{i}": {"k": "v", "n": 1} for i in range(n)}}] * 2,
    "fields under a kept list": lambda n: [
        one_group(avoid=[0] * n),
        one_group(avoid={f"k{i}": 1 for i in range(n)}),
    ],
}


def calls_in(job):
    with cProfile.Profile() as profile:
        job()
    return pstats.Stats(profile).total_calls


@pytest.fixture(autouse=True)
def configuration_read_once(chat, monkeypatch):
    chat.as_user("warm-up").turn("I love sushi")
    monkeypatch.setattr(Snapshot, "max_age", 3600)


@pytest.mark.parametrize("shape", SHAPES)
def test_importing_and_exporting_grow_no_faster_than_the_file(chat, shape):
    def calls(size):
        user = chat.as_user(f"u{size}")
        return calls_in(lambda: [*map(user.import_file, SHAPES[shape](size)), user.export()])

    assert calls(400) < 2.15 * calls(200)


@pytest.mark.parametrize("messages", [["forget everything", "forget"], ["I prefer window seats", "replace"]])
def test_forgetting_and_replacing_grow_no_faster_than_what_goes(chat, messages):
    def calls(size):
        (user := chat.as_user(f"u{size}")).import_file(seats("row {}", size))
        made = calls_in(lambda: list(map(user.turn, messages)))
        assert len(user.saved()) <= 1
        return made

    assert calls(400) < 2.15 * calls(200)


def test_a_large_saved_field_is_not_quoted_for_every_field_that_it_is_in_the_way_of(chat):
    chat.import_file({"preferences": {"travel": "x" * 2**20}})
    report = chat.import_file({"preferences": {"travel": {f"k{n}": 1 for n in range(100)}}})
    assert (len(report.clashes), report.clashes[0].saved, report.clashes[-1].saved) == (100, "x" * 2**20, None)
    assert len(json.dumps(report)) < MAX_FILE_BYTES + 2**21


preferences = st.builds(
    Preference,
    category=st.just("travel.airlines"),
    key=st.just("seat_preference"),
    value=st.sampled_from(["tea", "Teas", "green tea", "tea cake", "tea free", "green tea seats", "seat preference"]),
    polarity=st.sampled_from(["like", "avoid"]),
    qualifier=st.sampled_from(["", "", "mornings", "at night"]),
    kind=st.sampled_from(["taste", "need"]),
    note=st.sampled_from(["", "allergy"]),
    ends_at=st.sampled_from([None, None, datetime(2999, 1, 1, tzinfo=UTC)]),
)


@settings(derandomize=True, database=None, deadline=None, max_examples=500, suppress_health_check=list(HealthCheck))
@given(st.lists(preferences, max_size=4), preferences)
def test_the_index_finds_a_rival_whenever_comparing_every_pair_would(saved, new):
    reader = live_reader.get()
    rivals = list(SavedIndex(saved, [new], reader).rivals_of(new))
    assert bool(rivals) == any(contradicts(new, old, reader, one_value=True) for old in saved)
