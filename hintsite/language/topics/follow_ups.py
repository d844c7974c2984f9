"""Whether a short message goes on from an earlier one, as "or maybe norway" does after a plan for a trip."""

from collections.abc import Sequence
from functools import cache

from hintsite.language import packs
from hintsite.language.embeddings import Vector
from hintsite.language.encoder import Encoder
from hintsite.language.sentences import shipped_sentences
from hintsite.language.text import Text, fold
from hintsite.language.words import bare_words

_MAX_WORDS, _MAX_CHARACTERS = 10, 80
_MESSAGES_BACK = 2  # The assistant's reply may stand in between.
_EARLIER_CHARACTERS = 300
_ANSWER_WORDS, _AN_ANSWER = 2, 0.5
_CHATTER = ("ok", "great", "thanks", "haha", "wow nice", "that's all", "one moment", "oh no", "hello")
_OF_MEMORY = ("list", "forget", "forget_all")
_CLOSING, _FILLER = ({fold(word) for word in packs.words(kind)} for kind in ("closing", "filler"))


def could_be_one(text: Text) -> bool:
    """Whether it is short, and is no thanks, goodbye, filler, yes or no."""
    words = bare_words(text.folded) if len(text.folded) <= _MAX_CHARACTERS else []
    is_chatter = " ".join(words) in _FILLER or not _CLOSING.isdisjoint(words)
    is_answer = len(words) <= _ANSWER_WORDS and text.passages[0].glance.chances["answer"] >= _AN_ANSWER
    return 0 < len(words) <= _MAX_WORDS and not (is_chatter or is_answer)


def latest_of(recent: Sequence[str]) -> list[str]:
    """The recent messages that it may go on from, the latest first."""
    return [message[:_EARLIER_CHARACTERS] for message in reversed(recent[-_MESSAGES_BACK:])]


def is_about_memory(earlier: Text) -> bool:
    """Whether it asks to list or forget preferences. What goes on from "forget my travel preferences" plans no trip."""
    return "preferences" in earlier.concerns and not earlier.reading().labels.isdisjoint(_OF_MEMORY)


def figures(model: Encoder, text: Text, earlier: Text) -> dict[str, float]:
    """The evidence, beside what the topic's own classifier makes of the message.

    sequel: how near its meaning is to the earlier message's
    words: how many it has, since a whole sentence more often has a subject of its own
    chatter: how near it is to small talk
    ordinary: how near it is to the nearest request about something else
    """
    meaning = text.meaning_across_languages(model)
    return {
        "sequel": float(meaning @ earlier.meaning_across_languages(model)),
        "words": len(bare_words(text.folded)),
        "chatter": float((_meanings(model, _CHATTER) @ meaning).max()),
        "ordinary": float((_meanings(model, shipped_sentences("ordinary")) @ meaning).max()),
    }


@cache
def _meanings(model: Encoder, texts: tuple[str, ...]) -> Vector:
    return model.encode_examples(texts, across=True)
