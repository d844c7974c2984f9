"""Turning a note about someone, such as "Is allergic to peanuts", into what they would say themselves."""

import re

from hintsite.language import packs
from hintsite.language.packs import ENGLISH

_USERS = re.compile(r"\b(?:the )?user['\u2019]s(?!\w)|^your\b", re.IGNORECASE)
_THEIR = re.compile(r"(?:^(?:Their|His|Her)|\b(?:their|his|her))(?= \w)")
_OTHER_PEOPLE = frozenset(packs.words("other_people"))
_REACH = 100  # Characters back, within which a pronoun may refer to someone.
_SENTENCE = re.compile(r"(?<=[.;!] )")


def in_first_person(note: str, language: str | None) -> str:
    """Each sentence with its opening in the first person. One that has none, such as "Vegetarian", stays as it is.

    After a note has named someone else, "she" may be that person, and stays too.
    """
    opens_in_english = note.partition(" ")[0].lower() in ("user", *packs.words("note_verbs", ENGLISH))
    if opens_in_english or language not in packs.SPOKEN:  # Most of "Loves café au lait" is French.
        language = ENGLISH
    sentences, is_user = [], True
    for sentence in _SENTENCE.split(note):
        sentences.append(_sentence(sentence, language, pronouns_are_the_user=is_user))
        is_user = is_user and not (names_someone_else(sentence) or re.search(r"\b(?:about|named|called) ", sentence))
    return "".join(sentences)


def people_named(words: str) -> set[str]:
    """The words in it for other people, such as "son"."""
    return set(re.findall(r"\w+", words.lower())) & _OTHER_PEOPLE


def names_someone_else(words: str) -> bool:
    return bool(people_named(words))


def opens_with_user(note: str) -> bool:
    """Such as "User is…", which is about the user under any heading."""
    return note.lower().startswith(tuple(f"{subject} " for subject in packs.words("third_person", ENGLISH)))


def opens_with_pronoun(note: str) -> bool:
    """Such as "She is…" or "His favourite…", which is about whoever was named last."""
    return bool(_THEIR.match(note)) or note.partition(" ")[0].lower() in packs.words("pronouns")


def _mine(their: re.Match[str]) -> str:
    """In "User's son is 5 and his dog is 2", "his" stays."""
    return their[0] if names_someone_else(their.string[max(their.start() - _REACH, 0) : their.start()]) else "my"


def _sentence(sentence: str, language: str, *, pronouns_are_the_user: bool) -> str:
    if language == ENGLISH:
        sentence = _USERS.sub("my", _THEIR.sub(_mine, sentence) if pronouns_are_the_user else sentence)
    pronouns = packs.words("pronouns", language) if pronouns_are_the_user else []
    subjects = "|".join(map(re.escape, [*packs.words("third_person", language), *pronouns]))
    rest = re.sub(rf"^(?:{subjects}) ", "", sentence, flags=re.IGNORECASE)
    table = packs.read(language, "words")["first_person"]
    for theirs in sorted(table, key=len, reverse=True):
        if rest.lower().replace("\u2019", "'").startswith(f"{theirs} "):
            return f"{table[theirs]}{rest[len(theirs) :]}"
    if language != ENGLISH:
        return rest
    adverbs, verbs = ("|".join(packs.words(name, ENGLISH)) for name in ("note_adverbs", "note_verbs"))
    if found := re.match(rf"((?:(?:{adverbs}) )*)({verbs})\b(?! (?:is|are)\b)", rest.lower()):
        verb = re.sub(r"(?<=ch|sh|go)es$|s$", "", re.sub(r"ies$", "ys", found[2]))
        return f"I {found[1]}{verb}{rest[found.end() :]}"
    return f"I {rest}" if rest != sentence else rest
