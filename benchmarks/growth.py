"""How the rate holds up with many hints, and with many users."""

from collections.abc import Iterator, Sequence
from operator import attrgetter

from benchmarks.chat import HINTED, MIXED, MIXED_SHARE
from benchmarks.results import Result, compare, in_turns
from benchmarks.rig import Rig, rig


def growth(postgres_url: str) -> Iterator[Result]:
    with rig(postgres_url) as small:
        with rig(postgres_url, hints=1000) as large:
            yield _rates("1,000 hints beside 5; one message in 20 gets a hint", large, small, MIXED, MIXED_SHARE)
        with rig(postgres_url, users=1_000_000) as large:
            yield _rates("A million users beside 100,000; every message gets a hint", large, small, HINTED, 1)


def _rates(name: str, large: Rig, small: Rig, messages: Sequence[str], hint_share: float) -> Result:
    rate = compare(in_turns(lambda side: side.load(messages, hint_share=hint_share), large, small), attrgetter("rate"))
    return Result(name, rate.figure("{:,.0f} a second"), "at least 0.8x", rate.ratio >= 0.8)
