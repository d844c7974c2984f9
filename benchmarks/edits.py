"""What a caller notices while staff edit one of many large hints, or import thousands."""

import json
import random
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from typing import Any

from benchmarks.results import SAMPLES, Result
from benchmarks.rig import Rig, made_up_words, rig

_OPENINGS = ["can you help with", "i need", "where do i find", "how do i set up", "any advice on", "we have to fix"]
_ENDINGS = ["today", "for my sister", "before the weekend", "at work", "on a budget", "again", "please", "at home"]


def edits(postgres_url: str) -> Iterator[Result]:
    chance = random.Random(0)
    hints = {f"large_{number}": _hint(chance, examples=70, counter_examples=30) for number in range(200)}
    with rig(postgres_url) as large:
        _import(large, hints)
        timings = [_edit(large, slug, hints[slug]) for slug in list(hints)[:SAMPLES]]
        live, slowest = max(seconds for seconds, _ in timings), median(slowest for _, slowest in timings)
        yield Result("With 200 hints of 100 examples, an edit is live after", f"{live:.1f} s", "within 2 s", live <= 2)
        yield Result("The slowest request during that edit", f"{slowest * 1000:.0f} ms", "under 100 ms", slowest < 0.1)
        megabytes = large.worker_megabytes()
        yield Result("That worker's memory", f"{megabytes:.0f} MB")
    with rig(postgres_url) as few:
        hints = {f"small_{number}": _hint(chance, examples=6, counter_examples=4) for number in range(2000)}
        live, slowest = _import(few, hints)
        yield Result("An import of 2,000 hints of ten examples is live after", f"{live:.0f} s")
        yield Result("The slowest request during that import", f"{slowest * 1000:.0f} ms")


def _hint(chance: random.Random, *, examples: int, counter_examples: int) -> dict[str, Any]:
    keyword, *others = made_up_words(chance, 20)

    def message(opening: str) -> str:
        return f"{opening} {chance.choice(others)} {keyword} {chance.choice(_ENDINGS)} {chance.choice(others)}"

    return {
        "hint": f"btw i can help with {keyword}",
        "keywords": [keyword],
        "examples": [message(chance.choice(_OPENINGS)) for _ in range(examples)],
        "counter_examples": [message("we once saw") for _ in range(counter_examples)],
        "catch_paraphrases": True,
    }


def _import(where: Rig, hints: dict[str, Any]) -> tuple[float, float]:
    (file := where.server.folder / "many.json").write_text(json.dumps(hints))
    *_, last = hints.values()
    return _until_shown(where, lambda: where.server.manage("import_hints", file).check_returncode(), last, last["hint"])


def _edit(large: Rig, slug: str, hint: dict[str, Any]) -> tuple[float, float]:
    """Every example changes, so all are encoded again."""
    examples = "\n".join(f"{example} {time.time_ns()}" for example in hint["examples"])
    change = f"UPDATE capabilities_hint SET text = 'edited', examples = '{examples}' WHERE slug = '{slug}'"
    return _until_shown(large, lambda: large.execute(change), hint, "edited")


def _until_shown(where: Rig, change: Callable[[], object], hint: dict[str, Any], text: str) -> tuple[float, float]:
    """The seconds until one caller, asking all the time, gets that text, and the longest that it waited."""
    started, slowest = time.perf_counter(), 0.0
    with ThreadPoolExecutor(1) as pool:
        changing = pool.submit(change)
        while (asked := time.perf_counter()) < started + 600:
            where.server.post("turns", user_id="1", message="my itinerary", dry_run=True).raise_for_status()  # Writes.
            slowest = max(slowest, time.perf_counter() - asked)
            asked = time.perf_counter()
            answer = where.server.post("turns", user_id="1", message=hint["keywords"][0], dry_run=True).json()
            slowest = max(slowest, time.perf_counter() - asked)
            if text in answer["bubbles"]:
                changing.result()
                return time.perf_counter() - started, slowest
            time.sleep(0.01)
    raise SystemExit("The change never came live.")
