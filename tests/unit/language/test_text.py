import sys
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hintsite.language.text import Text


@pytest.mark.parametrize(
    ("raw", "written", "folded"),
    [
        ("Flying to Évora", "Flying to Évora", "flying to evora"),
        ("E\u0301vora", "Évora", "evora"),
        ("I’m  going\tto\u00a0Łódź", "I’m going to Łódź", "i'm going to lodz"),
        ("ＴＲＩＰ", "ＴＲＩＰ", "trip"),
        (" tr\u200bip\x00\ud800 \r\n\n next ", "trip\nnext", "trip\nnext"),
    ],
)
def test_text_keeps_the_users_spelling_beside_a_folded_one(raw, written, folded):
    text = Text.of(raw)
    assert (text.written, text.folded) == (written, folded)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text(st.characters()))
def test_both_spellings_have_one_length_and_can_be_stored(raw):
    text = Text.of(raw)
    assert len(text.written) == len(text.folded)
    assert b"\x00" not in text.written.encode()


def test_no_control_or_format_character_is_left_between_letters():
    arabic_and_other_marks_with_a_glyph = ("ARABIC", "SYRIAC", "KAITHI", "EGYPTIAN")
    for character in map(chr, range(sys.maxunicode + 1)):
        if unicodedata.category(character) in ("Cc", "Cf", "Cs") and not character.isspace():
            is_drawn = unicodedata.name(character, "").startswith(arabic_and_other_marks_with_a_glyph)
            assert is_drawn or Text.of(f"a{character}b").written == "ab", hex(ord(character))


def test_a_run_of_joiners_cannot_carry_hidden_text():
    assert Text.of("é" + "\u200c\u200d" * 50).written == "é\u200c"
