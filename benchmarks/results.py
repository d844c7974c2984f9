"""What a part of the benchmark reports, and how two servers are compared."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple, TypeVar

SAMPLES = 5

Side = TypeVar("Side")
Reading = TypeVar("Reading")


@dataclass(frozen=True)
class Result:
    name: str
    figure: str
    target: str = ""
    met: bool = True


class Comparison(NamedTuple):
    value: float
    ratio: float

    def figure(self, template: str) -> str:
        return f"{template.format(self.value)} ({self.ratio:.2f}x)"


def in_turns(measure: Callable[[Side], Reading], ours: Side, theirs: Side) -> list[tuple[Reading, Reading]]:
    """Measure the two sides alternately, so that a busy machine slows both."""
    return [(measure(ours), measure(theirs)) for _ in range(SAMPLES)]


def compare(pairs: Sequence[tuple[Reading, Reading]], number: Callable[[Reading], float]) -> Comparison:
    """The median of our readings, and the median of each one's ratio to the reading beside it."""
    return Comparison(
        median(number(ours) for ours, _ in pairs), median(number(ours) / number(theirs) for ours, theirs in pairs)
    )
