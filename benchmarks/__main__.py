"""Measure the service against its speed targets, and fail if it misses one. Needs Linux, wrk and PostgreSQL."""

import argparse
import shutil
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import partial
from pathlib import Path

from benchmarks import measures
from benchmarks.afar import afar
from benchmarks.edits import edits
from benchmarks.long_jobs import long_jobs
from benchmarks.outages import outages
from tests.postgres import Postgres

MEASURES: dict[str, Callable[[str], Iterator[measures.Result]]] = {
    measure.__name__: measure
    for measure in (
        measures.release,
        measures.hints,
        measures.users,
        measures.latency,
        measures.memory,
        measures.length,
        afar,
        long_jobs,
        edits,
        outages,
    )
}
DATABASES = ["sqlite", "postgresql"]


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=list(MEASURES))
    parser.add_argument("--database", nargs="+", choices=DATABASES, default=DATABASES)
    parser.add_argument("--chat", nargs="+", type=Path, default=[], help="real messages: JSON Lines with `message`")
    options = parser.parse_args()
    MEASURES["release"] = partial(measures.release, chat_files=[None, *options.chat])
    if not shutil.which("wrk"):
        parser.error("wrk is not installed")
    missed = 0
    for database in options.database:
        print(f"\n{database}")
        with Postgres() if database == "postgresql" else nullcontext() as postgres:
            for result in (each for name in options.only for each in MEASURES[name](postgres.url if postgres else "")):
                missed += not result.met
                print(
                    f"  {result.name:<48}{result.figure:<50}{result.target}{'' if result.met else ': MISSED'}",
                    flush=True,
                )
    raise SystemExit(missed and f"Targets missed: {missed}")


if __name__ == "__main__":
    main()
