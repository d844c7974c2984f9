"""Each measure yields results, and takes the PostgreSQL server's URL, or "" for SQLite."""

import json
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import inf
from pathlib import Path
from statistics import median

from benchmarks.chat import messages
from benchmarks.rig import CHECK, TURNS, Rig, Sample, bare_rig, rig

SAMPLES = 5
MIXED = 20
RELEASE = "1c95f43"  # 0.1.0, which has no encoder.

LONG_MESSAGES = {
    "prose": "we painted the kitchen green and it looks great. ",
    "triggers": "going to flight hotel busy email receipt ",
    "preferences": "I always drink green tea and I never eat figs. ",
    "cues": "i like i love i hate ",
    "distress": "died scared hospital ",
    "one word": "a",
    "digits": "4111 ",
    "punctuation": "\"'(`<",
    "emoji": "😀",
    "accents": "e\u0301\u0302\u0303",
}


@dataclass(frozen=True)
class Result:
    name: str
    figure: str
    target: str = ""
    met: bool = True


def _ratio(name: str, measured: Callable[[], Sample], reference: Callable[[], Sample], floor: float = 0) -> Result:
    """The two loads take turns, so that a busy machine slows both."""
    measured(), reference()
    rates = [(measured().rate, reference().rate) for _ in range(SAMPLES)]
    ratio = median(ours / theirs for ours, theirs in rates)
    ours, theirs = map(median, zip(*rates, strict=True))
    figure = f"{ratio:#.3g} ({ours:,.0f}/s against {theirs:,.0f}/s)"
    return Result(name, figure, f"at least {floor}" if floor else "", ratio >= floor)


def _latency(name: str, load: Callable[..., Sample], p99_under: float = inf) -> Result:
    samples = [load(connections=1) for _ in range(SAMPLES)]
    p50, p99 = median(sample.p50_ms for sample in samples), median(sample.p99_ms for sample in samples)
    target = f"p99 under {p99_under} ms" if p99_under < inf else ""
    return Result(f"{name}, one caller", f"p50 {p50:.2f} ms, p99 {p99:.2f} ms", target, p99 < p99_under)


def release(postgres_url: str, chat_files: Sequence[Path | None] = (None,)) -> Iterator[Result]:
    with rig(postgres_url) as today, rig(postgres_url, commit=RELEASE) as before, bare_rig() as bare:
        quiet = partial(today.load, TURNS)
        yield _ratio("No match, to 0.1.0", quiet, partial(before.load, TURNS), 1.15)
        yield _ratio("No match, to a bare WSGI app", quiet, partial(bare.load, TURNS))
        for file in chat_files:
            name, lines = file.name if file else "Our own chat", today.server.folder / "chat.txt"
            lines.write_text("".join(f"{json.dumps(message)}\n" for message in messages(file)))
            real = partial(today.load, TURNS, chat=lines)
            yield _ratio(f"{name}, to 0.1.0", real, partial(before.load, TURNS, chat=lines), 0.7)
            yield _ratio(f"{name}, to a bare WSGI app", real, partial(bare.load, TURNS, chat=lines))
            yield _latency(name, real, p99_under=15)


def hints(postgres_url: str) -> Iterator[Result]:
    with rig(postgres_url) as few, rig(postgres_url, hints=1000) as many:
        yield _ratio("Mixed, 1,000 hints to 5", partial(many.load, TURNS, MIXED), partial(few.load, TURNS, MIXED), 0.8)
    with rig(postgres_url, hints=100) as some:
        ours, baseline = partial(some.load, CHECK, MIXED), partial(some.load, "/api/v1/baseline", MIXED)
        yield _ratio("Mixed /hints/check, 100 hints, to the baseline", ours, baseline)
        yield _ratio("The same with terse messages", partial(ours, chat="terse"), partial(baseline, chat="terse"))


def users(postgres_url: str) -> Iterator[Result]:
    if postgres_url:
        with rig(postgres_url) as small, rig(postgres_url, users=1_000_000) as large:
            name = "A hint, 1 million users to 100,000"
            yield _ratio(name, partial(large.load, CHECK, 1), partial(small.load, CHECK, 1), 0.8)


def latency(postgres_url: str) -> Iterator[Result]:
    with rig(postgres_url) as few:
        for name, path, one_in in (("no match", CHECK, 0), ("no match", TURNS, 0), ("a hint", CHECK, 1)):
            yield _latency(f"{path.removeprefix('/api/v1')}, {name}", partial(few.load, path, one_in))


def memory(postgres_url: str) -> Iterator[Result]:
    with rig(postgres_url) as few:
        few.load(TURNS, MIXED, seconds=10)
        before, requests = few.worker_megabytes(), 0
        while requests < 100_000:
            requests += few.load(TURNS, MIXED, seconds=10).requests
        after = few.worker_megabytes()
    figure = f"{before:.0f} MB, and {after:.0f} MB after {requests:,} more requests"
    yield Result("A worker's memory", figure, "under 350 MB, and flat", after < min(350, before * 1.05))


def length(postgres_url: str) -> Iterator[Result]:
    with rig(postgres_url) as few:
        times = {
            kind: [_seconds_for(few, (unit * size)[:size]) for size in (2000, 20_000)]
            for kind, unit in LONG_MESSAGES.items()
        }
    ratio, kind = max((long / short, kind) for kind, (short, long) in times.items())
    yield Result("20,000 characters to 2,000, at worst", f"{ratio:.1f} ({kind})", "at most about 10", ratio <= 11)
    seconds, kind = max((long, kind) for kind, (_, long) in times.items())
    yield Result("20,000 characters, at worst", f"{seconds * 1000:.0f} ms ({kind})", "under 500 ms", seconds < 0.5)


def _seconds_for(few: Rig, message: str) -> float:
    def once(number: int) -> float:
        started = time.perf_counter()
        # The number defeats any cache.
        few.server.post("turns", user_id="long", message=f"{number} {message[2:]}", dry_run=True).raise_for_status()
        return time.perf_counter() - started

    return median(map(once, range(SAMPLES)))
