"""The memory and speed of `export_events` on PostgreSQL: `DATABASE_URL=postgres://... python -m benchmarks.warehouse`.

It creates a database of its own on that server, and drops it afterwards.
"""

import os
import resource
import sys
from pathlib import Path
from time import perf_counter

from django.core.management import call_command

from benchmarks.dashboard import fill, scratch_database

SIZES = (10_000, 1_000_000)
MAX_GROWTH = 1.1


def main() -> None:
    peaks = []
    with scratch_database(), Path(os.devnull).open("w") as nowhere:
        for events in SIZES:
            fill(events, days=90)
            started = perf_counter()
            call_command("export_events", stdout=nowhere)
            rate = events / (perf_counter() - started)
            peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
            print(f"{events:>10,} events: {rate:,.0f} a second, peak resident size {peaks[-1]:,} KiB", flush=True)
    growth = peaks[-1] / peaks[0]
    print(f"Memory grew {growth:.2f} times; the target is {MAX_GROWTH} at most.")
    sys.exit(growth > MAX_GROWTH)


if __name__ == "__main__":
    main()
