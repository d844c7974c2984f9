"""Finding an imported preference's twin or rival among thousands, without comparing every pair."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import islice, product

from preferences.models import Kind, Polarity, Preference
from preferences.reading import PreferenceReader, comparison_key
from preferences.saved.conflicts import contradicts

# Two that share a label nearly always contradict each other. This keeps a contrived file from being slow.
_TRIED_UNDER_A_LABEL = 8

Place = tuple[str, str]


class SavedIndex:
    """Finds the saved preferences that an imported one repeats or contradicts.

    Each is filed under labels that whatever `contradicts` it would share.
    """

    def __init__(self, saved: list[Preference], incoming: list[Preference], reader: PreferenceReader) -> None:
        self._reader = reader
        self._avoided: dict[Place, dict[int, set[str]]] = defaultdict(lambda: defaultdict(set))  # By number of words
        for preference in (*saved, *incoming):
            if preference.polarity == Polarity.AVOID:
                name = comparison_key(preference.english)
                self._avoided[preference.place][len(name.split())].add(name)
        self._by_place: dict[Place, list[Preference]] = defaultdict(list)
        self._twins: dict[Hashable, Preference] = {}
        self._avoided_needs: dict[Hashable, Preference] = {}  # An allergy is the same wherever it is filed.
        self._all_twins: dict[Hashable, list[Preference]] = defaultdict(list)
        self._tastes: dict[Hashable, list[Preference]] = defaultdict(list)
        self._rivals: dict[Hashable, list[Preference]] = defaultdict(list)
        for preference in saved:
            self._add_to_index(preference)

    def twin_of(self, new: Preference) -> Preference | None:
        """A saved preference for the same thing, if any. Of several, one that the new one would not update."""
        filing = self._twin_key(new)
        outranking = new.kind == Kind.TASTE and self._twins.get((filing, "more than a taste"))
        here = self._twins.get((filing, _details(new))) or outranking or self._twins.get(filing)
        return here or self._avoided_needs.get((new.meaning, _details(new)))

    def obstacles_to(self, new: Preference) -> list[Preference]:
        """The saved preferences that are the same thing or, if there are none, those that contradict it."""
        rivals = self.rivals_of(new)
        twins = self._all_twins.get(self._twin_key(new))
        if new.kind != Kind.NEED:
            return twins or list(islice(rivals, 1))
        # Only a need can win, and so must know them all. A file may have it under a key of its own, like allergies.
        return twins or [*rivals, *self._tastes.get((new.category, new.meaning), ())]

    def rivals_of(self, new: Preference) -> Iterator[Preference]:
        """The saved preferences that contradict the new one."""
        neighbours = self._by_place.get(new.place, [])
        stands_alone = new.listed is False and len(neighbours) == 1 and neighbours[0].listed is False
        one_value = stands_alone or self._reader.takes_one_value(*new.place)
        opposite = Polarity.AVOID if new.polarity == Polarity.LIKE else Polarity.LIKE
        labels = [(opposite, *label) for label in self._labels(new, by_sort=one_value)]
        if one_value and new.polarity == Polarity.LIKE:
            labels.append((Polarity.LIKE, new.place, new.occasion))
        suspects = (old for label in labels for old in self._rivals.get((bool(new.ends_at), *label), ()))
        yield from (old for old in suspects if contradicts(new, old, self._reader, one_value=one_value))

    def _add_to_index(self, old: Preference) -> None:
        self._by_place[old.place].append(old)
        filing = self._twin_key(old)
        self._all_twins[filing].append(old)
        self._twins.setdefault(filing, old)
        self._twins.setdefault((filing, _details(old)), old)
        if (old.kind, old.polarity) == (Kind.NEED, Polarity.AVOID):
            self._avoided_needs.setdefault((old.meaning, _details(old)), old)
        if old.kind == Kind.TASTE:
            self._tastes[old.category, old.meaning].append(old)
        else:
            self._twins.setdefault((filing, "more than a taste"), old)
        labels = [*self._labels(old, by_sort=True), (old.place, old.occasion)]
        # What has an end contradicts only what also has one.
        for has_end, label in product({False, bool(old.ends_at)}, labels):
            if len(alike := self._rivals[has_end, old.polarity, *label]) < _TRIED_UNDER_A_LABEL:
                alike.append(old)

    def _labels(self, preference: Preference, *, by_sort: bool) -> list[tuple[Hashable, ...]]:
        """The labels to index a preference under.

        An avoided and a liked preference can only be at odds if they have one of these in common.
        """
        place, name = preference.place, comparison_key(preference.english)
        short_name = self._reader.short_name(preference)
        subjects: list[Hashable] = [name, ("called", place, short_name)]
        if preference.polarity == Polarity.AVOID:
            occasions = [preference.occasion]
            subjects += [("sort", place, name)] if by_sort else []
            if preference.is_allergy:
                subjects += [("made of", name), *([("made of", place, name)] if by_sort else [])]
        else:
            occasions = list(dict.fromkeys(["", preference.occasion]))
            subjects += [("made of", short_name), *(self._sorts_of(preference, name) if by_sort else ())]
        return list(product(subjects, occasions))

    def _sorts_of(self, liked: Preference, name: str) -> Iterator[Hashable]:
        """Labels for the avoided things that this liked one may be a sort of, or be made of."""
        if avoided := self._avoided.get(liked.place):
            yield "sort", liked.place, self._reader.sort_of(liked)
            words = name.split()
            for length, sorts in avoided.items():
                runs = [" ".join(words[start : start + length]) for start in range(len(words) - length + 1)]
                yield from (("made of", liked.place, run) for run in dict.fromkeys(runs) if run in sorts)
                if runs and runs[-1] in sorts:
                    yield "sort", liked.place, runs[-1]

    def _twin_key(self, preference: Preference) -> tuple[str, ...]:
        """What two preferences share if they are the same thing."""
        return *preference.place, self._reader.short_name(preference), preference.polarity, preference.occasion


def _details(preference: Preference) -> Hashable:
    """What two twins may still differ in: kind, note and end."""
    return preference.kind, preference.note, preference.ends_at
