"""Counters and histograms that add up over a server's workers.

A worker opens its series at its first request, so a command, or a parent that only forks, touches no file.
"""

import logging
import os
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from prometheus_client import CollectorRegistry, Counter, Histogram, Metric, values
from prometheus_client.multiprocess import MultiProcessCollector

from hintsite.core.monitoring.files import FOLDER_SETTING, Slot

logger = logging.getLogger(__name__)

Kind = TypeVar("Kind", Counter, Histogram)


class Family(Generic[Kind]):
    """A metric with one label. Its values are fixed before the first request, and each series starts at zero."""

    def __init__(
        self, kind: type[Kind], name: str, about: str, label: str, label_values: Iterable[object] = (), **options: Any
    ) -> None:
        self._kind: type[Kind] = kind
        self._arguments, self._options = (name, about, [label]), options
        self.label_values = list(label_values)
        _families.append(self)

    def __getitem__(self, label_value: object) -> Kind:
        series: Kind = (_worker or _open_worker()).series[self][label_value]
        return series

    def create(self, registry: CollectorRegistry) -> dict[object, Kind]:
        """Register the metric, and return its series by label value."""
        metric = self._kind(*self._arguments, registry=registry, **self._options)
        return {value: metric.labels(value) for value in self.label_values}


class _Worker:
    """This process's series: in files that other workers can read or, failing that, in memory."""

    def __init__(self) -> None:
        try:
            self._open(Slot())
        except OSError as error:
            logger.warning("Each worker reports only its own counts: %s. Set %s.", error, FOLDER_SETTING)
            self._open(None)

    def _open(self, slot: Slot | None) -> None:
        self.slot, self._registry = slot, CollectorRegistry()
        with _new_series_in(slot):
            self.series = {family: family.create(self._registry) for family in _families}

    def collect(self) -> Iterable[Metric]:
        if not self.slot:
            return self._registry.collect()
        return list(MultiProcessCollector(None, self.slot.folder).collect())  # type: ignore[no-untyped-call]


@contextmanager
def _new_series_in(slot: Slot | None) -> Iterator[None]:
    """Have the series that are created in the block stored in this slot's files, or in memory with no slot.

    prometheus-client reads that from globals, which are put back so that no other program inherits our folder.
    """
    usual_class, usual_folder = values.ValueClass, os.environ.get(FOLDER_SETTING)
    if slot:
        os.environ[FOLDER_SETTING] = str(slot.folder)
    values.ValueClass = values.MultiProcessValue(lambda: slot.name) if slot else values.MutexValue  # type: ignore[no-untyped-call]
    try:
        yield
    finally:
        values.ValueClass = usual_class
        if usual_folder is None:
            os.environ.pop(FOLDER_SETTING, None)
        else:
            os.environ[FOLDER_SETTING] = usual_folder


_families: list[Family[Any]] = []
_worker: _Worker | None = None
_opening = threading.Lock()


def _open_worker() -> _Worker:
    """This process's `_Worker`, opened at first use and again if its files were deleted."""
    global _worker
    with _opening:
        if not _worker or (_worker.slot and _worker.slot.was_deleted):
            _worker = _Worker()
        return _worker


def of_all_workers() -> Iterable[Metric]:
    """Every metric, added up over this server's workers."""
    return _open_worker().collect()
