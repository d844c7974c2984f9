"""Names that differ only in their marks are different things."""

from itertools import permutations

import pytest

LANGUAGES = ["C", "C++", "C#", ".NET"]
PAIRS = [*permutations(LANGUAGES, 2), (".NET", "NET"), ("F#", "F"), ("Notepad++", "Notepad")]


@pytest.mark.parametrize(("saved", "other"), PAIRS)
def test_disliking_or_forgetting_one_leaves_the_other(chat, saved, other):
    assert chat.save(f"I love {saved}").value == saved
    (dislike,) = chat.send("post", "proposals", value=other, polarity="avoid").proposals
    assert dislike.conflicts == []
    assert not chat.turn(f"forget {other}").asks
    assert not chat.turn(f"forget what I said about {other}").asks
    group = {"personal": {"other": {"avoid": [other]}}}
    assert chat.import_file({"preferences": group}).clashes == []


@pytest.mark.parametrize("name", LANGUAGES)
def test_each_is_still_itself(chat, name):
    chat.save(f"I love {name}")
    assert [conflict.value for conflict in chat.detect(f"I hate {name.lower()}")[0].conflicts] == [name]
    assert name in chat.turn(f"forget {name}").bubbles[0]


@pytest.mark.parametrize(("declined", "other"), list(permutations(LANGUAGES, 2)))
def test_declining_one_leaves_the_others_open(chat, declined, other):
    chat.decline(*chat.detect(f"I love {declined}"))
    assert chat.detect(f"I love {declined}") == []
    assert [proposal.value for proposal in chat.detect(f"I love {other}")] == [other]
