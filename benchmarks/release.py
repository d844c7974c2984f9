"""The working tree beside the last release, on /turns."""

import time
from collections.abc import Iterator, Sequence
from functools import partial
from operator import attrgetter
from uuid import uuid4

from benchmarks.chat import HINTED, LONG, QUIET
from benchmarks.results import Comparison, Result, compare, in_turns
from benchmarks.rig import Rig, rig

LAST_RELEASE = "f537907"  # 0.4.0


def release(postgres_url: str, chat: Sequence[str]) -> Iterator[Result]:
    with rig(postgres_url) as today, rig(postgres_url, commit=LAST_RELEASE) as before:
        # First, while no user's chat has started a quiet period.
        hints = in_turns(lambda side: side.load(HINTED, hint_share=1, connections=1), today, before)
        today.load(chat), before.load(chat)
        megabytes_at_first = today.worker_megabytes()

        samples = in_turns(lambda side: side.load(chat), today, before)
        rate, cpu = compare(samples, attrgetter("rate")), compare(samples, attrgetter("cpu_ms"))
        yield Result("Chat messages a second", rate.figure("{:,.0f}"), "at least 0.6x", rate.ratio >= 0.6)
        yield Result("The worker's CPU time for each", cpu.figure("{:.1f} ms"))

        samples = in_turns(lambda side: side.load(chat, connections=1), today, before)
        p99 = compare(samples, attrgetter("p99_ms"))
        yield Result("Chat from one caller, p99", p99.figure("{:.0f} ms"), "under 30 ms", p99.value < 30)

        samples = in_turns(lambda side: side.load(QUIET, hint_share=0, connections=1), today, before)
        p50 = compare(samples, attrgetter("p50_ms"))
        yield Result("A quiet message from one caller", p50.figure("{:.1f} ms"), "at most 1.2x", p50.ratio <= 1.2)
        yield Result("A hint to one caller", compare(hints, attrgetter("p50_ms")).figure("{:.1f} ms"))

        memory = Comparison(now := today.worker_megabytes(), now / before.worker_megabytes())
        is_small = now < min(450, 1.05 * megabytes_at_first)
        yield Result("The worker's memory after that", memory.figure("{:.0f} MB"), "under 450 MB, and flat", is_small)

        long = max(compare(in_turns(partial(_long_message_ms, unit=unit), today, before), float) for unit in LONG)
        yield Result("A 20,000-character message", long.figure("{:.0f} ms"), "under 150 ms", long.value < 150)

        ready = compare(in_turns(_seconds_to_restart, today, before), float)
        yield Result("Ready after a restart", ready.figure("{:.1f} s"), "under 15 s", ready.value < 15)


def _long_message_ms(side: Rig, unit: str) -> float:
    message = f"{uuid4().hex[:8]} {unit * 20_000}"[:20_000]  # The random start defeats any cache.
    started = time.perf_counter()
    side.server.post("turns", user_id="long", message=message, dry_run=True).raise_for_status()
    return 1000 * (time.perf_counter() - started)


def _seconds_to_restart(side: Rig) -> float:
    side.server.stop()
    started = time.perf_counter()
    side.server.launch().wait_until_ready()
    return time.perf_counter() - started
