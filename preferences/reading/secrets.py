"""Passwords, card numbers and the like, which must never become a preference."""

import re

from hintsite.language import packs
from hintsite.language.patterns import compile_pattern
from hintsite.language.text import Text, fold

_NAMED = re.compile(
    r"""\b(?:
        (?:pass[ -]?(?:word|code|phrase)|passwd|pwd)s?\b(?![ -](?:manager|less|free|protect))
      | (?:api|secret|private|access|ssh|license|licence|recovery|encryption)[ _-]?(?:key|token)s?\b
      | (?:auth|bearer|session)[ _-]token | (?:seed|recovery|secret)\ (?:phrase|word|answer) | maiden\ name
      | (?:security|verification|access|door|gate|alarm|backup|unlock|entry|garage|lock|safe|sort|2fa)\ code
      | (?:card|account|routing|passport|licen[cs]e|id|insurance|security|member(?:ship)?|flyer|tax|policy)
        \ (?:number|no\b|\#)
      | (?:ssn|cvv|cvc|iban|otp|credentials)\b | social\ security | security\ (?:answer|question)
      | (?:my|the|our|a)\ (?:\w+\ )?(?:pin|pw|login|combination|token)\ ?(?:is\b|number|code|[:=])
      | (?:as|for|is)\ my\ (?:\w+\ )?(?:pin|pw|login)\b
      | (?:pin|pw|code|combination|combo|passport|account|acct|card|id|login)\b[^\d.!?\n]{0,16}\d(?:[ -]?\d){3}
      | \d{4}\b[^\d.!?\n]{0,20}\b(?:pin|code)\b
    )""",
    re.VERBOSE,
)
_NAMED_ELSEWHERE = compile_pattern(rf"\b(?:{'|'.join(map(fold, packs.words('secret')))})\b")
_SHAPED = re.compile(
    r"""
      \d(?:[ .-]?\d){8}                                        # card, account and identity numbers
    | \b[a-z]{1,3}\d{6}                                        # passports and licences
    | \b(?:[spr]k[_-]|gh[pousr]_|xox[a-z]-|glpat-|github_pat_|hf_|akia|aiza|eyj)[\w-]{8}
    | -----begin | ://[^\s/:@]{1,64}:[^\s/@]{1,64}@
    """,
    re.VERBOSE,
)
_YEARS = re.compile(r"\b(?:19|20)\d\d(?:-\d\d-\d\d|[ -](?:19|20)\d\d)\b(?![ -]?\d{4})")
_LONG_RUN = re.compile(r"[a-z0-9+=_]{16,}")
_LETTER_THEN_DIGIT = re.compile(r"[a-z]\d")
_PASSWORD_LIKE = re.compile(r"[a-z][!@#$%^*]\d|[a-z]\d{1,4}[@#$%^*]|[a-z][@$][a-z$]{1,12}\d|[a-z]{4}[-_]?\d{4}\b")


def holds_secret(text: str) -> bool:
    """Whether the text names a secret or holds something shaped like one. It errs towards yes."""
    folded = Text.of(text).folded
    return bool(
        _NAMED.search(folded)
        or _NAMED_ELSEWHERE.search(folded)
        or _SHAPED.search(_YEARS.sub("year", folded))
        or _PASSWORD_LIKE.search(folded)
        or any(len(_LETTER_THEN_DIGIT.findall(run)) >= 3 for run in _LONG_RUN.findall(folded))
    )
