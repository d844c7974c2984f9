"""Changes of mind, such as "I gave up coffee" or "I eat fish now". What they end depends on what is saved."""

import re
from dataclasses import dataclass, replace
from datetime import datetime

from hintsite.language.text import Text
from preferences.conversation.edits import read_correction
from preferences.conversation.requests import is_named
from preferences.models import Kind, Preference
from preferences.reading import Polarity, Statement, thing
from preferences.reading.english.phrases import listed
from preferences.vocabulary import live_reader

MAX_CHANGE_LENGTH = 400
DETAILS = ("polarity", "qualifier", "kind", "note", "ends_at")  # All that is said of a thing.

# Most messages have none of these, and are spared the rest.
_SIGN = re.compile(
    r"\b(?:stop\w*|quit|g[ai]ven? up|cut|off|over|done|any ?more|longer|not|don'?t|now|again|nowadays|days|back"
    r"|started|actually|switch\w*|chang\w*|update|moved|went|(?:out)?gr[eo]wn?|ditched|swapped|replaced|traded"
    r"|used to|no more|a?round)\b"
)
_SOMEONE_ELSES = re.compile(r'"|:\s|\b(?:if|said|says|pretend|imagine|translate|suppose)\b')
_CLAUSE = re.compile(
    r"(?:(?! (?:but|and|so|because|cuz|since|cause) (?:i|im|now)\b| - |(?<=anymore) (?:lol|haha|btw) )"
    r"[^.,;!?\n\U0001f300-\U0001faff])+\??"
)
# Where a clause starts with no mark before it, unless it hangs on the words before.
_RUN_ON = re.compile(r"(\w+) (?=i(?:m|ve)?\b)")
_SUBORDINATES = listed("""
    that think thinks thought when whenever why like as wish hope before after until unless once whether say maybe
    should can could would will do did have am time day
""")
_LEAD = (
    r"\W*(?:(?:actually|btw|fyi|oh|so|well|ok|also|and|but|yeah|nah|no|lol|wait|hey|honestly|tbh|please|pls|turns out"
    r"|just so (?:you|u) know|by the way|(?:can|could) (?:you|u)|remember(?: that)?) ){0,5}"
)
_TAIL = (
    r"(?: (?:lol|haha|lmao|btw|tbh|tho|though|actually|please|pls|now|recently|lately|completely|altogether|entirely"
    r"|for good|at all|after all|any ?more|this (?:week|month|year)|last \w+|(?:\w+ ){1,3}ago)){0,3}[^\w?]*"
)
_REALLY = r"(?:(?:actually|finally|just|recently|totally|completely|officially|really|even|also) ){0,3}"
_I = rf"(?:i(?:'?ve| have)? {_REALLY})"
_I_AM = rf"(?:i(?:'?m| am) {_REALLY})"
_USE = (
    r"(?:(?:eat|drink|fly|watch|play|read|wear|order|buy|book|do|enjoy|want|need|prefer|be)(?:ing)?"
    r"|(?:us|tak|hav|rid|driv|lik|lov)(?:e|ing)|get(?:ting)?|(?:listen|go)(?:ing)? to"
    r"|(?:stay|shop)(?:p?ing)? (?:at|in))"
)
_OLD = rf"(?:{_USE} (?:with )?)?(?!(?:for|at|in|on|by|to|my) )(?P<old>.+?)"
_ANY_MORE = r"(?: any ?more| any longer)"
_NOW = r"(?:now|again|these days|nowadays)"


def _clause(*wordings: str) -> list[re.Pattern[str]]:
    return [re.compile(f"{_LEAD}(?:{wording}){_TAIL}") for wording in wordings]


_ENDINGS: dict[Polarity, list[re.Pattern[str]]] = {
    "avoid": _clause(
        rf"{_I}(?:can |do )?{_USE} (?P<old>.+?) {_NOW}",
        rf"(?:{_NOW}|actually|turns out) {_I}(?:can |do )?{_USE} (?P<old>.+?)",
        rf"(?:{_I}?started|{_I_AM}back (?:on|to)) {_OLD}(?: again)?",
        rf"{_I_AM}(?:{_USE}|(?:fine|ok|okay) with) (?P<old>.+?) (?:again|these days|nowadays)",
        rf"(?:{_I}(?:don'?t|do not|no longer) mind|{_I_AM}(?:fine|ok|okay) with) (?P<old>.+?)",
        rf"(?P<old>.+?) (?:is|are) (?:fine|ok|okay) (?:for me )?{_NOW}",
        rf"{_I}c[ao]me a?round (?:to|on) (?P<old>.+?)",
        rf"{_I_AM}(?P<old>drinking) again",
        rf"{_I}?(?:outgr[eo]wn?|gr[eo]wn? out of) (?P<old>.+?)",
    ),
    "like": _clause(
        rf"(?:{_I}?(?:stopped|g[ai]ven? up(?: on)?|ditched)|{_I}(?:quit|cut out|went off|gone off)) {_OLD}",
        rf"(?:quit|cut out) {_OLD}(?= last | this | recently|.* ago\b)",  # Without the time, it is an order.
        rf"{_I_AM}(?:off|over|done with|done|quitting|giving up|no longer into|not into) {_OLD}",
        rf"{_I}?(?:don'?t|do not|can'?t|cannot|never) {_REALLY}{_OLD}{_ANY_MORE}",
        rf"(?:{_I}?no longer(?: an?)?|{_I}?had to (?:stop|quit|give up)) {_OLD}",
        r"no more (?P<old>.+?) for me",
        rf"(?:{_I_AM}no longer|{_I_AM}?not(?=.*{_ANY_MORE})) (?:into |a fan of )?{_OLD}",
        r"(?:(?:you|u) can )?(?:stop|quit|don'?t|do not|no need to) "
        r"(?:call(?:ing)? me|(?:answer|reply|respond|speak|writ|talk)\w* (?:to me )?in) (?P<old>.+?)",
    ),
}
_SWITCHES = _clause(
    rf"{_I}?(?:switched|changed|moved|went|gone)(?: over)? from {_OLD} to (?:{_USE} )?(?P<new>.+?)",
    rf"{_I}?switched(?: over| back)? to (?:{_USE} )?(?P<new>.+?)(?: (?:from|instead of) {_OLD})?",
    rf"{_I}?(?:moved|changed|gone)(?: over)? to (?:{_USE} )?(?P<new>.+?) instead of {_OLD}",
    rf"{_I}?(?:ditched|swapped|traded|replaced|g[ai]ven? up) {_OLD}"
    r" (?:for|with) (?!good|now|a |\d)(?P<new>.+?)",
    rf"(?:{_NOW} )?{_I}{_USE} (?P<new>.+?)(?: {_NOW})? instead of (?P<old>.+?)",
    r"(?:change|update|switch) my (?P<favourite>favou?rite [\w ]+?) (?:from (?P<old>.+?) )?to (?P<new>.+?)",
    r"(?:change|update|switch) my (?P<about>[\w ]+?) (?:preference|pref) (?:from (?P<old>.+?) )?to (?P<new>.+?)",
)
# Read without its negation, such a clause states the very preference that it ends.
_NEGATIONS = _clause(
    rf"(?P<before>i(?:'?m| am)) {_REALLY}(?:not|no longer) {_REALLY}(?P<after>.+?)",
    rf"(?P<before>i) {_REALLY}(?:no longer|(?:don'?t|do not)(?=.*{_ANY_MORE}| {_REALLY}(?:have|hate|need) ))"
    r" (?P<after>.+?)",
)
_USED_TO = re.compile(rf"{_LEAD}i used to {_OLD},? but (?:not any ?more|(?:{_NOW} )?i\b.*)", re.DOTALL)
_SORTS = {"drinking": "alcohol"}
_DIETS_WITHOUT = {"meat": ("vegetarian", "vegan", "pescatarian"), "fish": ("vegetarian", "vegan"), "dairy": ("vegan",)}


@dataclass(frozen=True)
class Change:
    """`old` names what has ended, which was liked or avoided. `new` takes its place."""

    old: str
    was: Polarity = "like"
    new: Statement | None = None
    words: str = ""  # The clause, without a "remember that".
    requested: bool = False
    corrects: bool = False  # "Sorry, cashews not almonds" changes the thing, and nothing that was said of it.

    def among(self, saved: list[Preference]) -> list[Preference]:
        """What it ends. "Switched to Lyft" names nothing, so it ends a sole liking of that sort."""
        if self.old or not self.new:
            return [one for one in saved if self.ends(one) and (not self.corrects or self.successor([one]))]
        alike = [one for one in saved if (one.place, one.polarity) == ((self.new.category, self.new.key), "like")]
        return alike if len(alike) == 1 and thing(alike[0].value) != thing(self.new.value) else []

    def ends(self, saved: Preference) -> bool:
        if self.was == "avoid" and saved.kind == Kind.NEED and thing(saved.value) in _DIETS_WITHOUT.get(self.old, ()):
            return True
        names = {self.old, _SORTS.get(self.old, "")}
        return (self.corrects or saved.polarity == self.was) and any(is_named(saved, name) for name in names)

    def successor(self, outdated: list[Preference]) -> Statement | None:
        if not (self.corrects and self.new):
            return self.new
        if not (old := next(filter(self.ends, outdated), None)) or old.category != self.new.category:
            return None
        return replace(self.new, **{name: getattr(old, name) for name in DETAILS})

    def explains(self, statement: Statement, ended: Preference) -> bool:
        """Whether the statement is only this change, read as a preference of its own."""
        if thing(statement.value) == thing(self.words):  # "Remember I'm not vegan any more"
            return True
        # Someone who no longer uses a wheelchair does not now avoid one.
        is_mere_end = ended.kind != Kind.TASTE and statement.kind != "need"
        return thing(statement.value) == thing(ended.value) and (statement.polarity == self.was or is_mere_end)


def read_changes(text: Text, now: datetime) -> list[Change]:
    folded = text.folded
    if len(folded) > MAX_CHANGE_LENGTH or not _SIGN.search(folded) or _SOMEONE_ELSES.search(folded):
        return []
    requested = bool(re.search(r"\bremember\b|\b(?:change|update|switch) my\b", folded))
    changes = [Change(found["old"])] if (found := _USED_TO.fullmatch(folded.rstrip(".! "))) else []
    if (found := read_correction(text)) and found["sorry"]:
        changes += [replace(change, corrects=True) for change in _switch(found, text, now) if change.new]
    for clause in _CLAUSE.finditer(folded):
        starts = [0, *(joint.end() for joint in _RUN_ON.finditer(clause[0]) if joint[1] not in _SUBORDINATES)]
        endings = (Text(text.written[clause.start() + start : clause.end()], clause[0][start:]) for start in starts[:4])
        words = re.sub(f"^{_LEAD}", "", clause[0])
        read = next(filter(None, (_changes_in(ending, now) for ending in endings)), [])
        changes += [replace(change, words=words, requested=requested) for change in read]
    return changes


def _changes_in(clause: Text, now: datetime) -> list[Change]:
    if found := _first(_SWITCHES, clause):
        return _switch(found, clause, now)
    changes = []
    if found := _first(_NEGATIONS, clause):
        ended = live_reader.get().read(Text.of(f"{found['before']} {found['after']}"), now=now)
        changes += [Change(statement.value, statement.polarity) for statement in ended]
    for was, wordings in _ENDINGS.items():
        if found := _first(wordings, clause):
            changes += [Change(old, was) for old in re.split(" (?:and|or) ", found["old"])]
    return changes


def _switch(found: re.Match[str], clause: Text, now: datetime) -> list[Change]:
    """The reader files the new thing, as if the user had simply stated it."""
    named, words = found.groupdict(), clause.written[slice(*found.span("new"))]
    stated = f"my {named['favourite']} is {words}" if named.get("favourite") else f"I prefer {words}"
    statements = live_reader.get().read(Text.of(stated), [named.get("about") or named["old"] or ""], now=now)
    new = replace(statements[0], cue="switched") if statements else None
    return [Change(named["old"] or named.get("about") or "", new=new)]


def _first(wordings: list[re.Pattern[str]], clause: Text) -> re.Match[str] | None:
    return next(filter(None, (wording.fullmatch(clause.folded) for wording in wordings)), None)
