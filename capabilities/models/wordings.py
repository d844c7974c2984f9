"""A hint's other texts: its translations, and the wordings of a test, in which its own is variant a."""

import hashlib
import re

from django.core.exceptions import ValidationError

from hintsite.core.api.fields import is_storable
from hintsite.language.packs import SPOKEN

MAIN_VARIANT = "a"
MAX_VARIANTS = 7  # Beside the main one.
MAX_NAME_LENGTH = 20
MAX_TEXT_LENGTH = 1000
DIGEST_LENGTH = 8

_PLACEHOLDER = re.compile(r"\{\w{0,40}\}")
_NAME = re.compile(rf"[a-z0-9][a-z0-9_-]{{0,{MAX_NAME_LENGTH - 1}}}")


def wording_digest(text: str) -> str:
    """A short hash of a variant's text, to tell it from what it said before an edit."""
    return hashlib.sha256(text.encode()).hexdigest()[:DIGEST_LENGTH]


def check_variants(variants: object) -> None:
    """Raise ValidationError unless this is a valid mapping of names to texts."""
    if not isinstance(variants, dict):
        raise ValidationError('This must be texts by name, such as {"b": "another wording"}.')
    if len(variants) > MAX_VARIANTS:
        raise ValidationError(f"There can be {MAX_VARIANTS} beside the hint's own text, not {len(variants)}.")
    for name, text in variants.items():
        if name == MAIN_VARIANT:
            raise ValidationError("Wording a is the hint's own text. Name the others b, c and so on.")
        if not _NAME.fullmatch(name):
            raise ValidationError(f"{name[:60]!a} is no name: use up to {MAX_NAME_LENGTH} of a to z, 0 to 9, - and _.")
        _check_text(f"Wording {name}", text)


def check_translations(translations: object, original: str) -> None:
    """Raise ValidationError unless this is a valid mapping of language codes to translations of the original."""
    if not isinstance(translations, dict):
        raise ValidationError('This must be texts by language, such as {"es": "el texto"}.')
    for code, text in translations.items():
        if code not in SPOKEN:
            raise ValidationError(f"{code[:20]!a} is not a language that we speak. Use one of: {', '.join(SPOKEN)}.")
        _check_text(f"The translation {code}", text)
        # We fill in none, but a chat server may.
        if strange := next((one for one in _PLACEHOLDER.findall(text) if one not in original), None):
            raise ValidationError(f"The translation {code} has the placeholder {strange}, which the text does not.")


def _check_text(label: str, text: object) -> None:
    if not isinstance(text, str) or not text.strip():
        raise ValidationError(f"{label} must be text, and not blank.")
    if len(text) > MAX_TEXT_LENGTH:
        raise ValidationError(f"{label} is longer than {MAX_TEXT_LENGTH:,} characters.")
    if not is_storable(text):
        raise ValidationError(f"{label} holds NUL or half a surrogate pair.")


def check_comparable(wordings: dict[str, str]) -> None:
    """Raise ValidationError if two wordings are the same, or the test lacks the hint's own text."""
    if len(wordings) > 1 and not wordings[MAIN_VARIANT]:
        raise ValidationError("Other wordings need the hint's own text to be compared with.")
    names: dict[str, str] = {}
    for name, text in wordings.items():
        if (first := names.setdefault(" ".join(text.split()), name)) != name:
            raise ValidationError(f"Wordings {first} and {name} are the same.")
