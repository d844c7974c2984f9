"""What a user can ask of their preferences at any time."""

import re
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from hintsite.language import packs
from hintsite.language.glossary import in_english, pattern_of
from hintsite.language.model.labels import REQUESTS
from hintsite.language.model.reader import Reading
from hintsite.language.person import people_named
from hintsite.language.text import Text, fold
from preferences.models import Preference
from preferences.reading import comparison_key, holds_secret
from preferences.reading.quoting import own_words
from preferences.saved.save import without
from preferences.vocabulary import live_reader

MAX_REQUEST_LENGTH = 200
UNDO_TIME = timedelta(minutes=5)

# The wordings that the manual shows, which must also work without the model.
_LEAD = r"(?:(?:ok|okay|yes|yeah|so|actually|please|(?:can|could) (?:you|u))[ ,]+){0,3}"
_TAIL = r"(?:,? please)?[ .!?]*"
_MINE = r"(?:all )?my (?:(?P<subject>.+?) )?(?:preferences?|prefs?)"
_LIST = re.compile(
    rf"{_LEAD}(?:what do (?:you|u) (?:remember|(?:remember|know) about me)|(?:what are|show|list) {_MINE}){_TAIL}"
)
_FORGET = re.compile(rf"{_LEAD}(?:(?:forget|delete) {_MINE}|forget everything(?: (?:you know )?about me)?){_TAIL}")
_UNDO = re.compile(rf"{_LEAD}(?:undo(?: that)?|(?:forget|scratch) that){_TAIL}")
_DELETE = re.compile(rf"{_LEAD}(?:forget|delete|remove) (?:about )?(?P<subject>(?:[^,.;!?]|\.\w)+?){_TAIL}")
_SHOW_AGAIN = re.compile(rf"{_LEAD}remember (?:that|this|it){_TAIL}")
_REMEMBER_THAT = "|".join(fold(opening).replace(" ", ",? ") for opening in packs.words("remember"))
_REMEMBER = re.compile(rf"{_LEAD}(?:remember|memori[sz]e|don'?t forget) (?!to |when )|{_REMEMBER_THAT}")
_EXCEPT = re.compile(rf",? {pattern_of('except')} (?:my )?(?P<words>.+?){_TAIL}$")
_OF_MEMORY = re.compile(r"\b(?:pref|memor|remember|that i\b)")
_OF_A_THING = re.compile(r"^(?:allergy|intolerance) | (?:allergy|intolerance|diet|thing|one|stuff)$")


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
        """The one that was just saved or changed, if any."""
        recent = [one for one in saved if now - one.updated_at < UNDO_TIME and one.cue != "import"]
        return sorted(recent, key=lambda one: one.updated_at)[-1:]


@dataclass(frozen=True)
class Forget:
    """An empty subject means everything.

    "delete sushi" is `exact`: ours only if it names a saved preference, unlike "delete the sushi photos".
    """

    subject: str
    exact: bool = False
    may_be_for_chat: bool = False  # So it draws no reply when nothing saved fits.
    sparing: str = ""  # What follows "except".

    def among(self, saved: list[Preference]) -> list[Preference]:
        if self.sparing:
            saved = without(saved, Forget(self.sparing).among(saved))
        if not self.subject:
            return saved
        named = [preference for preference in saved if is_named(preference, self.subject)]
        return named if self.exact else about(self.subject, saved) or named


Request = ListSaved | ShowAgain | KeepSecret | Undo | Forget


def is_named(preference: Preference, words: str) -> bool:
    """By its value, or by what it is a sort of: "tea" names green tea and Earl Grey, and "my allergy" an allergy."""
    reader, words = live_reader.get(), in_english(words, preference.language)
    name = comparison_key(_OF_A_THING.sub("", words))
    ends_so = any(f" {comparison_key(own)}".endswith(f" {name}") for own in (preference.value, preference.english))
    by_value = ends_so or reader.short_name(preference, name) == reader.short_name(preference)
    sorts = reader.sort_of(preference), comparison_key(preference.note)
    return bool(words) and (by_value or comparison_key(words) in sorts)


def about(subject: str, saved: list[Preference]) -> list[Preference]:
    """Those that "hotel", "tea" or "my son" refers to: by category, name, person or the category's subject."""
    spaced = _spaced(subject)
    in_category = [one for one in saved if any(spaced == _spaced(part) for part in one.category.split("."))]
    sort_of = live_reader.get().sort_of
    by_name = [
        one
        for one in saved
        if any(spaced in _spaced(name) for name in (sort_of(one), one.value, one.english, one.note))
    ]
    if found := in_category or by_name or _mentioned(subject, saved) or _of_people_in(subject, saved):
        return found
    category = live_reader.get().category_about(subject)
    return [preference for preference in saved if preference.category == category]


def _mentioned(subject: str, saved: list[Preference]) -> list[Preference]:
    return [one for one in saved if _spaced(one.english) in _spaced(in_english(subject, one.language))]


def _of_people_in(subject: str, saved: list[Preference]) -> list[Preference]:
    named = people_named(subject)
    return [one for one in saved if named and named & people_named(in_english(one.qualifier, one.language))]


def read_request(text: Text, reading: Reading, language: str | None) -> Request | None:
    """The request that a message makes, if any. Its subject is put into English."""
    if len(text.folded) > MAX_REQUEST_LENGTH:
        return None
    if found := _EXCEPT.search(text.folded):
        end = found.start()
        spans = [span for span in reading.spans if span.end <= end]
        # With its only subject after "except", a request to forget is about everything else.
        is_of_all = "forget" in reading.labels and not any(span.role == "subject" for span in spans)
        before = replace(reading, spans=spans, labels=reading.labels | {"forget_all"} if is_of_all else reading.labels)
        if isinstance(request := _request(Text(text.written[:end], text.folded[:end]), before, language), Forget):
            return replace(request, sparing=in_english(found["words"], language))
    return _request(text, reading, language)


def _request(text: Text, reading: Reading, language: str | None) -> Request | None:
    folded = text.folded
    if found := _LIST.fullmatch(folded):
        return ListSaved(found["subject"] or "")
    if found := _FORGET.fullmatch(folded):
        return Forget(found["subject"] or "")
    if _SHOW_AGAIN.fullmatch(folded):
        return ShowAgain()
    if (_REMEMBER.match(folded) or "remember" in reading.labels) and holds_secret(text.written):
        return KeepSecret()
    if _UNDO.fullmatch(folded):
        return Undo()
    if (
        not reading.labels.isdisjoint(REQUESTS)
        and own_words(text).folded == folded
        and (request := _marked(text, reading, language))
    ):
        return request
    found = _DELETE.fullmatch(folded)
    return Forget(found["subject"], exact=True, may_be_for_chat=True) if found else None


def _marked(text: Text, reading: Reading, language: str | None) -> Request | None:
    """The request that the model found."""
    subject = next((in_english(span.text, language) for span in reading.spans if span.role == "subject"), "")
    if "forget" in reading.labels and subject:
        return Forget(subject, may_be_for_chat=not _OF_MEMORY.search(text.folded))
    if "forget_all" in reading.labels:
        return Forget("")
    if "list" in reading.labels:
        return ListSaved(subject)
    return Undo() if "undo" in reading.labels else None


def _spaced(name: str) -> str:
    return f" {comparison_key(name.replace('_', ' '))} "
