"""Which of a hint's texts are so surely annoying that the guard stops them."""

from collections.abc import Container, Iterator
from itertools import permutations
from math import comb

from capabilities.models import wording_digest
from metrics.counting import events
from metrics.counting.counts import Of
from metrics.measures.capability import Capability
from metrics.measures.intervals import anytime_rate, gap
from metrics.measures.rates import Rate, percent
from metrics.measures.wordings import ANNOYANCE

TOO_ANNOYING = 0.2
RISK = 0.01  # Of ever stopping one of several wordings that annoy alike.


def texts_to_stop(capability: Capability, settled: Container[str] = ()) -> dict[str, str]:
    """The cause for each text to stop, by its digest. `settled` are those that have been stopped before."""
    found = [*_annoying_many(capability, settled), *_annoying_more(capability)]
    return {digest: cause for digest, cause in found if digest not in settled}


def _annoying_many(capability: Capability, settled: Container[str]) -> Iterator[tuple[str, str]]:
    hint, counts = capability.hint, capability.lifetime
    for text in dict.fromkeys([] if hint.faults() else [*hint.wordings.values(), *hint.translations.values()]):
        digest = wording_digest(text)
        annoyed, new_users = (counts[hint.slug, what, digest] for what in (Of.TEXT_ANNOYED, Of.TEXT_USERS))
        # Counting users is slow. It has at least its new users and its annoyed ones, which rules most texts out.
        if digest not in settled and _is_too_many(Rate(annoyed, max(annoyed, new_users))):
            users = Rate(*events.count_annoyed_users(hint.slug, text))
            if _is_too_many(users):
                yield digest, f"it annoyed {_in_words(users)} of its users, surely more than a fifth."


def _is_too_many(annoyed: Rate) -> bool:
    interval = anytime_rate(annoyed)
    return interval is not None and interval.low > TOO_ANNOYING


def _annoying_more(capability: Capability) -> Iterator[tuple[str, str]]:
    if not (test := capability.test):
        return
    for one, other in permutations(test.running, 2):
        pairs = one.beside(other, ANNOYANCE)
        if (more := gap(pairs, risk=RISK / comb(len(test.wordings), 2))) and more.low > 0:
            ours, theirs = (_in_words(Rate.pooled(side)) for side in zip(*pairs, strict=True))
            yield one.digest, f"it annoyed {ours}, and “{other.name}” {theirs}."


def _in_words(rate: Rate) -> str:
    return f"{percent(rate)} ({rate.part:,} of {rate.whole:,})"
