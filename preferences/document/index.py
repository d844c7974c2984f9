"""Finding an imported preference's twin or rival among thousands, without comparing every pair."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import product

from preferences.document.fields import printable
from preferences.models import Kind, Polarity, Preference
from preferences.reading import PreferenceReader, thing
from preferences.saved.conflicts import contradicts

# Two that share a label nearly always contradict each other. This keeps a contrived file from being slow.
_TRIED_UNDER_A_LABEL = 8

Place = tuple[str, str]


class SavedIndex:
    """Files each saved preference under labels that whatever `contradicts` it would share."""

    def __init__(self, saved: list[Preference], incoming: list[Preference], reader: PreferenceReader) -> None:
        self._reader = reader
        self._avoided: dict[Place, dict[int, set[str]]] = defaultdict(lambda: defaultdict(set))  # By number of words
        for preference in (*saved, *incoming):
            if preference.polarity == Polarity.AVOID:
                name = thing(preference.value)
                self._avoided[preference.place][len(name.split())].add(name)
        self._by_place: dict[Place, list[Preference]] = defaultdict(list)
        self._twins: dict[Hashable, Preference] = {}
        self._rivals: dict[Hashable, list[Preference]] = defaultdict(list)
        for preference in saved:
            self._file(preference)

    def twin_of(self, new: Preference) -> Preference | None:
        """Of several that are one thing, one that the new one would not update."""
        filing = _filing(new)
        outranking = new.kind == Kind.TASTE and self._twins.get((filing, "more than a taste"))
        return self._twins.get((filing, _details(new))) or outranking or self._twins.get(filing)

    def rival_of(self, new: Preference) -> Preference | None:
        neighbours = self._by_place.get(new.place, [])
        stands_alone = new.listed is False and len(neighbours) == 1 and neighbours[0].listed is False
        one_value = stands_alone or self._reader.takes_one_value(*new.place)
        opposite = Polarity.AVOID if new.polarity == Polarity.LIKE else Polarity.LIKE
        labels = [(opposite, *label) for label in self._labels(new, by_sort=one_value)]
        if one_value and new.polarity == Polarity.LIKE:
            labels.append((Polarity.LIKE, new.place, new.occasion))
        suspects = (old for label in labels for old in self._rivals.get((bool(new.ends_at), *label), ()))
        return next((old for old in suspects if contradicts(new, old, one_value=one_value)), None)

    def _file(self, old: Preference) -> None:
        self._by_place[old.place].append(old)
        filing = _filing(old)
        self._twins.setdefault(filing, old)
        self._twins.setdefault((filing, _details(old)), old)
        if old.kind != Kind.TASTE:
            self._twins.setdefault((filing, "more than a taste"), old)
        labels = [*self._labels(old, by_sort=True), (old.place, old.occasion)]
        # What has an end contradicts only what also has one.
        for has_end, label in product({False, bool(old.ends_at)}, labels):
            if len(alike := self._rivals[has_end, old.polarity, *label]) < _TRIED_UNDER_A_LABEL:
                alike.append(old)

    def _labels(self, preference: Preference, *, by_sort: bool) -> list[tuple[Hashable, ...]]:
        """An avoided and a liked preference can only be at odds if they have one of these in common."""
        place, name, short_name = preference.place, thing(preference.value), preference.short_name
        subjects: list[Hashable] = [name, ("called", place, short_name)]
        if preference.polarity == Polarity.AVOID:
            occasions = [preference.occasion]
            subjects += [("sort", place, name)] if by_sort else []
            if preference.note == "allergy":
                subjects += [("made of", name), *([("made of", place, name)] if by_sort else [])]
        else:
            occasions = list(dict.fromkeys(["", preference.occasion]))
            subjects += [("made of", short_name), *(self._sorts_of(preference, name) if by_sort else ())]
        return list(product(subjects, occasions))

    def _sorts_of(self, liked: Preference, name: str) -> Iterator[Hashable]:
        """What is avoided in its place, and is named in it or by its key."""
        if avoided := self._avoided.get(liked.place):
            yield "sort", liked.place, thing(liked.key)
            words = name.split()
            for length, sorts in avoided.items():
                runs = [" ".join(words[start : start + length]) for start in range(len(words) - length + 1)]
                yield from (("made of", liked.place, run) for run in dict.fromkeys(runs) if run in sorts)
                if runs and runs[-1] in sorts:
                    yield "sort", liked.place, runs[-1]


def _filing(preference: Preference) -> tuple[str, ...]:
    # An earlier version saved control characters, which the same file would now come without.
    short_name, occasion = preference.shorten(printable(preference.value)), printable(preference.qualifier)
    return *preference.place, short_name, preference.polarity, occasion and thing(occasion)


def _details(preference: Preference) -> Hashable:
    return preference.kind, preference.note, preference.ends_at
