"""Scores an exported model on labelled lines, for English and for the other languages."""

import argparse
import statistics
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from hintsite.language.languages import identify
from hintsite.language.model import screen
from hintsite.language.model.base import Base
from hintsite.language.model.labels import ANSWERS, DETAILS, FEEDBACK, NEEDS, REQUESTS, STATED, THINGS
from hintsite.language.model.reader import MODEL, Reader, Reading, Span, ending_of
from training.lines import DATA, Line, Mark, read_folder
from training.loading import load_base

THING_THRESHOLD = 0.7  # As preferences.reading.finding.ENOUGH.
MAX_WORDS = 8
_ACTS = frozenset({*ANSWERS, *REQUESTS, *FEEDBACK} - {"more", "all", "remember"})

Checks = Iterator[tuple[str, bool]]  # The name of a figure, and whether this case counts for it or against it.


def read(base: Base, reader: Reader, line: Line) -> Reading:
    return reader.read(base.encode(line.message), base.encode(ending_of(line.previous)) if line.previous else None)


def sure_of(reading: Reading, threshold: float = THING_THRESHOLD) -> Reading:
    return replace(
        reading, spans=[one for one in reading.spans if one.role not in THINGS or one.confidence >= threshold]
    )


def matches(span: Span, mark: Mark) -> bool:
    return span.role == mark.role and len(span.text.split()) <= MAX_WORDS and mark.is_named_by(span.text)


def check_spans(line: Line, reading: Reading) -> Checks:
    spare = list(reading.spans)
    for mark in line.marks:
        if span := next((span for span in spare if matches(span, mark)), None):
            spare.remove(span)
            yield f"{_group(mark.role)}: precision", True
        yield f"{_group(mark.role)}: recall", bool(span)
        if line.only or mark.role not in STATED:
            continue
        if mark.kind in NEEDS:
            yield "needs found, as needs", span is not None and span.kind in NEEDS
        if span:
            yield "found: exact words", span.text == mark.text
            yield "found: right kind", span.kind == mark.kind
            wanted = {one.role for one in line.marks if one.role in DETAILS and one.belongs_to(mark)}
            if wanted or span.limits or span.owner:
                yield (
                    "found: limit and owner attached",
                    wanted == {role for role, words in zip(DETAILS, (span.limits, span.owner), strict=True) if words},
                )
    for span in spare:
        if span in reading.things or not line.only:
            yield f"{_group(span.role)}: precision", False


def check_labels(line: Line, reading: Reading) -> Checks:
    got = set(filter(line.knows, reading.labels))
    if line.labels & _ACTS:
        yield "acts: understood", got & _ACTS == line.labels & _ACTS
    elif not line.only:
        yield "acts: left alone", not got & _ACTS
    if line.knows("yes") and "yes" not in line.labels:
        yield "acts: no false yes", "yes" not in got
    if line.knows("distress") and "distress" not in line.labels:
        yield "calm: undisturbed", "distress" not in got
    for label in line.labels:
        yield f"label {label}: recall", label in got
    for label in got:
        yield f"label {label}: precision", label in line.labels


def check(line: Line, reading: Reading) -> list[tuple[str, bool]]:
    return [*(check_spans(line, reading) if line.only != "distress" else ()), *check_labels(line, reading)]


def check_screen(line: Line) -> Checks:
    glance = screen.glance(line.message)
    for concern in screen.CONCERNS:
        if (holds := line.concerns(concern)) is not None:
            yield f"screen, {concern}: {'kept' if holds else 'others stopped'}", (concern in glance.concerns) == holds
    yield "language: given", (language := identify(line.message)) is not None
    if language:
        yield "language: right", (language if language in screen.LANGUAGES else screen.OTHER) == line.language


def _group(role: str) -> str:
    return "preferences" if role in STATED else role


def figures(checks: Iterable[tuple[str, bool]]) -> dict[str, str]:
    results = defaultdict(list)
    for name, passed in checks:
        results[name].append(passed)
    return {name: f"{statistics.mean(all_):.3f} ({sum(all_)}/{len(all_)})" for name, all_ in results.items()}


def report(base: Base, reader: Reader, lines: list[Line], *, misses: bool) -> None:
    pairs, times = [], []
    for line in lines:
        started = time.thread_time()
        pairs.append((line, sure_of(read(base, reader, line))))
        times.append(1000 * (time.thread_time() - started))
    checks: dict[bool, list[tuple[str, bool]]] = defaultdict(list)
    for line, reading in pairs:
        checks[line.language == "en"] += [*check(line, reading), *check_screen(line)]
    english, others = figures(checks[True]), figures(checks[False])
    print(f"{f'{len(lines)} lines':38}{'English':22}Other languages")
    for name in sorted(english | others):
        print(f"{name:38}{english.get(name, ''):22}{others.get(name, '')}")
    cuts = statistics.quantiles(times, n=100)
    print(f"Processor time for one message: median {cuts[49]:.1f} ms, p99 {cuts[98]:.1f} ms")
    for line, reading in pairs if misses else []:
        if failed := {name for name, passed in check(line, reading) if not passed} - {"found: exact words"}:
            print(f"\n{line.previous} ||| {line.message}\n  fails   {', '.join(sorted(failed))}")
            print("  wanted ", [(one.role, one.text, one.kind) for one in line.marks], *sorted(line.labels))
            print("  got    ", [(one.role, one.text, one.kind) for one in reading.spans], *sorted(reading.labels))


def sweep(base: Base, reader: Reader, lines: list[Line]) -> None:
    readings = [read(base, reader, line) for line in lines]
    for threshold in (0.1, 0.3, 0.5, 0.7, 0.8, 0.9):
        pairs = [(line, sure_of(reading, threshold)) for line, reading in zip(lines, readings, strict=True)]
        found = figures(one for pair in pairs for one in check(*pair))
        print(f"{threshold}: preferences {found.get('preferences: precision')} / {found.get('preferences: recall')}")
        for label in ("yes", "distress"):
            sure = [line for line, got in pairs if line.knows(label) and got.probabilities[label] >= threshold]
            passed = [label in line.labels for line in sure]
            wanted = sum(label in line.labels for line in lines)
            print(f"     {label}: {sum(passed)} of {wanted}, and {passed.count(False)} false")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("split", nargs="?", default="validation", choices=["validation", "test", "train"])
    parser.add_argument("--model", type=Path, default=MODEL)
    parser.add_argument("--base", type=Path, help="a folder with the base model, instead of the hub")
    parser.add_argument("--misses", action="store_true", help="print each line that was read wrongly")
    parser.add_argument("--sweep", action="store_true", help="try other thresholds")
    options = parser.parse_args()
    if options.split == "test" and (options.misses or options.sweep):
        parser.error("the test lines are set aside from tuning; use the validation lines")
    loaded = load_base(options.base), Reader(options.model), read_folder(DATA / options.split)
    if options.sweep:
        sweep(*loaded)
    else:
        report(*loaded, misses=options.misses)
