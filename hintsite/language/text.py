"""A message's text, normalised once for everything that reads it."""

import re
import unicodedata
from itertools import chain

from hintsite.language import encoder
from hintsite.language.embeddings import Vector
from hintsite.language.sentences import Sentence, sentences_of

OPENING_CHARACTERS = 600

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]")
_ACCENT_RUN = re.compile("[^\u0300-\u036f]?[\u0300-\u036f]+")
_ODD_SPACE = re.compile(r"\s{2,}|[^\S \n]")
_FOLDED_BLOCKS = (range(0x41, 0x3000), range(0xFF00, 0xFFF0), range(0x1D400, 0x1D800))
_LOOKALIKES = {"'": "‘’‚‛ʼ´′", '"': "“”„‟", "-": "‐‑‒–—−", ".": "…", "o": "øØ", "l": "łŁ", "d": "đĐ", "i": "ı"}  # noqa: RUF001


def _plain_letter(character: str) -> str:
    bare = "".join(part for part in unicodedata.normalize("NFKD", character) if not unicodedata.combining(part))
    lower = bare.lower()
    return lower if len(lower) == 1 and not lower.isspace() else character


_FOLD = {code: plain for code in chain(*_FOLDED_BLOCKS) if (plain := _plain_letter(chr(code))) != chr(code)}
_FOLD |= {ord(variant): plain for plain, variants in _LOOKALIKES.items() for variant in variants}


def fold(text: str) -> str:
    """Lower-case, without accents or curly quotes, one character for each character."""
    return text.lower() if text.isascii() else text.translate(_FOLD)


def tidy(text: str) -> str:
    """Drop what a reader cannot see, and reduce each run of white space to a space or a line break."""
    text = _INVISIBLE.sub("", text)
    if not text.isascii():
        # Composing a long run of accents takes quadratic time, so a letter keeps three.
        text = _ACCENT_RUN.sub(lambda run: unicodedata.normalize("NFC", run[0][:4]), text)
    return _ODD_SPACE.sub(lambda run: "\n" if "\n" in run[0] else " ", text).strip()


class Text:
    """Two spellings of equal length: a span found in `folded` gives the user's own words in `written`."""

    def __init__(self, written: str, folded: str) -> None:
        self.written, self.folded = written, folded
        self._opening: list[Sentence] | None = None
        self._encoding: encoder.Encoding | None = None

    @classmethod
    def of(cls, raw: str) -> "Text":
        written = tidy(raw)
        return cls(written, fold(written))

    @property
    def opening(self) -> list[Sentence]:
        """The first sentences, read once for the topic and distress checks."""
        if self._opening is None:
            self._opening = sentences_of(self.folded[:OPENING_CHARACTERS])
        return self._opening

    @property
    def encoding(self) -> encoder.Encoding | None:
        """Made once, and only if asked for: it costs more than the rest of a request. None without the model."""
        if self._encoding is None and (model := encoder.current()):
            self._encoding = model.encode(self.written)
        return self._encoding

    @property
    def meaning(self) -> Vector | None:
        return self.encoding.meaning if self.encoding else None
