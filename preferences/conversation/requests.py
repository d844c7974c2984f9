"""What a user can ask of their preferences at any time."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta

from hintsite.language.text import Text
from preferences.models import Preference
from preferences.reading import holds_secret, thing
from preferences.vocabulary import live_reader

MAX_REQUEST_LENGTH = 200
UNDO_TIME = timedelta(minutes=5)

_LEAD = (
    r"(?:(?:hey|so|ok|okay|oh|oops|no|hmm+|lol|also|and|btw|wait|actually|please|pls|now|kindly|just"
    r"|(?:can|could|will|would) (?:you|u)|(?:you|u) can|i(?: want|'?d like| would like| need) (?:you|u) to)[ ,]+){0,3}"
)
_TAIL = r"(?:,? (?:please|pls|so far|then|thanks|now|lol|again))*[ .!?]*"
_PREFERENCES = r"(?:preferences?|prefs?)"
_KEPT = r"(?:(?:got )?(?:saved|stored|noted(?: down)?)|remembered|learn(?:ed|t)|got)"
_KNOWN = rf"(?:you|u)(?: have|'ve| even| actually| still)? (?:{_KEPT}|know|remember)"
_MINE = rf"my (?:saved )?(?:(?P<named>.+?) )??{_PREFERENCES}(?: (?:for|about|on) (?P<after>.+?))?"
_YOU_HAVE = r"(?:have (?:you|u)|(?:do )?(?:you|u) have|you've|did (?:you|u))"
_I_SAID = r"(?:what|everything|anything) i(?:'ve| have)? (?:said|told (?:you|u))"
_REMOVE = r"(?:forget|delete|erase|clear|remove|drop|unsave|wipe|get rid of)"

_LIST = re.compile(
    rf"{_LEAD}(?:(?:tell me |show me |list )?(?:what|everything)(?: all| else)? (?:"
    rf"(?:(?:do|have|did) )?{_KNOWN} (?:about|abt|on|of) me|(?:do )?(?:you|u) remember"
    rf"|(?:{_PREFERENCES} )?{_YOU_HAVE} (?:got )?(?:saved?|stored?|remembered)(?: (?:for|about|on) me)?"
    r")|what(?: is|'?s) in your memory|do (?:you|u) (?:remember|know|have) anything (?:saved )?(?:about|on) me"
    rf"|(?:what|which) {_PREFERENCES} {_YOU_HAVE}(?: got)? (?:for|on|about) me"
    rf"|(?:remind|tell) me (?:what|which)(?: {_PREFERENCES})? i(?:'?ve| have)? told (?:you|u)"
    r"(?: about me| about myself)?"
    rf"|(?:what (?:are|r|is)|what'?s|(?:show|list|tell)(?: me)?)(?: all)? {_MINE}){_TAIL}"
)
_SHOW_AGAIN = re.compile(rf"{_LEAD}remember (?:that|this|it){_TAIL}")
_REMEMBER = re.compile(rf"{_LEAD}(?:remember|memori[sz]e|don'?t forget) (?!to |when )")
_UNDO = re.compile(
    rf"{_LEAD}(?:(?:undo|unsave)(?: that| it| the last one)?"
    r"|(?:forget|scratch|remove|delete) (?:that|the last)(?: one)?"
    rf"|(?:actually|wait|oops|nvm|never ?mind)[ ,]+{_REMOVE} (?:that|it)|(?:i )?take (?:that|it) back"
    rf"|(?:don'?t|do not) (?:save|remember) (?:that|it)|i didn'?t mean to (?:say yes|save (?:that|it))){_TAIL}"
)
_FORGET = re.compile(
    rf"{_LEAD}(?:{_REMOVE} "
    rf"(?:(?:about )?(?:all (?:of )?)?{_MINE}|(?:the|that) (?P<the>.+?) {_PREFERENCES}"
    rf"|(?:everything|all|what)(?: {_KNOWN})? about me|everything {_KNOWN}|your memory(?: of me)?"
    rf"|(?:everything|(?P<stored>.+?)) from (?:your memory|(?:my|your) (?:saved )?{_PREFERENCES})"
    rf"|{_I_SAID} about (?P<topic>[^,.;!?]+?))"
    rf"|(?:forget|stop remembering) (?:everything|(?:about |that )?(?P<loose>[^,.;!?]+?))"
    rf"|take (?P<listed>.+?) (?:off|out of) (?:my|the|your) (?:list|memory|{_PREFERENCES})"
    rf"|{_REMOVE} (?P<exact>[^,.;!?]+?)){_TAIL}"
)
_OF_A_THING = re.compile(r" (?:allergy|intolerance|diet|thing|one|stuff)$")


@dataclass(frozen=True)
class ListSaved:
    """An empty subject means everything."""

    subject: str


@dataclass(frozen=True)
class ShowAgain:
    pass


@dataclass(frozen=True)
class KeepSecret:
    """A request to remember what is never stored."""


@dataclass(frozen=True)
class Undo:
    def among(self, saved: list[Preference], now: datetime) -> list[Preference]:
        """The one that was just confirmed, if any."""
        return [one for one in saved if now - one.created_at < UNDO_TIME and one.cue != "import"][-1:]


@dataclass(frozen=True)
class Forget:
    """An empty subject means everything.

    "forget the meeting" is `loose`: ours only if it holds a preference's name. "delete sushi" is `exact`: ours only if
    it is one, unlike "delete the sushi photos".
    """

    subject: str
    loose: bool = False
    exact: bool = False
    may_be_for_chat: bool = False  # So it draws no reply when nothing saved fits.

    def among(self, saved: list[Preference]) -> list[Preference]:
        if not self.subject:
            return saved
        if not (self.loose or self.exact):
            return about(self.subject, saved)
        named = [preference for preference in saved if is_named(preference, self.subject)]
        return named or ([] if self.exact else _mentioned(self.subject, saved))


Request = ListSaved | ShowAgain | KeepSecret | Undo | Forget


def is_named(preference: Preference, words: str) -> bool:
    """By its value, or by what it is a sort of: "tea" names green tea and Earl Grey, and "my allergy" an allergy."""
    name, sorts = thing(_OF_A_THING.sub("", words)), (preference.key.removesuffix("_preference"), preference.note)
    by_value = f" {thing(preference.value)}".endswith(f" {name}") or preference.shorten(name) == preference.short_name
    return bool(words) and (by_value or thing(words) in map(thing, sorts))


def about(subject: str, saved: list[Preference]) -> list[Preference]:
    """Those that "hotel" or "tea" refers to: by category, or else by name, or else by the category's subject."""
    spaced = _spaced(subject)
    in_category = [one for one in saved if any(spaced == _spaced(part) for part in one.category.split("."))]
    by_name = [one for one in saved if any(spaced in _spaced(name) for name in (one.key, one.value, one.note))]
    if found := in_category or by_name or _mentioned(subject, saved):
        return found
    category = live_reader.get().category_about(subject)
    return [preference for preference in saved if preference.category == category]


def _mentioned(subject: str, saved: list[Preference]) -> list[Preference]:
    return [preference for preference in saved if _spaced(preference.value) in _spaced(subject)]


def read_request(text: Text) -> Request | None:
    if len(folded := text.folded) > MAX_REQUEST_LENGTH:
        return None
    if found := _LIST.fullmatch(folded):
        return ListSaved(found["named"] or found["after"] or "")
    if _SHOW_AGAIN.fullmatch(folded):
        return ShowAgain()
    if _REMEMBER.match(folded) and holds_secret(text.written):
        return KeepSecret()
    if _UNDO.fullmatch(folded):
        return Undo()
    if found := _FORGET.fullmatch(folded):
        subject = next(filter(None, found.groups()), "")
        loose, exact = bool(found["loose"]), bool(found["exact"] or found["listed"])
        return Forget(subject, loose, exact, may_be_for_chat=loose or exact or bool(found["topic"]))
    return None


def _spaced(name: str) -> str:
    return f" {thing(name.replace('_', ' '))} "
