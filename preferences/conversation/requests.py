"""What a user can ask of their preferences at any time."""

import re
from dataclasses import dataclass

from hintsite.language.text import Text
from preferences.models import Preference
from preferences.reading import thing
from preferences.vocabulary import live_vocabulary

MAX_REQUEST_LENGTH = 200

_LEAD = r"(?:(?:hey|so|ok|okay|wait|actually|please|pls|now|(?:can|could|will) (?:you|u))[ ,]+){0,3}"
_TAIL = r"(?:,? (?:please|pls|so far|then|thanks))?[ .!?]*"
_PREFERENCES = r"(?:preferences?|prefs?)"
_KNOWN = r"(?:you|u)(?: have|'ve)? (?:know|remember|saved|stored)"

_LIST = re.compile(
    rf"{_LEAD}(?:(?:tell me |show me )?what (?:(?:do|have) )?{_KNOWN} (?:about|abt) me"
    rf"|what (?:are|r) my (?:saved )?{_PREFERENCES}|(?:show|list|tell)(?: me)? my (?:saved )?{_PREFERENCES}){_TAIL}"
)
_SHOW_AGAIN = re.compile(rf"{_LEAD}remember (?:that|this|it){_TAIL}")
_FORGET = re.compile(
    rf"{_LEAD}(?:(?:forget|delete|erase|clear|remove) "
    rf"(?:(?:about )?(?:all (?:of )?)?my (?:(?P<named>.+?) )??{_PREFERENCES}(?: (?:for|about|on) (?P<after>.+?))?"
    rf"|(?:everything|all|what)(?: {_KNOWN})? about me|everything {_KNOWN})"
    rf"|forget (?:everything|(?:about |that )?(?P<loose>[^,.;!?]+?))){_TAIL}"
)


@dataclass(frozen=True)
class ListAll:
    pass


@dataclass(frozen=True)
class ShowAgain:
    pass


@dataclass(frozen=True)
class Forget:
    """An empty subject means everything. "forget the meeting" is `loose`: ours only if it names a preference."""

    subject: str
    loose: bool = False

    def among(self, saved: list[Preference]) -> list[Preference]:
        if not self.subject:
            return saved
        subject = f" {thing(self.subject)} "
        mentioned = [preference for preference in saved if f" {thing(preference.value)} " in subject]
        if self.loose:
            return mentioned
        in_category = [one for one in saved if any(subject == _spaced(part) for part in one.category.split("."))]
        by_name = [one for one in saved if subject in _spaced(one.key) or subject in _spaced(one.value)]
        return in_category or by_name or mentioned or self._by_meaning(saved)

    def _by_meaning(self, saved: list[Preference]) -> list[Preference]:
        named = live_vocabulary.get().reader.categories_named(self.subject)
        return [preference for preference in saved if preference.category in named]


Request = ListAll | ShowAgain | Forget


def read_request(text: Text) -> Request | None:
    if len(text.folded) > MAX_REQUEST_LENGTH:
        return None
    if _LIST.fullmatch(text.folded):
        return ListAll()
    if _SHOW_AGAIN.fullmatch(text.folded):
        return ShowAgain()
    if found := _FORGET.fullmatch(text.folded):
        return Forget(found["named"] or found["after"] or found["loose"] or "", loose=bool(found["loose"]))
    return None


def _spaced(name: str) -> str:
    return f" {thing(name.replace('_', ' '))} "
