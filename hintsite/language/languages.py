"""Whether a message is in another language than a hint's."""

import re
from collections.abc import Collection
from functools import cache

from py3langid.langid import MODEL_FILE, LanguageIdentifier

from hintsite.language.text import Text

# A few words of slang always resemble one of so many languages, so only these can take a message from a hint.
_RIVALS = """
    am ar bg bn cs da de el en es fa fi fr gu he hi hu hy id it ja ka km kn ko lo ml my nl no pa pl pt ro ru si sv ta te
    th tl tr uk ur vi zh"""
_OTHERS = "af az be bs ca cy et eu ga gl hr is kk lt lv mk mn mr ms ne sk sl sq sr sw uz"
RIVALS = frozenset(_RIVALS.split())
CODES = RIVALS.union(_OTHERS.split())  # ISO 639-1

_MAX_CHARACTERS = 300
_SURE = 10  # In log-odds. The model takes each run of letters for new evidence, so it is far too sure of itself.
# Two of these settle it, at a hundredth of the model's cost.
_ONLY_ENGLISH = re.compile(r"\b(?:the|and|you|my|with|this|that|what|have|going|it|i'm|about|your|how|but|from)\b")
_PLAINLY_ENGLISH = 2
_OF_NO_LANGUAGE = re.compile(r"\b(?:venmo|zelle|paypal|gmail)\b|(?<!\S)\S*[\d@/]\S*", re.IGNORECASE)
_ENGLISH_BEFORE_A_NAME = re.compile(r"\b(in|to|at|near|from|with|w|visiting)\b/?(?: [\w'\u2019-]+){1,4}", re.IGNORECASE)


@cache
def identifier() -> LanguageIdentifier:
    whole = LanguageIdentifier.from_model_file(MODEL_FILE)
    whole.set_languages(CODES)
    # A new one, so that the tables of the other 70 languages are freed.
    return LanguageIdentifier(
        whole.nb_ptc, whole.nb_pc, whole.nb_classes, whole.tk_nextmove, whole.tk_output, tk_row=whole.tk_row
    )


def is_surely_not(text: Text, languages: Collection[str]) -> bool:
    """False where there is doubt, as in a very short message, and where no known language is named."""
    if not (wanted := CODES.intersection(languages)):
        return False
    words = text.written[:_MAX_CHARACTERS]
    if "en" in wanted:
        if len(set(_ONLY_ENGLISH.findall(text.folded, 0, _MAX_CHARACTERS))) >= _PLAINLY_ENGLISH:
            return False
        words = _ENGLISH_BEFORE_A_NAME.sub(r"\1", words)  # "hotel in rio de janeiro" is not Portuguese.
    scores: dict[str, float] = dict(identifier().rank(" ".join(_OF_NO_LANGUAGE.sub("", words).split())))
    return max(scores[code] for code in RIVALS) - max(scores[code] for code in wanted) > _SURE
