"""The texts of a wording test. The hint's own is variant a."""

import hashlib

MAIN_VARIANT = "a"
MAX_NAME_LENGTH = 20
DIGEST_LENGTH = 8


def wording_digest(text: str) -> str:
    """Tells a variant's text from what it said before an edit."""
    return hashlib.sha256(text.encode()).hexdigest()[:DIGEST_LENGTH]
