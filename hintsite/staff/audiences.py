"""Trying audiences in the bench and the playground: the attributes to offer, and why a user is left out."""

from collections import defaultdict
from collections.abc import Iterable

from capabilities.models import Hint, Reason
from capabilities.models.audience import LOCALE, Attributes, Audience, as_typed, folded


def attributes_named(hints: Iterable[Hint]) -> list[tuple[str, list[str]]]:
    """Each attribute that the hints' audiences name, with its values. The locale is always there, and last."""
    values: dict[str, set[str]] = defaultdict(set, {LOCALE: set()})
    for hint in hints:
        for name, allowed in hint.audience.items():
            values[folded(name)].update(map(as_typed, allowed))
    return [(name, sorted(values[name])) for name in sorted(values, key=lambda name: (name == LOCALE, name))]


def why_left_out(hint: Hint, reason: Reason, attributes: Attributes) -> str:
    """A sentence on why a playground user is outside the hint's audience or rollout, or "" for any other reason."""
    if reason == Reason.NOT_ROLLED_OUT:
        return "Its rollout is at 0%."
    if reason != Reason.NOT_IN_AUDIENCE:
        return ""
    sent = {folded(name): as_typed(value) for name, value in attributes.items()}
    return " ".join(
        f"This user's {name} is “{sent[name]}”." if name in sent else f"No {name} was sent."
        for name in Audience(hint.audience).unmet_by(attributes)
    )
