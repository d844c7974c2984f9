"""A message's text, normalised once for everything that reads it."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import chain

from hintsite.language import encoder, languages
from hintsite.language.embeddings import Vector
from hintsite.language.model.base import MAX_TOKENS, States
from hintsite.language.model.meaning import Encoding
from hintsite.language.model.passages import OPENING_TOKENS, WHOLE, Passage, combined, passages_of
from hintsite.language.model.reader import Reading, ending_of

OPENING_CHARACTERS = 600

# Controls other than white space, surrogates, and what Unicode lists as Default_Ignorable_Code_Point.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b\u200e\u200f"
    "\u202a-\u202e\u2060-\u206f\u3164\ud800-\udfff\ufe00-\ufe0d\ufeff\uffa0\ufff0-\ufffb"
    "\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
# Emoji, Persian and Indic words need a joiner or a variation selector. Any more of them could carry hidden text.
JOINERS = "\u200c\u200d\ufe0e\ufe0f"
_JOINER_RUN = re.compile(f"(?:(?<=[^\0-\x7f])|(?=\ufe0f\u20e3))(\ufe0f\u200d|[{JOINERS}])[{JOINERS}]*|[{JOINERS}]+")
_ACCENT_RUN = re.compile("[^\u0300-\u036f]?[\u0300-\u036f]+")
# A mention, or the time or sender that a bridge puts in front: "@helperbot", "[Wed 08:15]".
# With a name after it, as in "[10:42] Front desk: hi", it marks a pasted line and stays.
_PREFIX = re.compile(r"(?:(?:@\w{1,40}[,:]?|\[[^\]\n]{0,40}\d[^\]\n]{0,40}\]) ){1,3}(?![\w ]{1,30}: )(?=\S)")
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


def visible(text: str) -> str:
    """The text without the characters that a reader cannot see."""
    text = _INVISIBLE.sub("", text)
    return text if text.isascii() else _JOINER_RUN.sub(r"\1", text)


def tidy(text: str) -> str:
    """Drop what a reader cannot see, and reduce each run of white space to a space or a line break."""
    text = visible(text)
    if not text.isascii():
        # Composing a long run of accents takes quadratic time, so a letter keeps three.
        text = _ACCENT_RUN.sub(lambda run: unicodedata.normalize("NFC", run[0][:4]), text)
    return _ODD_SPACE.sub(lambda run: "\n" if "\n" in run[0] else " ", text).strip()


class Text:
    """Two spellings of equal length: a span found in `folded` gives the user's own words in `written`."""

    def __init__(self, written: str, folded: str) -> None:
        self.written, self.folded = written, folded
        self._encoding: Encoding | None = None
        self._states: States | None = None
        self._meaning: Vector | None = None
        self._guess: languages.Guess | None = None
        self._passages: list[Passage] | None = None
        self._readings: dict[str, Reading] = {}

    @classmethod
    def of(cls, raw: str) -> "Text":
        written = tidy(raw)
        return cls(written, fold(written))

    @classmethod
    def of_examples(cls, examples: Iterable[str]) -> list["Text"]:
        """Staff's examples, whose meanings across languages are kept on disk. Never for a user's message."""
        texts = list(map(cls.of, examples))
        if model := encoder.current():
            meanings = model.encode_examples([text.written for text in texts], across=True)
            for text, meaning in zip(texts, meanings, strict=True):
                text._meaning = meaning
        return texts

    def encoding(self, model: encoder.Encoder) -> Encoding:
        """What it means in English. Made once, and only if asked for: it costs more than the rest of a request."""
        self._encoding = self._encoding or model.encode(self.written)
        return self._encoding

    def meaning_across_languages(self, model: encoder.Encoder) -> Vector:
        """What it means in any language. It is made once, and shares the first layers with the reader."""
        if self._meaning is None:
            self._meaning = model.base.meaning(self._states_by(model))
        return self._meaning

    @property
    def guess(self) -> languages.Guess:
        """What its language is, or could be."""
        if self._guess is None:
            self._guess = languages.guess(self.written, self.passages[0].glance if len(self.written) <= WHOLE else None)
        return self._guess

    @property
    def language(self) -> str | None:
        """Two letters, or None where the text is too short or too mixed to tell."""
        return self.guess.best

    @property
    def passages(self) -> list[Passage]:
        """The parts that the model would read."""
        self._passages = self._passages or passages_of(self.written)
        return self._passages

    @property
    def concerns(self) -> frozenset[str]:
        """What the cheap first stage thinks that the model may find here."""
        return frozenset().union(*(passage.glance.concerns for passage in self.passages))

    def reading(self, previous: str = "") -> Reading:
        """What the model makes of this text after the previous message. It runs once, however many ask."""
        if previous not in self._readings:
            self._readings[previous] = self._read(ending_of(tidy(previous[-WHOLE:])))
        return self._readings[previous]

    def without_prefix(self) -> "Text":
        """The text without a mention or a time stamp in front."""
        found = _PREFIX.match(self.folded)
        return Text(self.written[found.end() :], self.folded[found.end() :]) if found else self

    def _read(self, previous: str) -> Reading:
        if not (model := encoder.current()):
            return Reading()
        if len(self.written) <= WHOLE:
            return model.reader.read(self._states_by(model), model.base.encode(previous) if previous else None)
        encoded = (model.base.encode(one.text, one.max_tokens) for one in self.passages)
        return combined(self.passages, [model.reader.read(states) for states in encoded])

    def _states_by(self, model: encoder.Encoder) -> States:
        max_tokens = MAX_TOKENS if len(self.written) <= WHOLE else OPENING_TOKENS
        self._states = self._states or model.base.encode(self.written, max_tokens)
        return self._states
