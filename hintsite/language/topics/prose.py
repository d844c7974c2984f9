"""The part of a message that is worth judging: without code, with slips mended, and no more than can be encoded."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from hintsite.language import encoder
from hintsite.language.embeddings import Vector, unit
from hintsite.language.sentences import total_of
from hintsite.language.text import Text
from hintsite.language.topics.features import Use, opening_words
from hintsite.language.topics.topic import Topic

_COMMAND = r"^(?:\$ |(?:git|npm|npx|pip|yarn|docker|kubectl|sudo|grep|mkdir) (?!is|was|keeps)|select \* from )"
_MAY_HOLD_CODE = re.compile(rf"[`~/\\_]|\w\.\w|{_COMMAND}", re.MULTILINE)
_EXTENSIONS = (
    "py|[cm]?js|[jt]sx|ts|rb|go|rs|java|kt|swift|cs|cpp|php|sh|sql|s?css|html?|vue|json|ya?ml|toml|xml|md|lock"
)
_FENCED = re.compile(rf"(?s)```.*?(?:```|\Z)|^~~~.*?(?:~~~|\Z)|`[^`\n]{{1,200}}`(?!\w)|{_COMMAND}[^\n]*", re.MULTILINE)
_CODE_WORD = re.compile(
    rf"""://|^www\. | \w\.(?:{_EXTENSIONS})\b | [a-z]_[a-z] | \w\.\w{{1,40}}\(  # links, files, names, calls
    | ^\W?[.~]{{0,2}}/\w{{1,40}}/ | \w\\\w | \w/\w{{1,40}}-\w{{1,40}}-\w  # paths and branches, but not "flights/hotels"
    | ^(?:src|lib|app|tests?|origin|feat|feature|fix|bugfix|hotfix|release|chore)/\w""",
    re.VERBOSE,
)
_WORD = re.compile(r"\b[a-z]{4,20}\b")
_LONG = 7  # Letters. In a shorter word, only a swap is sure enough.
_MAX_SLIPS = 20
_WHOLE = 300  # Characters. In a longer message, only a trigger's own sentence is encoded.
_MAX_ENCODINGS = 3
_SELF_CONTAINED = 4  # Words


def without_code(text: Text) -> Text:
    """With code, paths and links blanked, and all else in its place. The same object if there are none."""
    if not _MAY_HOLD_CODE.search(text.folded):
        return text
    folded = _FENCED.sub(lambda code: " " * len(code[0]), text.folded)
    folded = re.sub(r"\S+", lambda word: " " * len(word[0]) if _CODE_WORD.search(word[0]) else word[0], folded)
    if folded == text.folded:
        return text
    return Text("".join(" " if kept == " " else own for own, kept in zip(text.written, folded, strict=True)), folded)


class Speller:
    """Mends a word that is no common one, and is one slip away from one of these: "vaccation"."""

    def __init__(self, words: Iterable[str], *, is_meant: Callable[[str], object]) -> None:
        self._is_meant = is_meant
        self._known = {word for word in words if _WORD.fullmatch(word)}
        self._by_slip = {slip: word for word in sorted(self._known) for slip in _slips(word)}
        self._mend = lru_cache(maxsize=8192)(self._mended)

    def respell(self, text: Text) -> Text:
        slips = [found for found in _WORD.finditer(text.folded) if self._mend(found[0]) != found[0]]
        written = text.written
        for found in reversed(slips[:_MAX_SLIPS]):
            written = written[: found.start()] + self._mend(found[0]) + written[found.end() :]
        return Text.of(written) if slips else text

    def _mended(self, word: str) -> str:
        meant = next(filter(None, map(self._by_slip.get, _slips(word))), None)
        if meant is None or word in self._known or word.startswith(meant) or meant.startswith(word):
            return word
        if self._is_meant(word):  # Another hint's trigger, perhaps.
            return word
        model = encoder.current()  # Its vocabulary is the only dictionary that we have.
        return meant if model and not model.knows(word) and not model.knows(word.removesuffix("s")) else word


def _slips(word: str) -> list[str]:
    """Two words share one of these if a letter but the first was added, dropped, changed or swapped."""
    if len(word) < _LONG:
        return [
            word,
            *(word[:at] + "*" + "".join(sorted(word[at : at + 2])) + word[at + 2 :] for at in range(1, len(word) - 1)),
        ]
    return [word, *(word[:at] + word[at + 1 :] for at in range(1, len(word)))]


class Passages:
    """One message's opening words, and its encoding: in a few parts at most, however long it is."""

    def __init__(self, text: Text) -> None:
        self.text = text
        self.words = opening_words(text)
        self.word_vector = unit(total_of(self.words))
        self._parts: dict[tuple[int, int], Text] = {}

    def meanings(self, use: Use, topic: Topic) -> tuple[Vector, Vector] | None:
        """Of the use's sentence, with the topic's triggers and without."""
        start, end = (0, len(self.text.folded)) if len(self.text.folded) <= _WHOLE else use.sentence
        if (start, end) not in self._parts:
            if len(self._parts) == _MAX_ENCODINGS:
                return None
            excerpt = Text(self.text.written[start:end], self.text.folded[start:end])
            self._parts[start, end] = self.text if excerpt.folded == self.text.folded else excerpt
        if not (model := encoder.current()):
            return None
        encoding = (part := self._parts[start, end]).encoding(model)
        first, last = (place - start for place in use.sentence)
        stands_alone = len(use.before + use.after) >= _SELF_CONTAINED
        elsewhere = [(0, first), (last + 1, end)] if stands_alone and use.neighbours else []
        triggers = [(use.span[0] - start, use.span[1] - start), *topic.spans_in(part)]
        whole = encoding.meaning_without(elsewhere) if elsewhere else encoding.meaning
        return whole, encoding.meaning_without(elsewhere + triggers)
