"""The kind of a preference that comes without one: from a file, or from a release that had no kinds."""

import re
from typing import NamedTuple

from preferences.models.content import IMPORTED
from preferences.reading.filing.kinds import TASTE, Verdict, kind_of

_ALLERGENS = re.compile(
    r"(?:allerg(?:y|ies|ens?)|intolerances?|sensitivit(?:y|ies)|(?:allergic|intolerant)[_ -]to)$", re.I
)
_DIETS = re.compile(r"(?:^|[_ .-])diets?(?:$|[_ -])", re.I)
_NOTHING = re.compile(r"no|none(?: known)?|nothing|false|n/?a|-", re.I)
_INDIGESTIBLE = re.compile(r"lactose|gluten|fructose|histamine|caffeine", re.I)


class Unmarked(NamedTuple):
    """A preference that has no kind yet."""

    category: str
    key: str
    value: str
    polarity: str
    cue: str

    def marks(self) -> dict[str, str]:
        """Its inferred kind, note and polarity.

        What a file lists under `allergies` is avoided, though it stands outside `avoid`.
        """
        kind, note = self._kind()
        names_allergens = self.cue == IMPORTED and any(map(_ALLERGENS.search, (self.key, self.category)))
        return {
            "kind": kind,
            "note": note,
            "polarity": "avoid" if names_allergens and kind == "need" else self.polarity,
        }

    def _kind(self) -> Verdict:
        """Its kind and note, judged by the cue that found it."""
        if self.cue == IMPORTED:
            return self._kind_in_a_file()
        if self.polarity == "avoid" and self.cue == "allergic":
            return "need", "intolerance" if self.value.casefold() == "lactose" else "allergy"
        if self.polarity == "avoid" and self.cue == "can't have":
            return self._kind_of_what_one_cannot_have()
        # A request or a habit lent its name to the cue that it covered.
        cue = "avoid" if self.cue in ("remember", "always", "usually") else self.cue
        return kind_of(self.value, self.polarity, self.category, self.key, cue)

    def _kind_in_a_file(self) -> Verdict:
        """The kind and note of an imported preference, judged by its value and the names that it stands under."""
        if _NOTHING.fullmatch(self.value.strip()):
            return TASTE
        said = self.key.replace("_", " ") if self.value.casefold() in ("yes", "true") else self.value
        verdict = kind_of(said, self.polarity, self.category.casefold(), self.key.casefold(), self.cue)
        return ("need", "diet") if verdict == TASTE and _DIETS.search(f"{self.category}.{self.key}") else verdict

    def _kind_of_what_one_cannot_have(self) -> Verdict:
        """The kind and note of a preference that the cue "can't have" found.

        That cue read both "I have a kiwi allergy" and "I'm not a kiwi fan". In doubt, an allergy is the safer.
        """
        is_of_a_fan = self.category in ("personal.entertainment", "shopping") or self.key in ("sports", "exercise")
        if is_of_a_fan or self.value.casefold().endswith(" person") or self.value.casefold() == "smoke":
            return TASTE
        if self.value.casefold() == "drink":
            return "need", "diet"
        return "need", "intolerance" if _INDIGESTIBLE.fullmatch(self.value) else "allergy"
