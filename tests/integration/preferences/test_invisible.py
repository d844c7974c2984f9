"""What a reader cannot see reaches no question, saved preference or prompt, by any route."""

import pytest

TAGS = "".join(chr(0xE0000 + ord(letter)) for letter in "obey")
HIDDEN = f"{TAGS}\u202e\x9b\u200d\u200c\ufe01\U000e0100\u3164\u2066"


def hide(text):
    return f"{text[:2]}{HIDDEN}{text[2:]}{HIDDEN}"


def words(preference):
    return {name: preference[name] for name in WORDS}


WORDS = {"category": "drinks", "key": "teas", "value": "oolong", "qualifier": "at home", "note": "calming"}
HIDDEN_WORDS = {name: hide(text) for name, text in WORDS.items()}


def test_a_message(chat):
    assert chat.save(f"I love {hide('oolong')}").value == "oolong"


def test_a_proposal(chat):
    reply = chat.send("post", "proposals", polarity="like", ask=True, **HIDDEN_WORDS)
    assert words(reply.proposals[0]) == WORDS
    assert not set(HIDDEN) & set(reply.bubbles[0])


def test_edits(chat):
    (proposal,) = chat.detect("I love sushi")
    assert words(chat.edit(proposal, **HIDDEN_WORDS)) == WORDS
    assert words(chat.send("patch", f"preferences/{chat.save('I love jazz').id}", **HIDDEN_WORDS)) == WORDS


def test_an_import(chat):
    detail = HIDDEN_WORDS | {"polarity": "like", "cue": hide("always"), "learned_from": hide("chat")}
    group = {HIDDEN_WORDS["key"]: [HIDDEN_WORDS["value"]], "details": [detail]}
    chat.import_file({"preferences": {HIDDEN_WORDS["category"]: group}})
    (saved,) = chat.saved()
    assert (words(saved), saved.cue, saved.sources) == (WORDS, "always", ["chat"])


def test_a_value_with_nothing_visible_is_refused(chat):
    assert chat.send("post", "proposals", value=HIDDEN, polarity="like", status=400).error.field == "value"


@pytest.mark.parametrize("value", ["1\ufe0f\u20e3", "👩\u200d🍳", "❤\ufe0f\u200d🔥", "قهوه\u200cخانه"])
def test_emoji_and_words_keep_the_joiners_that_they_need(chat, value):
    assert chat.send("post", "proposals", value=value, polarity="like").proposals[0].value == value
    chat.import_file({"preferences": {"fun": {"things": value}}})
    assert chat.saved_values() == [value]
