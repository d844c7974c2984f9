"""The texts of a wording test. The hint's own is variant a."""

import hashlib
import re

from django.core.exceptions import ValidationError

from hintsite.core.api.fields import is_storable

MAIN_VARIANT = "a"
MAX_VARIANTS = 7  # Beside the main one.
MAX_NAME_LENGTH = 20
MAX_TEXT_LENGTH = 1000
DIGEST_LENGTH = 8

_NAME = re.compile(rf"[a-z0-9][a-z0-9_-]{{0,{MAX_NAME_LENGTH - 1}}}")


def wording_digest(text: str) -> str:
    """Tells a variant's text from what it said before an edit."""
    return hashlib.sha256(text.encode()).hexdigest()[:DIGEST_LENGTH]


def check_variants(variants: object) -> None:
    if not isinstance(variants, dict):
        raise ValidationError('This must be texts by name, such as {"b": "another wording"}.')
    if len(variants) > MAX_VARIANTS:
        raise ValidationError(f"There can be {MAX_VARIANTS} beside the hint's own text, not {len(variants)}.")
    for name, text in variants.items():
        if name == MAIN_VARIANT:
            raise ValidationError("Wording a is the hint's own text. Name the others b, c and so on.")
        if not _NAME.fullmatch(name):
            raise ValidationError(f"{name[:60]!a} is no name: use up to {MAX_NAME_LENGTH} of a to z, 0 to 9, - and _.")
        if not isinstance(text, str) or not text.strip():
            raise ValidationError(f"Wording {name} must be text, and not blank.")
        if len(text) > MAX_TEXT_LENGTH:
            raise ValidationError(f"Wording {name} is longer than {MAX_TEXT_LENGTH:,} characters.")
        if not is_storable(text):
            raise ValidationError(f"Wording {name} holds NUL or half a surrogate pair.")


def check_comparable(wordings: dict[str, str]) -> None:
    if len(wordings) > 1 and not wordings[MAIN_VARIANT]:
        raise ValidationError("Other wordings need the hint's own text to be compared with.")
    names: dict[str, str] = {}
    for name, text in wordings.items():
        if (first := names.setdefault(" ".join(text.split()), name)) != name:
            raise ValidationError(f"Wordings {first} and {name} are the same.")
