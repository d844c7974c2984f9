"""The names under which renamed cues, categories and keys shipped.

Some rules of reading are about a shipped row: what stands under `personal.food` can be eaten, for example. They go by
its shipped name, so that staff can call the row what they like.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

Place = tuple[str, str]  # A category and a key.


@dataclass(frozen=True)
class Renames:
    """Each maps a present name to the shipped one. A name that is not listed stands for itself."""

    cues: Mapping[str, str] = field(default_factory=dict)
    categories: Mapping[str, str] = field(default_factory=dict)
    keys: Mapping[Place, Place] = field(default_factory=dict)

    def shipped_cue(self, name: str) -> str:
        return self.cues.get(name, name)

    def shipped_category(self, category: str) -> str:
        return self.categories.get(category, category)

    def shipped_place(self, category: str, key: str) -> Place:
        return self.keys.get((category, key)) or (self.shipped_category(category), key)

    def present_category(self, shipped: str) -> str:
        return next((present for present, name in self.categories.items() if name == shipped), shipped)

    def present_place(self, category: str, key: str) -> Place:
        renamed = (present for present, shipped in self.keys.items() if shipped == (category, key))
        return next(renamed, (self.present_category(category), key))
