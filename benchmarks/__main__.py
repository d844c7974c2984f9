"""Measure the service against its speed targets, and fail if it misses one. Needs Linux, git, wrk and PostgreSQL."""

import argparse
import re
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import partial
from pathlib import Path

from benchmarks.afar import afar
from benchmarks.chat import real_chat
from benchmarks.edits import edits
from benchmarks.growth import growth
from benchmarks.long_jobs import long_jobs
from benchmarks.outages import outages
from benchmarks.release import release
from benchmarks.results import Result
from tests.support.postgres import Postgres

PAGE = Path(__file__).parents[1] / "docs/performance.md"
DATABASES = {"sqlite": "SQLite", "postgresql": "PostgreSQL"}
# Each part is given a PostgreSQL server's URL, or "" for SQLite.
PARTS: dict[str, Callable[..., Iterator[Result]]] = {
    part.__name__: part for part in (release, growth, afar, long_jobs, edits, outages)
}
POSTGRESQL_ONLY = {"growth", "afar", "edits"}


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS), help="the parts to run")
    parser.add_argument("--database", nargs="+", choices=DATABASES, default=list(DATABASES))
    parser.add_argument("--chat", nargs="+", type=Path, default=[], help="your own chat: JSON Lines with `message`")
    parser.add_argument("--write", action="store_true", help="replace those parts' tables in docs/performance.md")
    options = parser.parse_args()
    if not shutil.which("wrk"):
        parser.error("wrk is not installed")
    if options.write and (options.chat or set(options.database) != set(DATABASES)):
        parser.error("--write is for the project's own chat, on both databases")
    parts = PARTS | {"release": partial(release, chat=real_chat(options.chat))}
    missed, started = 0, time.monotonic()
    for name in options.only:
        databases = [one for one in options.database if one == "postgresql" or name not in POSTGRESQL_ONLY]
        columns = {DATABASES[database]: run(name, parts[name], database) for database in databases}
        missed += sum(not result.met for results in columns.values() for result in results)
        if options.write:
            write_table(name, columns)
    print(f"\nThat took {(time.monotonic() - started) / 60:.1f} minutes.")
    raise SystemExit(missed and f"Targets missed: {missed}")


def run(name: str, part: Callable[[str], Iterator[Result]], database: str) -> list[Result]:
    """Run one part on one database, and print each result as it comes."""
    print(f"\n{name}, on {DATABASES[database]}", flush=True)
    results = []
    with Postgres() if database == "postgresql" else nullcontext() as postgres:
        for result in part(postgres.url if postgres else ""):
            print(
                f"  {result.name:<60}{result.figure:<26}{result.target}{'' if result.met else ': MISSED'}", flush=True
            )
            results.append(result)
    return results


def write_table(name: str, columns: dict[str, list[Result]]) -> None:
    """Replace the table that follows the comment `<!-- benchmark: NAME -->` in the manual."""
    targets = {result.name: result.target for results in columns.values() for result in results}
    figures = [{one.name: one.figure if one.met else f"**{one.figure}**" for one in ones} for ones in columns.values()]
    rows = [["", *columns, "Target"], ["---"] * (len(columns) + 2)]
    rows += [[row, *(column.get(row, "") for column in figures), target] for row, target in targets.items()]
    table = "".join(f"| {' | '.join(row)} |\n" for row in rows)
    marked = rf"(<!-- benchmark: {name} -->\n\n)(\|.*\n)+"
    page, found = re.subn(marked, lambda old: old[1] + table, PAGE.read_text(encoding="utf-8"))
    if not found:
        raise SystemExit(f"{PAGE} has no table for {name}.")
    PAGE.write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main()
