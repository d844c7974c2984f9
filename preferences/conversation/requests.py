"""What a user can ask of their preferences at any time."""

import re
from dataclasses import dataclass

from hintsite.language.text import Text
from preferences.models import Preference
from preferences.reading import thing
from preferences.vocabulary import live_reader

MAX_REQUEST_LENGTH = 200

_LEAD = r"(?:(?:hey|so|ok|okay|wait|actually|please|pls|now|(?:can|could|will) (?:you|u))[ ,]+){0,3}"
_TAIL = r"(?:,? (?:please|pls|so far|then|thanks))?[ .!?]*"
_PREFERENCES = r"(?:preferences?|prefs?)"
_KNOWN = r"(?:you|u)(?: have|'ve)? (?:know|remember|saved|stored)"
_MINE = rf"my (?:saved )?(?:(?P<named>.+?) )??{_PREFERENCES}(?: (?:for|about|on) (?P<after>.+?))?"
_YOU_HAVE = r"(?:have (?:you|u)|(?:do )?(?:you|u) have|you've)"
_I_SAID = r"(?:what|everything|anything) i(?:'ve| have)? (?:said|told (?:you|u))"

_LIST = re.compile(
    rf"{_LEAD}(?:(?:tell me |show me )?what (?:(?:do|have) )?{_KNOWN} (?:about|abt) me"
    rf"|(?:tell me |show me )?what (?:{_PREFERENCES} )?{_YOU_HAVE} (?:saved|stored)(?: for me)?"
    rf"|(?:what (?:are|r|is)|what'?s|(?:show|list|tell)(?: me)?)(?: all)? {_MINE}){_TAIL}"
)
_SHOW_AGAIN = re.compile(rf"{_LEAD}remember (?:that|this|it){_TAIL}")
_FORGET = re.compile(
    rf"{_LEAD}(?:(?:forget|delete|erase|clear|remove) "
    rf"(?:(?:about )?(?:all (?:of )?)?{_MINE}|{_I_SAID} about (?P<topic>[^,.;!?]+?)"
    rf"|(?:everything|all|what)(?: {_KNOWN})? about me|everything {_KNOWN})"
    rf"|forget (?:everything|(?:about |that )?(?P<loose>[^,.;!?]+?))){_TAIL}"
)


@dataclass(frozen=True)
class ListSaved:
    """An empty subject means everything."""

    subject: str


@dataclass(frozen=True)
class ShowAgain:
    pass


@dataclass(frozen=True)
class Forget:
    """An empty subject means everything. "forget the meeting" is `loose`: ours only if it names a preference."""

    subject: str
    loose: bool = False
    may_be_for_chat: bool = False  # So it draws no reply when nothing saved fits.

    def among(self, saved: list[Preference]) -> list[Preference]:
        if not self.subject:
            return saved
        if self.loose:
            return _mentioned(self.subject, saved)
        return about(self.subject, saved)


Request = ListSaved | ShowAgain | Forget


def about(subject: str, saved: list[Preference]) -> list[Preference]:
    """Those that "hotel" or "tea" refers to: by category, or else by name, or else by meaning."""
    spaced = _spaced(subject)
    in_category = [one for one in saved if any(spaced == _spaced(part) for part in one.category.split("."))]
    by_name = [one for one in saved if spaced in _spaced(one.key) or spaced in _spaced(one.value)]
    if found := in_category or by_name or _mentioned(subject, saved):
        return found
    named = live_reader.get().categories_named(subject)
    return [preference for preference in saved if preference.category in named]


def _mentioned(subject: str, saved: list[Preference]) -> list[Preference]:
    return [preference for preference in saved if _spaced(preference.value) in _spaced(subject)]


def read_request(text: Text) -> Request | None:
    if len(text.folded) > MAX_REQUEST_LENGTH:
        return None
    if found := _LIST.fullmatch(text.folded):
        return ListSaved(found["named"] or found["after"] or "")
    if _SHOW_AGAIN.fullmatch(text.folded):
        return ShowAgain()
    if found := _FORGET.fullmatch(text.folded):
        subject = found["named"] or found["after"] or found["topic"] or found["loose"] or ""
        return Forget(subject, loose=bool(found["loose"]), may_be_for_chat=bool(found["topic"] or found["loose"]))
    return None


def _spaced(name: str) -> str:
    return f" {thing(name.replace('_', ' '))} "
